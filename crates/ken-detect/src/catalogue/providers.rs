//! The providers that Terraform and ORMs are set up for.

use std::collections::HashSet;

use super::table::{PROVIDER_AFTER, PROVIDER_FILES, PROVIDERS, TERRAFORM};
use super::{Sighting, Source, syntax_of};
use crate::evidence::Evidence;
use crate::files::Files;
use crate::layout::{FolderKind, is_test_file};
use crate::tokens::Token::{Mark, Name, Text};
use crate::{glob, path};

pub(super) fn in_terraform<'a>(files: &'a Files, file: &str) -> Vec<Sighting<'a>> {
    let tokens = syntax_of(file).tokens(files.text(file).unwrap_or_default());
    let mut seen = HashSet::new();
    let sightings = tokens.windows(3).filter_map(|window| {
        let provider = match [window[0].0, window[1].0, window[2].0] {
            [Name("provider"), Text(name), _] => name,
            [Name("resource" | "data"), Text(kind), _] => kind.split('_').next()?,
            // A registry's address ends in the provider, for a module as for a provider itself.
            [Name("source"), Mark('='), Text(address)] if !address.contains(['.', ':']) => {
                address.rsplit_once('/')?.1
            }
            _ => return None,
        };
        let signal = TERRAFORM.get(provider).filter(|_| seen.insert(provider))?;
        let evidence = Evidence::at(file, window[0].1, format!("uses the provider {provider}"));
        Some(Sighting::of(signal, Source::Mention, evidence))
    });
    sightings.collect()
}

/// Whether the technology has settings that name a database.
pub(super) fn are_set_by(technology: &str) -> bool {
    !PROVIDER_FILES.within(technology).0.is_empty()
}

/// The databases that a technology's settings name, in the package at `dir`.
pub(super) fn databases<'a>(files: &'a Files, technology: &str, dir: &str) -> Vec<Sighting<'a>> {
    let patterns = PROVIDER_FILES.within(technology).0.iter();
    let settings = patterns.flat_map(|pattern| matching(files, dir, pattern.key()));
    let mut sightings = Vec::new();
    for file in settings.filter(|file| !files.is_ignored(file)) {
        let words = words(files, &file);
        for pair in words.windows(2) {
            let [(before, _), (word, line)] = [pair[0], pair[1]];
            if PROVIDER_AFTER.within(technology).get(before).is_some()
                && let Some(signal) = PROVIDERS.get(&word.to_ascii_lowercase())
            {
                let evidence = Evidence::at(&file, line, format!("sets {word} as the database"));
                sightings.push(Sighting::of(signal, Source::Mention, evidence));
            }
        }
    }
    sightings
}

/// The project's own files that a pattern names from `dir`. Any part of it may hold a `*`.
fn matching(files: &Files, dir: &str, pattern: &str) -> Vec<String> {
    let mut dirs = vec![dir.to_owned()];
    for part in path::segments(path::parent(pattern)) {
        let children = dirs.iter().flat_map(|dir| {
            let is_named = move |name: &&str| {
                *name == part || part == "*" && FolderKind::of(name) == FolderKind::Product
            };
            files.folder(dir).folders().filter(is_named).map(move |name| path::join(dir, name))
        });
        dirs = children.collect();
    }
    let is_named = |name: &&str| glob::matches(path::name(pattern), name) && !is_test_file(name);
    let found = dirs.iter().flat_map(|dir| {
        files.folder(dir).files().filter(is_named).map(move |name| path::join(dir, name))
    });
    found.collect()
}

/// The words of a file, in strings or not, without its comments.
fn words<'a>(files: &'a Files, file: &str) -> Vec<(&'a str, u32)> {
    let tokens = syntax_of(file).tokens(files.text(file).unwrap_or_default());
    let words = tokens.into_iter().flat_map(|(token, line)| {
        let text = token.name().or(token.text()).unwrap_or_default();
        text.split(|it: char| !it.is_alphanumeric() && it != '_').map(move |word| (word, line))
    });
    words.filter(|(word, _)| !word.is_empty()).collect()
}
