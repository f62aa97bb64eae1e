//! The project's files: one lazy index in which each folder is listed, and each file is read and
//! parsed, at most once.
//!
//! Every path is resolved through its parents' listings. So asking whether a file exists costs no
//! system call, and no path leads through a linked folder.

mod disk;
mod folder;
mod ignore;
mod memory;
mod secret;

use std::io;
use std::path::Path;
use std::sync::{Mutex, OnceLock, PoisonError};

pub(crate) use self::disk::{canonical, is_repository};
use self::folder::Content;
pub(crate) use self::folder::{Entry, Folder, Kind};
pub(crate) use self::ignore::IgnoreRules;
pub use self::memory::fixture_files;
pub(crate) use self::secret::is_secret;
use crate::evidence::{Evidence, Warning};
use crate::tree::{MISSING, Node, Syntax};
use crate::{limits, path};

/// Where files come from: the disk, or its twin in memory.
trait Store: Send + Sync {
    fn list(&self, dir: &str) -> io::Result<Vec<Entry>>;
    /// At most `limit` bytes from the start of a regular file.
    fn read(&self, file: &str, limit: u64) -> io::Result<Vec<u8>>;
    /// The path inside the project that a link ends at.
    fn follow(&self, link: &str) -> io::Result<String>;
    fn is_executable(&self, file: &str) -> bool;
}

pub(crate) struct Files {
    store: Box<dyn Store>,
    root: OnceLock<Folder>,
    excluded: Vec<gix_glob::Pattern>,
    warnings: Mutex<Vec<Warning>>,
    /// What [`crate::ci::steps`] makes of the files. Ecosystems ask before any project is known.
    pub steps: OnceLock<Vec<crate::ci::Step>>,
}

impl Files {
    /// The files under `root`, which must be a canonical path.
    pub(crate) fn on_disk(root: &Path) -> Self {
        Self::new(disk::Disk::new(root))
    }

    /// Files from text, each starting with a line `-- path --`.
    pub(crate) fn in_memory(fixture: &str) -> Self {
        Self::new(memory::Memory::parse(fixture))
    }

    fn new(store: impl Store + 'static) -> Self {
        Self {
            store: Box::new(store),
            root: OnceLock::new(),
            excluded: Vec::new(),
            warnings: Mutex::default(),
            steps: OnceLock::new(),
        }
    }

    /// A folder's entries; none if it is not a real folder.
    pub(crate) fn folder(&self, dir: &str) -> &Folder {
        if dir == path::ROOT {
            return self.root.get_or_init(|| self.list(dir));
        }
        self.entry(dir).map_or(&folder::EMPTY, |entry| self.enter(entry, dir))
    }

