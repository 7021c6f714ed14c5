//! The results of `test` and `check` for a CI system: JUnit XML, and JSON.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use quick_xml::Writer;
use quick_xml::events::{BytesDecl, BytesText, Event};
use serde::Serialize;

use super::{Failure, Outcome};
use crate::game::is_control;
use crate::transcript;

#[derive(clap::Args)]
#[group(id = "results")]
pub(super) struct Arguments {
    /// Also write the results to this file, as JUnit XML
    #[arg(long, value_name = "FILE")]
    junit: Option<PathBuf>,
    /// Write the results as one JSON object, in place of the report
    #[arg(long)]
    json: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Status {
    Passed,
    Blessed,
    Failed,
    Skipped,
}

/// One file, or one check.
#[derive(Serialize)]
pub(super) struct Case {
    name: String,
    status: Status,
    seconds: f64,
    /// What the report says of it.
    #[serde(skip_serializing_if = "String::is_empty")]
    details: String,
}

impl Case {
    pub fn new(name: impl Into<String>, status: Status, time: Duration, details: String) -> Self {
        Self { name: name.into(), status, seconds: time.as_millis() as f64 / 1000.0, details }
    }
}

pub(super) struct Results {
    suite: &'static str,
    junit: Option<(PathBuf, File)>,
    json: bool,
    cases: Vec<Case>,
}

impl Results {
    /// Makes the file now, so that a wrong path costs no run, and old results are never read as new.
    pub fn open(suite: &'static str, Arguments { junit, json }: &Arguments) -> Outcome<Self> {
        let open = |path: &PathBuf| match create(path) {
            Ok(file) => Ok((path.clone(), file)),
            Err(error) => Err(Failure::Usage(cannot_write(path, &error))),
        };
        Ok(Self { suite, junit: junit.as_ref().map(open).transpose()?, json: *json, cases: vec![] })
    }

    /// Prints a part of the report for people.
    pub fn print(&self, text: &str) {
        // The status must tell of a failure even when nobody reads the report to its end.
        if !self.json {
            _ = writeln!(anstream::stdout(), "{text}");
        }
    }

    pub fn add(&mut self, case: Case) {
        self.cases.push(case);
    }

    pub fn count(&self, status: Status) -> usize {
        self.cases.iter().filter(|case| case.status == status).count()
    }

    /// Writes the results, and fails if a case did.
    pub fn finish(self) -> Outcome {
        if self.json {
            let all = serde_json::json!({
                "passed": self.count(Status::Passed),
                "blessed": self.count(Status::Blessed),
                "failed": self.count(Status::Failed),
                "skipped": self.count(Status::Skipped),
                "cases": self.cases,
            });
            _ = writeln!(io::stdout(), "{all}");
        }
        if let Some((path, file)) = &self.junit {
            self.write_junit(file).map_err(|error| Failure::Job(cannot_write(path, &error)))?;
        }
        if self.count(Status::Failed) == 0 { Ok(()) } else { Err(Failure::Reported) }
    }

    fn write_junit(&self, file: &File) -> io::Result<()> {
        let seconds: f64 = self.cases.iter().map(|case| case.seconds).sum();
        let totals = [
            ("name", self.suite.to_owned()),
            ("tests", self.cases.len().to_string()),
            ("failures", self.count(Status::Failed).to_string()),
            ("errors", 0.to_string()),
            ("skipped", self.count(Status::Skipped).to_string()),
            ("time", format!("{seconds:.3}")),
        ];
        let mut xml = Writer::new_with_indent(BufWriter::new(file), ' ', 2);
        xml.write_event(Event::Decl(BytesDecl::new("1.0", Some("UTF-8"), None)))?;
        xml.create_element("testsuites").write_inner_content(|xml| {
            xml.create_element("testsuite")
                .with_attributes(totals.iter().map(|(key, value)| (*key, value.as_str())))
                .write_inner_content(|xml| {
                    self.cases.iter().try_for_each(|case| self.write_case(case, xml))
                })
                .map(drop)
        })?;
        writeln!(xml.get_mut())?;
        xml.get_mut().flush()
    }

    fn write_case(&self, case: &Case, xml: &mut Writer<impl Write>) -> io::Result<()> {
        let (name, details) = (xml_text(&case.name), xml_text(&case.details));
        let time = format!("{:.3}", case.seconds);
        let element = xml.create_element("testcase");
        let element =
            element.with_attributes([("classname", self.suite), ("name", &name), ("time", &time)]);
        let message = ("message", details.lines().next().unwrap_or_default().trim());
        let text = BytesText::new(&details);
        element.write_inner_content(|xml| match case.status {
            Status::Failed => xml
                .create_element("failure")
                .with_attribute(message)
                .write_text_content(text)
                .map(drop),
            Status::Skipped => {
                xml.create_element("skipped").with_attribute(message).write_empty().map(drop)
            }
            Status::Passed | Status::Blessed => Ok(()),
        })?;
        Ok(())
    }
}

fn create(path: &Path) -> io::Result<File> {
    // As in `--junit *.transcript`, with the file's name forgotten.
    if transcript::has_extension(path) {
        return Err(io::Error::other("it is a transcript, and --junit names a file for XML"));
    }
    fs::create_dir_all(path.parent().unwrap_or(path))?;
    File::create(path)
}

fn cannot_write(path: &Path, error: &io::Error) -> String {
    format!("cannot write {}: {error}", path.display())
}

/// `text` with U+FFFD for each character that XML cannot hold, even escaped.
fn xml_text(text: &str) -> String {
    let is_foreign =
        |c| is_control(c) && !matches!(c, '\n' | '\t') || matches!(c, '\u{fffe}' | '\u{ffff}');
    text.replace(is_foreign, "\u{fffd}")
}
