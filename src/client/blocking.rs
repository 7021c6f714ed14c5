//! A blocking client with deadlines, over any transport.

use std::time::Instant;

use super::reply_reader::{ReplyError, ReplyReader};
use super::request_line::RequestLine;
use crate::game::Fields;
use crate::protocol::Reply;

/// Carries lines to and from an engine or a server.
pub(crate) trait Transport {
    type Error;

    /// Sends whole lines, each with its line feed.
    fn send(&mut self, lines: &str, deadline: Instant) -> Result<(), Self::Error>;

    /// The next line, without its ending. A timeout is an error that loses no input.
    fn receive(&mut self, deadline: Instant) -> Result<&str, Self::Error>;
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum ClientError<E> {
    #[error(transparent)]
    Reply(#[from] ReplyError),
    #[error(transparent)]
    Transport(E),
}

/// After any error but a refusal, replies may be out of step with requests: start again with a new
/// connection or process.
pub(crate) struct Client<T> {
    pub transport: T,
    reader: ReplyReader,
}

impl<T: Transport> Client<T> {
    pub fn new(transport: T) -> Self {
        Self { transport, reader: ReplyReader::default() }
    }

    /// Forgets a reply that was half read, when the transport has a new process.
    pub fn reset(&mut self) {
        self.reader = ReplyReader::for_new_process();
    }

    /// Pipelines requests in one write. Each then needs a [`Self::receive`]. Events that came
    /// earlier and were not taken are dropped.
    pub fn send(
        &mut self,
        requests: &[RequestLine],
        deadline: Instant,
    ) -> Result<(), ClientError<T::Error>> {
        self.reader.drop_events();
        let lines: String = requests.iter().flat_map(|request| [request.as_str(), "\n"]).collect();
        self.transport.send(&lines, deadline).map_err(ClientError::Transport)
    }

    /// The reply to the oldest request that has had none. [`Fields::read`] gives its fields their types.
    pub fn receive(&mut self, deadline: Instant) -> Result<Reply, ClientError<T::Error>> {
        loop {
            if let Some(reply) = self.read_line(deadline)? {
                return Ok(reply);
            }
        }
    }

    /// The oldest event since the last request was sent, or else the next to come.
    pub fn next_event(&mut self, deadline: Instant) -> Result<Fields, ClientError<T::Error>> {
        loop {
            if let Some(event) = self.reader.take_event() {
                return Ok(event);
            }
            self.read_line(deadline)?;
        }
    }

    fn read_line(&mut self, deadline: Instant) -> Result<Option<Reply>, ClientError<T::Error>> {
        let line = self.transport.receive(deadline).map_err(ClientError::Transport)?;
        Ok(self.reader.feed(line)?)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::protocol::Request;

    struct Scripted {
        sent: Vec<String>,
        output: std::str::Lines<'static>,
    }

    impl Transport for Scripted {
        type Error = ();

        fn send(&mut self, lines: &str, _: Instant) -> Result<(), ()> {
            self.sent.push(lines.to_owned());
            Ok(())
        }

        fn receive(&mut self, _: Instant) -> Result<&str, ()> {
            self.output.next().ok_or(())
        }
    }

    #[test]
    fn pipelined_requests_are_answered_in_order_and_only_fresh_events_are_kept() {
        let output = "event n=1\nok a=1\nok a=2\nevent n=2\nok a=3\nevent n=3".lines();
        let (mut client, now) =
            (Client::new(Scripted { sent: Vec::new(), output }), Instant::now());
        client.send(&[Request::Hello.into(), Request::Status.into()], now).unwrap();
        let (first, second) = (client.receive(now), client.receive(now));
        client.send(&[Request::Stop.into()], now).unwrap();
        let replies = [first, second, client.receive(now)];
        assert_eq!(replies.map(|reply| reply.unwrap().fields.to_string()), ["a=1", "a=2", "a=3"]);
        assert_eq!(client.transport.sent, ["hello\nstatus\n", "stop\n"]);
        let events = std::iter::from_fn(|| client.next_event(now).ok());
        assert_eq!(events.map(|event| event.to_string()).collect::<Vec<_>>(), ["n=2", "n=3"]);
    }
}
