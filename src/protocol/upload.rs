//! A file that comes in requests, for a client whose engine cannot open its files.

use crate::game::{Code, Result, shown};

/// The largest file that can be sent: over 20,000 plies in any format.
const MAX_UPLOAD: usize = 1 << 20;

/// A file for `load`, or one part of it.
///
/// ```
/// use fogline::{Engine, Request, Upload};
///
/// let file = Upload::new("game.fog", "new stratego variant=duel");
/// let reply = Engine::new().without_files().execute(Request::Upload(file))?;
/// assert_eq!(reply.fields().text("variant"), Some("duel"));
/// # Ok::<(), fogline::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Upload {
    /// What errors call the file.
    pub name: String,
    /// Its bytes.
    pub data: Vec<u8>,
    /// Whether the next part with this name goes on from these.
    pub more: bool,
}

impl Upload {
    /// A whole file, or its last part.
    pub fn new(name: impl Into<String>, data: impl Into<Vec<u8>>) -> Self {
        Self { name: name.into(), data: data.into(), more: false }
    }

    pub(super) fn from_base64(name: String, data: &str, more: bool) -> Result<Self> {
        let data = data_encoding::BASE64.decode(data.as_bytes());
        let refusal = |cause| Code::BadArgument.because(format!("data must be base64: {cause}"));
        Ok(Self { name, data: data.map_err(refusal)?, more })
    }

    /// This part, joined to the `earlier` ones if those are of the same file.
    pub(super) fn after(self, earlier: Option<Self>) -> Result<Self> {
        let mut data = earlier.filter(|it| it.name == self.name).map_or(Vec::new(), |it| it.data);
        if data.len() + self.data.len() > MAX_UPLOAD {
            let (name, limit) = (shown(&self.name), MAX_UPLOAD >> 20);
            return Err(Code::TooLong.because(format!("{name} is over the limit of {limit} MiB")));
        }
        data.extend(&self.data);
        Ok(Self { data, ..self })
    }
}