    fn enter<'a>(&self, entry: &'a Entry, dir: &str) -> &'a Folder {
        if entry.kind != Kind::Folder {
            return &folder::EMPTY;
        }
        match &**entry.content.get_or_init(|| Box::new(Content::Folder(self.list(dir)))) {
            Content::Folder(folder) => folder,
            _ => &folder::EMPTY,
        }
    }

    pub(crate) fn is_dir(&self, dir: &str) -> bool {
        dir == path::ROOT || self.entry(dir).is_some_and(Entry::is_folder)
    }

    /// Whether something other than a folder has this name. It may still prove unreadable.
    pub(crate) fn is_file(&self, file: &str) -> bool {
        self.entry(file).is_some_and(|entry| !entry.is_folder())
    }

    /// Whether a fresh clone would have the file: it exists, and git does not ignore it.
    pub(crate) fn is_committed(&self, file: &str) -> bool {
        self.is_file(file) && !self.is_ignored(file)
    }

    pub(crate) fn is_executable(&self, file: &str) -> bool {
        self.is_file(file) && self.store.is_executable(file)
    }

    /// The path of the first of `names` that is a file in `dir`. A name may have folders before it,
    /// and a `*` at the start or the end of its last part.
    pub(crate) fn find(&self, dir: &str, names: &[&str]) -> Option<String> {
        let here = self.folder(dir);
        names.iter().find_map(|name| match name.rsplit_once('/') {
            None => Some(path::join(dir, here.find(name)?)),
            Some((below, name)) => self.find(&path::join(dir, below), &[name]),
        })
    }

    /// [`Self::find`], in `dir` or the nearest folder above it.
    pub(crate) fn find_upwards(&self, dir: &str, names: &[&str]) -> Option<String> {
        path::ancestors(dir).find_map(|dir| self.find(dir, names))
    }

    /// A file's text, with `\n` line ends. `None` if it is absent, or with a warning if unreadable.
    pub(crate) fn text(&self, file: &str) -> Option<&str> {
        match self.content(file)? {
            Content::File { text, .. } => Some(text),
            _ => None,
        }
    }

    /// The first `bytes` of a file that is too large to be worth reading whole.
    pub(crate) fn head(&self, file: &str, bytes: u64) -> Option<String> {
        let entry = self.entry(file)?;
        Some(decode(&self.read(entry, file, bytes).ok()?))
    }

    /// A file's tree. It is missing if the file is absent, or with a warning if it is broken.
    pub(crate) fn tree(&self, file: &str, syntax: Syntax) -> &Node {
        let Some(Content::File { text, tree }) = self.content(file) else { return &MISSING };
        tree.get_or_init(|| {
            syntax.parse(text).unwrap_or_else(|error| {
                let reason = format!("invalid {}: {}", syntax.name(), error.cause);
                self.warn(Evidence::at(file, error.line, reason));
                MISSING.clone()
            })
        })
    }

    pub(crate) fn json(&self, file: &str) -> &Node {
        self.tree(file, Syntax::Json)
    }

    pub(crate) fn jsonc(&self, file: &str) -> &Node {
        self.tree(file, Syntax::Jsonc)
    }

    pub(crate) fn toml(&self, file: &str) -> &Node {
        self.tree(file, Syntax::Toml)
    }

    pub(crate) fn yaml(&self, file: &str) -> &Node {
        self.tree(file, Syntax::Yaml)
    }

    pub(crate) fn xml(&self, file: &str) -> &Node {
        self.tree(file, Syntax::Xml)
    }

    pub(crate) fn warn(&self, about: Evidence) {
        self.warnings.lock().unwrap_or_else(PoisonError::into_inner).push(about.into());
    }

    /// The warnings so far, in an order that does not depend on who read what first.
    pub(crate) fn warnings(&self) -> Vec<Warning> {
        let mut warnings = self.warnings.lock().unwrap_or_else(PoisonError::into_inner).clone();
        warnings.sort();
        warnings.dedup();
        warnings
    }

    /// Why a file that has been asked for gave nothing, unless ken chose not to open it.
    pub(crate) fn fault(&self, file: &str) -> Option<Warning> {
        let is_broken = match &**self.entry(file)?.content.get()? {
            Content::File { tree, .. } => tree.get().is_some_and(|tree| !tree.exists()),
            Content::Unreadable => !is_secret(file),
            Content::Folder(_) => false,
        };
        let warnings =
            is_broken.then(|| self.warnings.lock().unwrap_or_else(PoisonError::into_inner))?;
        warnings.iter().filter(|it| it.path == file).min().cloned()
    }

    fn entry(&self, path: &str) -> Option<&Entry> {
        let mut folder = self.folder(path::ROOT);
        let mut start = 0;
        for end in memchr::memchr_iter(b'/', path.as_bytes()) {
            folder = self.enter(folder.get(&path[start..end])?, &path[..end]);
            start = end + 1;
        }
        folder.get(&path[start..])
    }

    fn list(&self, dir: &str) -> Folder {
        if secret::is_secret_folder(path::name(dir)) {
            return Folder::new(Vec::new());
        }
        let entries = self.store.list(dir).unwrap_or_else(|error| {
            self.warn(Evidence::of(dir, format!("cannot list the folder: {error}")));
            Vec::new()
        });
        for entry in entries.iter().filter(|entry| entry.kind == Kind::Misnamed) {
            self.warn(Evidence::of(
                path::join(dir, &entry.name),
                "left out, since its name is not UTF-8",
            ));
        }
        Folder::new(entries)
    }

    fn content(&self, file: &str) -> Option<&Content> {
        let entry = self.entry(file).filter(|entry| !entry.is_folder())?;
        let load = || match self.read_whole(entry, file) {
            Ok(bytes) => Content::File { text: decode(&bytes), tree: OnceLock::new() },
            Err(error) => {
                self.warn(Evidence::of(file, format!("not read: {error}")));
                Content::Unreadable
            }
        };
        Some(entry.content.get_or_init(|| Box::new(load())))
    }

    fn read_whole(&self, entry: &Entry, file: &str) -> io::Result<Vec<u8>> {
        let bytes = self.read(entry, file, limits::FILE_BYTES + 1)?;
        if bytes.len() as u64 > limits::FILE_BYTES {
            let limit = limits::FILE_BYTES >> 20;
            return Err(io::Error::other(format!("it is larger than {limit} MiB")));
        }
        Ok(bytes)
    }

    fn read(&self, entry: &Entry, file: &str, limit: u64) -> io::Result<Vec<u8>> {
        if is_secret(file) {
            return Err(io::Error::other("its name suggests a secret"));
        }
        match entry.kind {
            Kind::File => self.store.read(file, limit),
            Kind::Link => {
                let target = self.store.follow(file)?;
                match self.entry(&target) {
                    Some(entry) if entry.kind == Kind::File => self.read(entry, &target, limit),
                    _ => Err(io::Error::other("it links to no regular file")),
                }
            }
            Kind::Folder | Kind::Special | Kind::Misnamed => {
                Err(io::Error::other("it is not a regular file"))
            }
        }
    }
}

fn decode(bytes: &[u8]) -> String {
    let (text, ..) = encoding_rs::UTF_8.decode(bytes);
    if text.contains('\r') {
        text.replace("\r\n", "\n").replace('\r', "\n")
    } else {
        text.into_owned()
    }
}

#[cfg(test)]
mod tests;
