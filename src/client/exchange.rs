//! The last request and reply of a conversation, for the report of a failure.

use std::fmt;

use crate::game::printable;

/// A line sent, and the last line that came back for it.
#[derive(Debug, Clone, Default)]
pub(crate) struct Exchange {
    pub sent: String,
    pub reply: Option<String>,
}

impl Exchange {
    /// `request` has had no reply yet.
    pub fn new(request: impl Into<String>) -> Self {
        Self { sent: request.into(), reply: None }
    }
}

impl fmt::Display for Exchange {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.sent.is_empty() {
            return Ok(());
        }
        writeln!(f, "    sent:  {}", excerpt(&self.sent))?;
        writeln!(f, "    reply: {}", self.reply.as_deref().map_or("(none)".into(), excerpt))
    }
}

/// A line as a report shows it: printable, and cut to fit.
pub(crate) fn excerpt(line: &str) -> String {
    const MAX_CHARS: usize = 160;
    match line.char_indices().nth(MAX_CHARS) {
        Some((cut, _)) => format!("{}... ({} bytes)", printable(&line[..cut]), line.len()),
        None => printable(line).into_owned(),
    }
}
