//! Writing files so that no failure leaves half of one, and reading no more than a limit.

use std::fs::{self, File, OpenOptions};
use std::io::{self, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

/// What [`set_aside`] adds to a file's name, before a number.
const ASIDE: &str = ".damaged-";
/// As many symbolic links in a row as Linux follows.
const MOST_LINKS: usize = 40;
/// The waits between tries at renaming a file that is in use: two seconds in all.
const RETRY_WAITS_MS: [u64; 7] = [10, 30, 60, 100, 300, 500, 1000];
const WINDOWS_SHARING_VIOLATION: i32 = 32;

/// Puts `bytes` at `path`. Whatever happens meanwhile, the file is the old one or the new one.
///
/// The folder is created, a symbolic link is followed, and an existing file keeps its
/// permissions; a read-only one is refused. A device or pipe is simply written to.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let (existing, target) = (fs::metadata(path).ok(), follow_links(path)?);
    if is_stream(path) {
        return OpenOptions::new().append(true).open(path)?.write_all(bytes);
    }
    let permissions = existing.map(|file| file.permissions());
    if permissions.as_ref().is_some_and(fs::Permissions::readonly) {
        return Err(io::Error::new(ErrorKind::PermissionDenied, "the file is read-only"));
    }
    let folder = folder_of(&target);
    fs::create_dir_all(folder)?;
    // Opened by us, so that the file gets the usual permissions and errors do not name it.
    let mut draft = tempfile::Builder::new()
        .prefix(".coil-")
        .suffix(".tmp")
        .make_in(folder, |draft| File::create_new(draft))?;
    let file = draft.as_file_mut();
    if let Some(permissions) = permissions {
        // Some file systems have no permissions to set.
        let _ = file.set_permissions(permissions);
    }
    file.write_all(bytes)?;
    file.sync_all()?;
    let mut draft = draft.into_temp_path();
    rename(&draft, &target)?;
    draft.disable_cleanup(true);
    // This makes the new name outlast a power cut, where a folder can be opened at all.
    let _ = File::open(folder).and_then(|folder| folder.sync_all());
    Ok(())
}

/// Whether `path` is a device, a pipe or an open stream, which can be written to but not replaced.
pub(super) fn is_stream(path: &Path) -> bool {
    fs::metadata(path).is_ok_and(|file| !file.is_file())
        || follow_links(path).is_ok_and(|target| is_descriptor(&target))
}

/// Renames a file, and waits for any other program that has it open.
pub(super) fn rename(from: &Path, to: &Path) -> io::Result<()> {
    retry_while_busy(|| fs::rename(from, to))
}

/// On Windows, a virus scanner or a backup holds a file for a moment, and no rename can touch it.
pub(super) fn retry_while_busy(mut attempt: impl FnMut() -> io::Result<()>) -> io::Result<()> {
    let is_busy = |error: &io::Error| {
        matches!(error.kind(), ErrorKind::PermissionDenied | ErrorKind::ResourceBusy)
            || (cfg!(windows) && error.raw_os_error() == Some(WINDOWS_SHARING_VIOLATION))
    };
    for wait in RETRY_WAITS_MS {
        match attempt() {
            Err(error) if is_busy(&error) => std::thread::sleep(Duration::from_millis(wait)),
            result => return result,
        }
    }
    attempt()
}

/// Renames a file that cannot be used, so that a fresh one can take its place, and says to what.
/// Nothing that was set aside earlier is replaced.
pub fn set_aside(path: &Path) -> io::Result<PathBuf> {
    let path = follow_links(path)?;
    let aside = claim(|number| {
        let mut name = path.clone().into_os_string();
        name.push(format!("{ASIDE}{number}"));
        name.into()
    })?;
    rename(&path, &aside).inspect_err(|_| drop(fs::remove_file(&aside)))?;
    Ok(aside)
}

/// The files that [`set_aside`] has made of `path`.
pub(super) fn set_aside_from(path: &Path) -> io::Result<Vec<PathBuf>> {
    let path = follow_links(path)?;
    let prefix = format!("{}{ASIDE}", path.file_name().unwrap_or_default().display());
    let mut found = Vec::new();
    for entry in fs::read_dir(folder_of(&path))? {
        let entry = entry?;
        if entry.file_name().to_string_lossy().starts_with(&prefix) {
            found.push(entry.path());
        }
    }
    Ok(found)
}

/// Creates an empty file under the first name, counting from 1, that nobody else has.
fn claim(name: impl Fn(u64) -> PathBuf) -> io::Result<PathBuf> {
    let mut number = 0;
    loop {
        number += 1;
        let path = name(number);
        match File::create_new(&path) {
            Err(error) if error.kind() == ErrorKind::AlreadyExists => {}
            created => return created.map(|_| path),
        }
    }
}

/// A file's contents, or [`ErrorKind::FileTooLarge`] with at most `limit` bytes read.
pub fn read_up_to(path: &Path, limit: usize) -> io::Result<Vec<u8>> {
    let file = File::open(path)?;
    let size = file.metadata()?.len();
    if size <= limit as u64 {
        let mut bytes = Vec::with_capacity(size as usize);
        // A pipe or device does not know its size.
        if file.take(limit as u64 + 1).read_to_end(&mut bytes)? <= limit {
            return Ok(bytes);
        }
    }
    let message = format!("it is larger than the limit of {} MiB", limit >> 20);
    Err(io::Error::new(ErrorKind::FileTooLarge, message))
}

/// As [`read_up_to`], for a file that nobody named as a stream.
pub(super) fn read_regular(path: &Path, limit: usize) -> io::Result<Vec<u8>> {
    check_is_regular(path)?;
    read_up_to(path, limit)
}

/// Refuses a pipe or a device, since reading one may wait for ever.
pub fn check_is_regular(path: &Path) -> io::Result<()> {
    match fs::metadata(path) {
        Ok(file) if !file.is_file() && !file.is_dir() => {
            Err(io::Error::new(ErrorKind::InvalidInput, "this is a pipe or a device, not a file"))
        }
        _ => Ok(()),
    }
}

/// `path`, and each place that its symbolic links lead through, even if nothing is there yet.
pub fn links_from(path: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    let next = |path: &PathBuf| {
        let target = fs::read_link(path).ok().filter(|_| !is_descriptor(path))?;
        Some(folder_of(path).join(target))
    };
    std::iter::successors(Some(path.to_owned()), next).take(MOST_LINKS + 1)
}

/// Where `path` leads in the end.
fn follow_links(path: &Path) -> io::Result<PathBuf> {
    match links_from(path).enumerate().last() {
        Some((links, end)) if links < MOST_LINKS => Ok(end),
        _ => Err(io::Error::other("its symbolic links form a loop")),
    }
}

/// Whether `path` stands for a stream that is already open, as `/dev/stdout` leads to one.
fn is_descriptor(path: &Path) -> bool {
    path.starts_with("/proc/self/fd") || path.starts_with("/dev/fd")
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}
