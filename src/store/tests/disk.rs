//! Atomic writes, setting aside, and limits on reading.

use super::*;

#[test]
fn a_write_makes_its_folder_replaces_the_file_and_leaves_nothing_else() {
    let root = TempDir::new().unwrap();
    let path = root.path().join("a/b/file");
    write_atomically(&path, b"the first").unwrap();
    write_atomically(&path, b"next").unwrap();
    assert_eq!(fs::read(&path).unwrap(), b"next");
    assert_eq!(fs::read_dir(path.parent().unwrap()).unwrap().count(), 1);
}

#[test]
fn a_read_only_file_or_a_folder_is_not_replaced() {
    let root = TempDir::new().unwrap();
    let path = root.path().join("file");
    fs::write(&path, "old").unwrap();
    make_read_only(&path);
    assert_eq!(write_atomically(&path, b"new").unwrap_err().to_string(), "the file is read-only");
    assert!(write_atomically(root.path(), b"new").is_err());
    assert_eq!(fs::read(&path).unwrap(), b"old");
}

#[test]
fn a_rename_is_tried_again_while_the_file_is_busy_and_not_after_another_error() {
    use std::io::ErrorKind::{NotFound, PermissionDenied};

    let tries = |mut errors: Vec<std::io::ErrorKind>| {
        let attempt = || errors.pop().map_or(Ok(()), |kind| Err(kind.into()));
        super::super::disk::retry_while_busy(attempt).map_err(|error| error.kind())
    };
    assert_eq!(tries(vec![PermissionDenied; 2]), Ok(()));
    assert_eq!(tries(vec![NotFound]), Err(NotFound));
}

#[test]
fn setting_aside_never_replaces_an_earlier_file() {
    let root = TempDir::new().unwrap();
    let path = root.path().join("file");
    let asides = ["one", "two"].map(|text| {
        fs::write(&path, text).unwrap();
        set_aside(&path).unwrap()
    });
    assert_eq!(asides.map(|aside| fs::read_to_string(aside).unwrap()), ["one", "two"]);
    assert!(set_aside(&path).is_err());
    assert_eq!(fs::read_dir(root.path()).unwrap().count(), 2);
}

#[cfg(unix)]
#[test]
fn a_link_stays_a_link_and_permissions_stay_as_they_were() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let root = TempDir::new().unwrap();
    let [link, file, circle] = ["link", "file", "circle"].map(|name| root.path().join(name));
    symlink("file", &link).unwrap();
    write_atomically(&link, b"first").unwrap();
    fs::set_permissions(&file, fs::Permissions::from_mode(0o640)).unwrap();
    write_atomically(&link, b"next").unwrap();
    assert!(link.is_symlink());
    assert_eq!(fs::read(&file).unwrap(), b"next");
    assert_eq!(fs::metadata(&file).unwrap().permissions().mode() & 0o777, 0o640);

    symlink("circle", &circle).unwrap();
    assert!(write_atomically(&circle, b"").unwrap_err().to_string().contains("loop"));
}

#[cfg(target_os = "linux")]
#[test]
fn an_open_stream_is_written_to_and_not_replaced() {
    use std::io::Read;
    use std::os::fd::AsRawFd;

    let name =
        |stream: &dyn AsRawFd| std::path::PathBuf::from(format!("/dev/fd/{}", stream.as_raw_fd()));
    let (mut reader, writer) = std::io::pipe().unwrap();
    write_atomically(&name(&writer), b"piped").unwrap();
    let mut piped = [0; 5];
    reader.read_exact(&mut piped).unwrap();
    assert_eq!(&piped, b"piped");

    let log = tempfile::NamedTempFile::new().unwrap();
    fs::write(&log, "before ").unwrap();
    write_atomically(&name(log.as_file()), b"after").unwrap();
    assert_eq!(fs::read(&log).unwrap(), b"before after");
}
