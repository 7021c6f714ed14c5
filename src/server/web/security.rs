//! Keeps other sites from using the server through a browser: checks of `Host` against DNS
//! rebinding and of `Origin` against cross-site requests, and the security headers.

use std::net::IpAddr;

use hyper::header::{self, HeaderMap, HeaderName, HeaderValue};
use hyper::http::uri::Authority;

use super::response::Response;

/// The page may load its own files and open its own socket, and may never parse a string as HTML.
const CONTENT_SECURITY_POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; \
    connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; \
    require-trusted-types-for 'script'";

const HEADERS: [(HeaderName, &str); 4] = [
    (header::CONTENT_SECURITY_POLICY, CONTENT_SECURITY_POLICY),
    (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
    (header::REFERRER_POLICY, "no-referrer"),
    (header::CACHE_CONTROL, "no-cache"),
];

pub(super) fn with_headers(mut response: Response) -> Response {
    response
        .headers_mut()
        .extend(HEADERS.map(|(name, text)| (name, HeaderValue::from_static(text))));
    response
}

/// Why a request may not be answered.
pub(super) fn refusal(headers: &HeaderMap, hosts: &[String]) -> Option<&'static str> {
    let host = headers.get(header::HOST).and_then(|host| host.to_str().ok()).unwrap_or_default();
    if !host.parse().is_ok_and(|host: Authority| is_allowed_host(host.host(), hosts)) {
        return Some(
            "This server does not answer to that name. Its operator can add it with --http-host.\n",
        );
    }
    // A request without an origin is not from another site's script.
    let origin = headers.get(header::ORIGIN)?.to_str().unwrap_or_default();
    let site = origin.strip_prefix("http://").or_else(|| origin.strip_prefix("https://"));
    // Debian's nginx passes `Host` on without its port. No page can add this header to a WebSocket.
    let is_proxied = headers.contains_key("x-forwarded-proto");
    let is_named = |site: Authority| is_proxied && site.host().eq_ignore_ascii_case(host);
    let same = site
        .is_some_and(|site| site.eq_ignore_ascii_case(host) || site.parse().is_ok_and(is_named));
    (!same).then_some("Only this server's own page may use it: Origin differs from Host. A proxy must pass Host on.\n")
}

/// Anyone can point a name of theirs at this server, and so share its origin. Not so an address.
fn is_allowed_host(name: &str, hosts: &[String]) -> bool {
    name.trim_matches(['[', ']']).parse::<IpAddr>().is_ok()
        || name.eq_ignore_ascii_case("localhost")
        || hosts
            .iter()
            .filter_map(|host| host.split(':').next())
            .any(|host| host.eq_ignore_ascii_case(name))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn passes(host: &'static str, origin: Option<&'static str>) -> bool {
        let given = [(header::HOST, Some(host)), (header::ORIGIN, origin)].into_iter();
        let headers =
            given.filter_map(|(name, text)| Some((name, HeaderValue::from_static(text?))));
        refusal(&headers.collect(), &["Club.example:80".to_owned()]).is_none()
    }

    #[test]
    fn the_host_is_an_address_or_a_known_name() {
        for host in ["127.0.0.1:80", "[::1]:3646", "192.0.2.7", "LOCALHOST:1", "club.example"] {
            assert!(passes(host, None), "{host}");
        }
        for host in ["", "other.example", "localhost.other.example", "127.0.0.1.other.example"] {
            assert!(!passes(host, None), "{host}");
        }
    }

    #[test]
    fn behind_a_proxy_a_host_without_its_port_stands_for_any() {
        let passes = |host, origin| {
            let headers = [("host", host), ("origin", origin), ("x-forwarded-proto", "https")];
            let headers = headers.map(|(name, text)| {
                (HeaderName::from_static(name), HeaderValue::from_static(text))
            });
            refusal(&headers.into_iter().collect(), &[]).is_none()
        };
        assert!(
            passes("localhost", "https://localhost:8443") && passes("[::1]", "http://[::1]:81")
        );
        assert!(
            !passes("localhost:1", "https://localhost:2")
                && !passes("localhost", "https://other.example:8443")
        );
    }

    #[test]
    fn an_origin_is_the_host_itself() {
        assert!(passes("localhost:1", Some("http://localhost:1")));
        assert!(passes("club.example", Some("https://club.example")));
        for origin in ["null", "", "http://localhost:2", "http://localhost", "http://club.example"]
        {
            assert!(!passes("localhost:1", Some(origin)), "{origin}");
        }
    }
}
