//! Finds the transcripts under a path.

use std::path::{Path, PathBuf};

use crate::game::{Code, Result};

const EXTENSION: &str = "transcript";

pub(crate) fn has_extension(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(EXTENSION))
}

/// `path` itself, or if it is a folder the transcripts under it, in order of their names.
pub(crate) fn find(path: &Path) -> Result<Vec<PathBuf>> {
    let mut found = Vec::new();
    for entry in walkdir::WalkDir::new(path).follow_links(true).sort_by_file_name() {
        let entry = entry.map_err(|error| {
            let place = error.path().unwrap_or(path).display();
            let cause = error.io_error().map_or_else(|| error.to_string(), ToString::to_string);
            Code::Io.because(format!("cannot read {place}: {cause}"))
        })?;
        let wanted = entry.depth() == 0 || has_extension(entry.path());
        if wanted && !entry.file_type().is_dir() {
            found.push(entry.into_path());
        }
    }
    if found.is_empty() {
        return Err(Code::NotFound.because(format!("{} has no .{EXTENSION} file", path.display())));
    }
    Ok(found)
}
