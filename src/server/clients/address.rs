//! Who a client is: an address, taken from the socket or from a proxy that is trusted.

use std::fmt;
use std::net::{IpAddr, Ipv6Addr, SocketAddr};

use ipnet::IpNet;

/// An IPv4 address, or in IPv6 a /64, which one subscriber has whole.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Address(IpAddr);

impl Address {
    /// For the server's own work. No peer has it.
    pub const SERVER: Self = Self(IpAddr::V4(std::net::Ipv4Addr::BROADCAST));

    pub fn of(peer: IpAddr) -> Self {
        Self(match peer.to_canonical() {
            IpAddr::V6(address) if !address.is_loopback() => {
                Ipv6Addr::from_bits(address.to_bits() >> 64 << 64).into()
            }
            address => address,
        })
    }

    pub fn is_loopback(self) -> bool {
        self.0.is_loopback()
    }
}

impl fmt::Display for Address {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            IpAddr::V6(network) if !network.is_loopback() => write!(f, "{network}/64"),
            address => address.fmt(f),
        }
    }
}

/// The proxies whose word on a client's address counts.
#[derive(Debug, Clone, Default, clap::Args)]
pub(crate) struct Proxies {
    /// A proxy whose X-Forwarded-For is believed: an address, or a network such as 10.0.0.0/8
    #[arg(long, value_name = "ADDR", value_parser = network, value_delimiter = ',')]
    pub trusted_proxy: Vec<IpNet>,
    /// Trusted proxies start each connection to the line port with a PROXY header, as stunnel can
    #[arg(long, requires = "trusted_proxy")]
    pub proxy_protocol: bool,
}

fn network(text: &str) -> Result<IpNet, &'static str> {
    let network =
        text.parse().or_else(|_| text.parse::<IpAddr>().map(|it| it.to_canonical().into()));
    network.map_err(|_| "give an address such as 127.0.0.1, or a network such as 10.0.0.0/8")
}

impl Proxies {
    pub fn trusts(&self, peer: IpAddr) -> bool {
        self.trusted_proxy.iter().any(|network| network.contains(&peer.to_canonical()))
    }

    /// The last hop that is not a trusted proxy. Whatever stands before it, that hop could forge.
    pub fn origin<'a>(
        &self,
        peer: IpAddr,
        forwarded_for: impl DoubleEndedIterator<Item = &'a [u8]>,
    ) -> IpAddr {
        let mut hops = forwarded_for
            .flat_map(|list| list.split(|&byte| byte == b','))
            .rev()
            .map_while(read_hop);
        let mut origin = peer;
        while self.trusts(origin)
            && let Some(earlier) = hops.next()
        {
            origin = earlier;
        }
        origin
    }
}

/// Some proxies add the port.
fn read_hop(bytes: &[u8]) -> Option<IpAddr> {
    let text = str::from_utf8(bytes).ok()?.trim();
    text.parse().or_else(|_| text.parse().map(|hop: SocketAddr| hop.ip())).ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_ipv6_client_is_its_network() {
        let name = |peer: &str| Address::of(peer.parse().unwrap()).to_string();
        assert_eq!(
            ["2001:db8::1", "2001:db8::2:3", "2001:db8:0:1::1", "::ffff:192.0.2.1", "::1"]
                .map(name),
            ["2001:db8::/64", "2001:db8::/64", "2001:db8:0:1::/64", "192.0.2.1", "::1"]
        );
    }

    #[test]
    fn only_a_trusted_hop_speaks_for_the_one_before_it() {
        let trusted_proxy = ["127.0.0.1", "10.0.0.0/8"].map(|it| network(it).unwrap()).into();
        let proxies = Proxies { trusted_proxy, proxy_protocol: false };
        for (peer, headers, expected) in [
            ("192.0.2.1", &["198.51.100.1"][..], "192.0.2.1"),
            ("127.0.0.1", &[], "127.0.0.1"),
            ("::ffff:127.0.0.1", &["198.51.100.1, 192.0.2.1"], "192.0.2.1"),
            ("127.0.0.1", &["198.51.100.1", "192.0.2.1:4711 ,10.1.2.3"], "192.0.2.1"),
            ("127.0.0.1", &["[2001:db8::1]:80"], "2001:db8::1"),
            ("127.0.0.1", &["192.0.2.1, unknown, 10.1.2.3"], "10.1.2.3"),
        ] {
            let origin =
                proxies.origin(peer.parse().unwrap(), headers.iter().map(|it| it.as_bytes()));
            assert_eq!(origin.to_string(), expected, "{headers:?}");
        }
    }
}
