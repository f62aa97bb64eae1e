//! The only code in this crate that touches the file system. It only reads.
#![expect(clippy::disallowed_methods, clippy::disallowed_types)]

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use super::{Entry, Kind, Store};

/// Enough for most manifests to arrive in one read, without asking for their size first.
const USUAL_FILE_BYTES: usize = 16 << 10;

pub(super) struct Disk {
    root: PathBuf,
}

impl Disk {
    pub(super) fn new(root: &Path) -> Self {
        Self { root: root.to_owned() }
    }
}

impl Store for Disk {
    fn list(&self, dir: &str) -> io::Result<Vec<Entry>> {
        let mut entries = Vec::new();
        for entry in fs::read_dir(self.root.join(dir))? {
            let entry = entry?;
            let kind = match entry.file_type()? {
                kind if kind.is_file() => Kind::File,
                kind if kind.is_dir() => Kind::Folder,
                kind if kind.is_symlink() => Kind::Link,
                _ => Kind::Special,
            };
            entries.push(match entry.file_name().into_string() {
                Ok(name) => Entry::new(name, kind),
                Err(name) if kind == Kind::Folder => {
                    Entry::new(name.to_string_lossy(), Kind::Misnamed)
                }
                Err(name) => Entry::new(name.to_string_lossy(), Kind::Special),
            });
        }
        Ok(entries)
    }

    fn read(&self, file: &str, limit: u64) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::with_capacity(USUAL_FILE_BYTES);
        File::open(self.root.join(file))?.take(limit).read_to_end(&mut bytes)?;
        Ok(bytes)
    }

    fn follow(&self, link: &str) -> io::Result<String> {
        let target = canonical(&self.root.join(link))?;
        let inside = target.strip_prefix(&self.root).ok().and_then(Path::to_str);
        let inside = inside.ok_or_else(|| io::Error::other("it links out of the project"))?;
        Ok(inside.replace(std::path::MAIN_SEPARATOR, "/"))
    }

    #[cfg(unix)]
    fn is_executable(&self, file: &str) -> bool {
        use std::os::unix::fs::PermissionsExt;

        fs::symlink_metadata(self.root.join(file))
            .is_ok_and(|metadata| metadata.permissions().mode() & 0o100 != 0)
    }

    #[cfg(not(unix))]
    fn is_executable(&self, _file: &str) -> bool {
        true
    }
}

pub(crate) fn canonical(path: &Path) -> io::Result<PathBuf> {
    dunce::canonicalize(path)
}

/// Whether `dir` is the top of a git work tree. In a linked work tree, `.git` is a file.
pub(crate) fn is_repository(dir: &Path) -> bool {
    fs::symlink_metadata(dir.join(".git")).is_ok()
}
