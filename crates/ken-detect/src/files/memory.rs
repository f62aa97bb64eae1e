//! The disk's twin in memory, so that a test is a few lines of text.

use std::collections::BTreeMap;
use std::io;

use super::{Entry, Kind, Store};
use crate::path;

pub(super) struct Memory {
    files: BTreeMap<String, String>,
}

impl Memory {
    pub(super) fn parse(fixture: &str) -> Self {
        Self { files: fixture_files(fixture).into_iter().collect() }
    }
}

/// Splits a fixture into paths and texts. Each file starts with a line `-- path --`, whose
/// indentation is taken off the file's lines.
pub fn fixture_files(fixture: &str) -> Vec<(String, String)> {
    let mut files: Vec<(String, String)> = Vec::new();
    let mut indent = "";
    for line in fixture.trim_end().lines() {
        let trimmed = line.trim_start();
        if let Some(name) = trimmed.strip_prefix("-- ").and_then(|s| s.strip_suffix(" --")) {
            indent = &line[..line.len() - trimmed.len()];
            files.push((name.to_owned(), String::new()));
        } else if let Some((_, text)) = files.last_mut() {
            text.extend([line.strip_prefix(indent).unwrap_or(trimmed), "\n"]);
        }
    }
    files
}

impl Store for Memory {
    fn list(&self, dir: &str) -> io::Result<Vec<Entry>> {
        let below = self.files.keys().filter_map(|file| path::strip(dir, file));
        let kinds: BTreeMap<&str, Kind> = below
            .map(|rest| {
                rest.split_once('/').map_or((rest, Kind::File), |(top, _)| (top, Kind::Folder))
            })
            .collect();
        Ok(kinds.into_iter().map(|(name, kind)| Entry::new(name, kind)).collect())
    }

    fn read(&self, file: &str, limit: u64) -> io::Result<Vec<u8>> {
        let text = self.files.get(file).ok_or(io::ErrorKind::NotFound)?;
        Ok(text.bytes().take(limit as usize).collect())
    }

    fn follow(&self, _link: &str) -> io::Result<String> {
        Err(io::ErrorKind::Unsupported.into())
    }

    fn is_executable(&self, file: &str) -> bool {
        self.files.get(file).is_some_and(|text| text.starts_with("#!"))
    }
}
