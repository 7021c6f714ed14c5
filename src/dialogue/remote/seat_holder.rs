//! A second connection in a person's seat. The first cannot come back from a break while a prompt
//! is open, and the opponent could then claim against someone who is only thinking.

use std::thread;

use crate::client::{HEARTBEAT, Server};
use crate::dialogue::save::Credentials;
use crate::game::{Result, Stop};
use crate::protocol::Request;

/// It leaves when dropped.
pub(super) struct SeatHolder(Stop);

impl SeatHolder {
    pub fn spawn(credentials: &Credentials) -> Self {
        let (stop, token) = (Stop::default(), credentials.token.clone());
        let address = credentials.server.clone();
        let server = Server { address, is_unattended: true, stop: stop.clone(), notify: |_| {} };
        // The game works without it.
        _ = thread::Builder::new().spawn(move || hold(&server, token));
        Self(stop)
    }
}

impl Drop for SeatHolder {
    fn drop(&mut self) {
        self.0.raise();
    }
}

fn hold(server: &Server, token: String) -> Result<()> {
    let mut client = server.connect(Some(token))?;
    loop {
        let event = client.next_event(HEARTBEAT)?;
        server.check_not_stopped()?;
        if event.is_none() {
            client.request(&Request::IsReady)?;
        }
    }
}
