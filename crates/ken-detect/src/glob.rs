//! Workspace globs: `*`, `?`, `[…]`, `**`, `{a,b}`, `@(a|b)`, `!(a|b)` and `!` exclusions.
//!
//! A pattern is followed through the folders one name at a time, so only the folders that it can
//! match are listed.

use std::collections::{BTreeSet, HashSet};

use gix_glob::wildmatch::Mode;

use crate::evidence::Evidence;
use crate::files::Files;
use crate::{limits, path};

/// Whether `text` matches a pattern in which `*` stops at a slash and `**` does not.
pub(crate) fn matches(pattern: &str, text: &str) -> bool {
    gix_glob::wildmatch(pattern.into(), text.into(), Mode::NO_MATCH_SLASH_LITERAL)
}

/// Whether `text` matches a pattern in which `*` stands for any text at all.
pub(crate) fn matches_any_text(pattern: &str, text: &str) -> bool {
    gix_glob::wildmatch(pattern.into(), text.into(), Mode::empty())
}

/// The folders that `patterns` name from the folder of `declared_in`, sorted, without that folder.
///
/// A pattern that starts with `!` excludes. One that leaves the project costs a warning.
pub(crate) fn folders<'a>(
    files: &Files,
    declared_in: &str,
    patterns: impl IntoIterator<Item = &'a str>,
) -> Vec<String> {
    let base = path::parent(declared_in);
    let mut found = BTreeSet::new();
    let mut exclusions = Vec::new();
    for written in patterns {
        let exclusion = written.strip_prefix('!').filter(|rest| !rest.starts_with('('));
        let refuse = |why| files.warn(Evidence::of(declared_in, format!("a member pattern {why}")));
        let Some(alternatives) = alternatives(exclusion.unwrap_or(written)) else {
            refuse("is too long or has too many alternatives".to_owned());
            continue;
        };
        for alternative in alternatives {
            match path::resolve(base, &alternative) {
                None => refuse(format!("points outside the project: {written}")),
                Some(pattern) if exclusion.is_some() => exclusions.push(pattern),
                Some(pattern) => {
                    // The base is a real name, even if it looks like a pattern.
                    let (start, rest) = path::strip(base, &pattern)
                        .map_or((path::ROOT, pattern.as_str()), |rest| (base, rest));
                    let parts: Vec<&str> = path::segments(rest).collect();
                    descend(files, start, &parts, &mut HashSet::new(), &mut found);
                }
            }
        }
    }
    found.remove(base);
    let excludes = |pattern: &str, dir: &str| {
        matches(pattern, dir) || pattern.strip_suffix("/**").is_some_and(|top| matches(top, dir))
    };
    found.into_iter().filter(|dir| !exclusions.iter().any(|it| excludes(it, dir))).collect()
}

fn descend(
    files: &Files,
    dir: &str,
    parts: &[&str],
    visited: &mut HashSet<(String, usize)>,
    found: &mut BTreeSet<String>,
) {
    let Some((&part, rest)) = parts.split_first() else {
        found.insert(dir.to_owned());
        return;
    };
    if !part.contains(['*', '?', '[', '(']) {
        let child = path::join(dir, part);
        if files.is_dir(&child) {
            descend(files, &child, rest, visited, found);
        }
        return;
    }
    let recursive = part == "**";
    if recursive {
        let too_deep = path::segments(dir).count() >= limits::FOLDER_DEPTH;
        if too_deep || !visited.insert((dir.to_owned(), parts.len())) {
            return;
        }
        descend(files, dir, rest, visited, found);
    }
    for name in files.folder(dir).folders().filter(|name| name_matches(part, name)) {
        let parts = if recursive { parts } else { rest };
        descend(files, &path::join(dir, name), parts, visited, found);
    }
}

fn name_matches(part: &str, name: &str) -> bool {
    let hidden = name.starts_with('.') && !part.starts_with('.');
    if hidden || matches!(name, "node_modules" | "bower_components") {
        return false;
    }
    let negation =
        part.split_once("!(").and_then(|(head, rest)| Some((head, rest.split_once(')')?)));
    match negation {
        Some((head, (choices, tail))) => {
            matches(&format!("{head}*{tail}"), name)
                && !choices.split('|').any(|choice| matches(&format!("{head}{choice}{tail}"), name))
        }
        None => matches(part, name),
    }
}

/// The patterns that `{a,b}` and `@(a|b)` stand for, or `None` past the limits.
pub(crate) fn alternatives(pattern: &str) -> Option<Vec<String>> {
    if pattern.len() > limits::GLOB_BYTES {
        return None;
    }
    let mut pending = vec![pattern.to_owned()];
    let mut done = Vec::new();
    while let Some(pattern) = pending.pop() {
        let groups = [("{", '}', ','), ("@(", ')', '|'), ("+(", ')', '|')];
        let innermost = groups.iter().find_map(|&(open, close, separator)| {
            let (head, rest) = pattern.rsplit_once(open)?;
            let (choices, tail) = rest.split_once(close)?;
            Some(choices.rsplit(separator).map(move |choice| [head, choice, tail].concat()))
        });
        match innermost {
            Some(expanded) => pending.extend(expanded.collect::<Vec<_>>()),
            None => done.push(pattern.clone()),
        }
        if pending.len() + done.len() > limits::GLOB_ALTERNATIVES {
            return None;
        }
    }
    Some(done)
}

#[cfg(test)]
mod tests {
    use super::folders;
    use crate::files::Files;

    fn expand(patterns: &[&str]) -> (Vec<String>, usize) {
        let dirs = ["a/one", "a/two/test/x", "a/.hidden", "a/node_modules/y", "b/one"];
        let files = Files::in_memory(&dirs.map(|dir| format!("-- {dir}/f --\n")).concat());
        (folders(&files, "manifest", patterns.iter().copied()), files.warnings().len())
    }

    #[test]
    fn each_form_selects_its_folders() {
        assert_eq!(expand(&["./a/*/", "."]).0, ["a/one", "a/two"]);
        assert_eq!(expand(&["{a,b}/o?e"]).0, ["a/one", "b/one"]);
        assert_eq!(expand(&["@(a|b)/!(one)"]).0, ["a/two"]);
        assert_eq!(expand(&["a/**", "!**/test/**"]).0, ["a", "a/one", "a/two"]);
    }

    #[test]
    fn a_pattern_that_escapes_or_explodes_costs_a_warning() {
        assert_eq!(expand(&["../*", "b/*"]), (vec!["b/one".to_owned()], 1));
        assert_eq!(expand(&[&"{a,b}".repeat(60)]), (vec![], 1));
        assert_eq!(expand(&[&("**/".repeat(300) + "x")]), (vec!["a/two/test/x".to_owned()], 0));
    }
}
