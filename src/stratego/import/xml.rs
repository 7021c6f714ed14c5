//! Reads an XML file as a flat list of its tags. It streams, so nesting takes no stack.

use std::borrow::Cow;
use std::fmt::Display;

use quick_xml::escape::resolve_predefined_entity;
use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};

use crate::game::{Code, Error, Result, shown};

/// The archive's files nest four deep.
const MAX_DEPTH: usize = 16;

/// Its tags have up to three.
const MAX_ATTRIBUTES: usize = 16;

/// An opening tag.
pub(super) struct Tag<'a> {
    pub name: &'a str,
    attributes: Vec<(&'a str, Cow<'a, str>)>,
}

impl<'a> Tag<'a> {
    fn new(start: &'a BytesStart) -> Result<Self> {
        let mut attributes = Vec::new();
        for attribute in start.attributes() {
            if attributes.len() == MAX_ATTRIBUTES {
                let message = format!("a tag has at most {MAX_ATTRIBUTES} attributes");
                return Err(Code::TooLong.because(message));
            }
            let attribute = attribute.map_err(unreadable)?;
            let value = attribute.normalized_value(XmlVersion::Implicit1_0).map_err(unreadable)?;
            attributes.push((attribute.key.0, value));
        }
        Ok(Self { name: start.local_name().into_inner(), attributes })
    }

    /// The value of an attribute that must be there.
    pub fn get(&self, key: &str) -> Result<&str> {
        let found = self.attributes.iter().find(|attribute| attribute.0 == key);
        let missing = || Code::Syntax.because(format!("<{}> needs {key}=", self.name));
        found.map(|attribute| attribute.1.trim()).ok_or_else(missing)
    }
}

/// Gives each opening tag to `visit`, in order. An error names its line.
pub(super) fn for_each_tag(xml: &str, mut visit: impl FnMut(&Tag) -> Result<()>) -> Result<()> {
    // The reader would skip a byte-order mark without counting it.
    let xml = xml.trim_start_matches('\u{feff}');
    let mut reader = Reader::from_str(xml);
    reader.config_mut().expand_empty_elements = true;
    let mut depth = 0;
    let mut read = || loop {
        match reader.read_event().map_err(unreadable)? {
            Event::Start(_) if depth == MAX_DEPTH => {
                return Err(Code::TooLong.because(format!("tags nest at most {MAX_DEPTH} deep")));
            }
            Event::Start(start) => {
                depth += 1;
                visit(&Tag::new(&start)?)?;
            }
            Event::End(_) => depth -= 1,
            Event::DocType(_) => return Err(refused("a DOCTYPE")),
            Event::GeneralRef(name)
                if !name.is_char_ref() && resolve_predefined_entity(&name).is_none() =>
            {
                return Err(refused(format_args!("the entity &{};", shown(&name))));
            }
            Event::Eof if depth > 0 => return Err(malformed("it breaks off")),
            Event::Eof => return Ok(()),
            _ => {}
        }
    };
    read().map_err(|error| {
        let before = xml.bytes().take(reader.buffer_position() as usize);
        error.at(format_args!("line {}", 1 + before.filter(|&byte| byte == b'\n').count()))
    })
}

/// The parser's own message gives only the kind of fault. Its source says what is wrong.
fn unreadable(error: impl std::error::Error) -> Error {
    malformed(error.source().unwrap_or(&error))
}

fn malformed(cause: impl Display) -> Error {
    // The parser's message may quote any amount of the file.
    let cause: String = cause.to_string().chars().take(200).collect();
    Code::Syntax.because(format!("this is not well-formed XML: {cause}"))
}

fn refused(what: impl Display) -> Error {
    Code::Denied.because(format!("a game file may have no DTD and no entities: remove {what}"))
}
