//! A folder's listing, which also holds whatever has been loaded below it.

use std::sync::OnceLock;

use crate::tree::Node;

pub(super) static EMPTY: Folder = Folder { entries: Vec::new(), marks: 0, ignore: OnceLock::new() };

/// A folder's entries, sorted by name.
pub(crate) struct Folder {
    entries: Vec<Entry>,
    /// A bit for each name and each ending. Most questions are about names that are not there.
    marks: u128,
    pub(super) ignore: OnceLock<Vec<gix_glob::Pattern>>,
}

pub(crate) struct Entry {
    pub name: Box<str>,
    pub kind: Kind,
    pub(super) content: OnceLock<Box<Content>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    File,
    Folder,
    Link,
    /// A pipe, a socket, a device, or a file whose name is not UTF-8.
    Special,
    /// A folder whose name is not UTF-8, which no report or command line could hold.
    Misnamed,
}

pub(super) enum Content {
    Folder(Folder),
    File { text: String, tree: OnceLock<Node> },
    Unreadable,
}

impl Entry {
    pub(super) fn new(name: impl Into<Box<str>>, kind: Kind) -> Self {
        Self { name: name.into(), kind, content: OnceLock::new() }
    }

    pub(crate) fn is_folder(&self) -> bool {
        self.kind == Kind::Folder
    }
}

/// One of the low 96 bits.
fn name_mark(name: &str) -> u128 {
    1 << ((usize::from(name.bytes().next().unwrap_or(0)) * 7 + name.len()) % 96)
}

/// One of the high 32 bits, by the last two letters.
fn ending_mark(name: &str) -> u128 {
    1 << (96 + name.bytes().rev().take(2).fold(0, |sum, byte| sum * 3 + usize::from(byte)) % 32)
}

impl Folder {
    pub(super) fn new(mut entries: Vec<Entry>) -> Self {
        entries.sort_unstable_by(|a, b| a.name.cmp(&b.name));
        let marks =
            entries.iter().fold(0, |marks, it| marks | name_mark(&it.name) | ending_mark(&it.name));
        Self { entries, marks, ignore: OnceLock::new() }
    }

    pub(crate) fn entries(&self) -> &[Entry] {
        &self.entries
    }

    pub(crate) fn get(&self, name: &str) -> Option<&Entry> {
        if self.marks & name_mark(name) == 0 {
            return None;
        }
        let index = self.entries.binary_search_by(|entry| (*entry.name).cmp(name)).ok()?;
        Some(&self.entries[index])
    }

    /// The names of everything but the folders.
    pub(crate) fn files(&self) -> impl Iterator<Item = &str> {
        self.entries.iter().filter(|entry| !entry.is_folder()).map(|entry| &*entry.name)
    }

    pub(crate) fn folders(&self) -> impl Iterator<Item = &str> {
        self.entries.iter().filter(|entry| entry.is_folder()).map(|entry| &*entry.name)
    }

    /// The first file with this name, which may start or end with `*`. `*.ext/` finds a folder.
    pub(crate) fn find(&self, name: &str) -> Option<&str> {
        if let Some(suffix) = name.strip_prefix('*') {
            let (suffix, is_folder) =
                suffix.strip_suffix('/').map_or((suffix, false), |it| (it, true));
            if suffix.len() > 1 && self.marks & ending_mark(suffix) == 0 {
                return None;
            }
            let fits = |it: &&Entry| it.is_folder() == is_folder && it.name.ends_with(suffix);
            return self.entries.iter().find(fits).map(|entry| &*entry.name);
        }
        let entry = match name.strip_suffix('*') {
            Some(prefix) => {
                let first = self.entries.partition_point(|entry| *entry.name < *prefix);
                let mut rest = self.entries[first..].iter();
                rest.find(|entry| !entry.is_folder()).filter(|entry| entry.name.starts_with(prefix))
            }
            None => self.get(name).filter(|entry| !entry.is_folder()),
        };
        entry.map(|entry| &*entry.name)
    }

    pub(crate) fn has_file(&self, name: &str) -> bool {
        self.find(name).is_some()
    }
}
