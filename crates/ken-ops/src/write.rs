//! The one way in which ken writes a file.

use std::fs;
use std::io::{self, Write};
use std::path::Path;

use crate::{platform, repository};

/// Replaces `file` in one step, so that a reader or a crash sees the old content or the new.
///
/// An existing file keeps its permissions, and a link is followed only if it stays under `within`
/// and out of a repository's own files.
pub fn replace(within: &Path, file: &Path, content: &[u8]) -> io::Result<()> {
    let target = match fs::symlink_metadata(file) {
        Ok(_) => file.canonicalize()?,
        Err(error) if error.kind() == io::ErrorKind::NotFound => {
            let (Some(folder), Some(name)) = (file.parent(), file.file_name()) else {
                return Err(error);
            };
            Path::new(".").join(folder).canonicalize()?.join(name)
        }
        Err(error) => return Err(error),
    };
    let within = within.canonicalize()?;
    let Some(folder) = target.parent().filter(|folder| folder.starts_with(&within)) else {
        return Err(io::Error::other(format!("it links out of {}", within.display())));
    };
    if target.strip_prefix(&within).is_ok_and(|below| below.iter().any(repository::is_mark)) {
        return Err(io::Error::other("it links into a repository's own files"));
    }
    let mut temporary = platform::temporary_file(folder)?;
    if let Ok(existing) = fs::metadata(&target) {
        if !existing.is_file() {
            return Err(io::Error::other("it is not a regular file"));
        }
        temporary.as_file().set_permissions(existing.permissions())?;
    }
    temporary.write_all(content)?;
    temporary.as_file().sync_data()?;
    temporary.persist(&target)?;
    Ok(())
}

/// Copies one file under `within` to another, unless something already has that name.
pub fn copy_if_missing(within: &Path, from: &Path, to: &Path) -> io::Result<()> {
    if fs::symlink_metadata(to).is_ok() {
        return Ok(());
    }
    let source = from.canonicalize()?;
    if !source.starts_with(within.canonicalize()?) || !source.is_file() {
        return Err(io::Error::other("it is no regular file of the project"));
    }
    let mut temporary = platform::temporary_file(to.parent().unwrap_or(within))?;
    io::copy(&mut fs::File::open(source)?, &mut temporary)?;
    temporary.persist_noclobber(to)?;
    Ok(())
}

#[cfg(all(test, unix))]
mod tests {
    use std::fs;
    use std::os::unix::fs::symlink;

    use super::{copy_if_missing, replace};

    #[test]
    fn a_link_is_followed_only_inside_the_project() {
        let scratch = tempfile::tempdir().unwrap();
        let (root, outside) = (scratch.path().join("project"), scratch.path().join("outside"));
        fs::create_dir(&root).unwrap();
        fs::write(&outside, "theirs").unwrap();
        fs::write(root.join("real"), "old").unwrap();
        symlink(&outside, root.join("out")).unwrap();
        symlink("real", root.join("in")).unwrap();

        assert!(replace(&root, &root.join("out"), b"new").is_err());
        replace(&root, &root.join("in"), b"new").unwrap();
        assert_eq!(fs::read_to_string(outside).unwrap(), "theirs");
        assert_eq!(fs::read_to_string(root.join("real")).unwrap(), "new");
        assert!(root.join("in").is_symlink());
    }

    #[test]
    fn a_copy_replaces_nothing_and_takes_nothing_from_outside() {
        let scratch = tempfile::tempdir().unwrap();
        let (root, outside) = (scratch.path().join("project"), scratch.path().join("outside"));
        fs::create_dir(&root).unwrap();
        fs::write(&outside, "theirs").unwrap();
        fs::write(root.join("sample"), "sample").unwrap();
        symlink(&outside, root.join("out")).unwrap();
        symlink(scratch.path().join("nowhere"), root.join("dangling")).unwrap();

        assert!(copy_if_missing(&root, &root.join("out"), &root.join("new")).is_err());
        for taken in ["out", "dangling"] {
            copy_if_missing(&root, &root.join("sample"), &root.join(taken)).unwrap();
        }
        assert_eq!(fs::read_to_string(outside).unwrap(), "theirs");
        assert!(!root.join("new").exists() && !root.join("dangling").exists());
    }

    #[test]
    fn a_link_into_the_repository_is_refused() {
        let scratch = tempfile::tempdir().unwrap();
        let root = scratch.path();
        fs::create_dir(root.join(".git")).unwrap();
        fs::write(root.join(".git/config"), "old").unwrap();
        symlink(".git/config", root.join("link")).unwrap();

        assert!(replace(root, &root.join("link"), b"new").is_err());
        assert_eq!(fs::read_to_string(root.join("link")).unwrap(), "old");
    }
}
