//! Replacing a file in one step, so that no crash leaves half of it.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::Path;

use same_file::Handle;
use sha2::{Digest, Sha256};
use tempfile::NamedTempFile;

/// How often others may get to the draft first.
const MAX_CLAIMS: usize = 1000;

pub(crate) fn replace_atomically(path: &Path, bytes: &[u8]) -> io::Result<()> {
    // Through a link it is the target that is replaced.
    let path = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
    let old = fs::metadata(&path).ok();
    if old.as_ref().is_some_and(|old| !old.is_file()) {
        return Err(io::Error::other("it is not a regular file"));
    }
    let folder = path.parent().unwrap_or(&path);
    // Asked first, so that a missing folder is reported in the system's own words.
    fs::metadata(folder)?;
    // The bare kind, because the full error would name the temporary file.
    let mut draft = claim(folder, &draft_name(&path)).map_err(|error| error.kind())?;
    if let Some(old) = old {
        draft.as_file().set_permissions(old.permissions())?;
    }
    draft.as_file_mut().write_all(bytes)?;
    draft.as_file().sync_all()?;
    draft.persist(&path)?;
    Ok(())
}

/// A file's draft always has the same name, so that the next save finds what a killed one left.
fn draft_name(path: &Path) -> String {
    let hash = Sha256::digest(path.file_name().unwrap_or_default().as_encoded_bytes());
    format!(".fogline-{}.tmp", data_encoding::HEXLOWER.encode(&hash[..8]))
}

/// Makes the draft, and locks it. Only the holder of a draft's lock may move or remove it.
fn claim(folder: &Path, name: &str) -> io::Result<NamedTempFile> {
    let (path, mut builder) = (folder.join(name), tempfile::Builder::new());
    builder.prefix(name).rand_bytes(0).disable_cleanup(true);
    for _ in 0..MAX_CLAIMS {
        match builder.tempfile_in(folder) {
            Ok(mut draft) if lock_at(draft.as_file(), &path)? => {
                draft.disable_cleanup(false);
                return Ok(draft);
            }
            Ok(_) => {}
            Err(error) if error.kind() == ErrorKind::AlreadyExists => {
                match remove_leftover(&path) {
                    Err(error) if error.kind() != ErrorKind::NotFound => return Err(error),
                    _ => {}
                }
            }
            Err(error) => return Err(error),
        }
    }
    Err(ErrorKind::ResourceBusy.into())
}

/// Removes the draft, unless it turns out that another process is still writing it.
fn remove_leftover(path: &Path) -> io::Result<()> {
    if !fs::symlink_metadata(path)?.is_file() {
        return fs::remove_file(path);
    }
    let draft = File::open(path)?;
    if lock_at(&draft, path)? { fs::remove_file(path) } else { Ok(()) }
}

/// Waits for the lock of `file`, and tells whether that is then still the file at `path`.
fn lock_at(file: &File, path: &Path) -> io::Result<bool> {
    // A file system without locks can still be saved to.
    _ = file.lock();
    match Handle::from_path(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(false),
        found => Ok(found? == Handle::from_file(file.try_clone()?)?),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_save_removes_the_draft_that_a_killed_one_left() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("g".repeat(250));
        for _ in 0..3 {
            let mut draft = claim(folder.path(), &draft_name(&path)).unwrap();
            draft.write_all(b"half of a longer game").unwrap();
            draft.keep().unwrap();
            assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
        }
        replace_atomically(&path, b"whole").unwrap();
        assert_eq!(fs::read(&path).unwrap(), b"whole");
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
    }

    #[cfg(unix)]
    #[test]
    fn saves_at_the_same_time_do_not_mix() {
        let folder = tempfile::tempdir().unwrap();
        let path = &folder.path().join("game.fog");
        std::thread::scope(|scope| {
            for byte in 0..4 {
                scope.spawn(move || {
                    for _ in 0..10 {
                        replace_atomically(path, &[byte; 10_000]).unwrap();
                        let saved = fs::read(path).unwrap();
                        assert_eq!(saved, [saved[0]; 10_000]);
                    }
                });
            }
        });
    }
}
