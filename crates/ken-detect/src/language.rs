//! Programming languages, and how their files are named.

use std::collections::BTreeMap;

use crate::files::Files;

/// A language that an ecosystem's source may be written in.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Language {
    /// Its name in the report and in `ken.yaml`.
    pub name: &'static str,
    /// File extensions, without the dot.
    pub extensions: &'static [&'static str],
}

impl Language {
    pub(crate) const fn new(name: &'static str, extensions: &'static [&'static str]) -> Self {
        Self { name, extensions }
    }
}

/// Files that count as one language or another, depending on their package: a Vue component, a
/// C header.
pub(crate) struct Dialect {
    pub files: Language,
    /// Picks the language, given the package's folder and its other files' counts.
    pub language: fn(&Files, &str, &BTreeMap<&'static str, usize>) -> &'static str,
}
