//! `settings.gradle`: which projects a build has, and where.

use std::collections::{BTreeMap, HashMap};

use super::script::{SYNTAX, arguments};
use crate::ecosystems::program;
use crate::files::Files;
use crate::layout::{FolderKind, Walk};
use crate::tokens::{Placed, Token};
use crate::{limits, path};

const FILES: &[&str] = &["settings.gradle.kts", "settings.gradle"];

#[derive(Default)]
pub(super) struct Settings<'a> {
    pub file: Option<String>,
    pub root_name: Option<&'a str>,
    /// Each project's folder, by its path without the first colon: `core:data`.
    pub projects: BTreeMap<String, String>,
}

impl<'a> Settings<'a> {
    pub(super) fn read(files: &'a Files, dir: &str) -> Self {
        let Some(file) = files.find(dir, FILES) else { return Self::default() };
        let tokens = program::read(files, &file, &SYNTAX);
        let mut settings = Self { file: Some(file), ..Self::default() };
        let (mut included, mut moved) = (Vec::new(), HashMap::new());
        let mut is_computed = false;
        let mut rest = tokens.as_slice();
        while let Some(((token, _), after)) = rest.split_first() {
            rest = after;
            let args = match token.name() {
                Some("include" | "project") => arguments(after),
                Some("rootProject") => {
                    settings.root_name = settings.root_name.or(assigned(after, "name"));
                    continue;
                }
                _ => continue,
            };
            rest = &after[args.len()..];
            let mut texts = args.iter().filter_map(|(it, _)| it.text());
            if *token == Token::Name("project") {
                let name = texts.next().map(|it| it.trim_start_matches(':'));
                moved.extend(name.zip(assigned(rest, "projectDir")));
            } else {
                is_computed |= args.iter().any(|(it, _)| it.name().is_some())
                    || texts.clone().any(|it| it.contains('$'));
                included.extend(texts.map(|it| it.trim_start_matches(':')));
            }
        }
        for name in included.into_iter().filter(|it| it.len() < limits::GLOB_BYTES) {
            settings.include(files, dir, name, moved.get(name).copied());
        }
        if is_computed {
            settings.include_all(files, dir);
        }
        settings
    }

    fn include(&mut self, files: &Files, root: &str, name: &str, moved_to: Option<&str>) {
        let folder = |name: &str| path::resolve(root, &name.replace(':', "/"));
        let dir = match moved_to {
            Some(written) if written.starts_with('$') => {
                written.split_once('/').and_then(|(_, below)| path::resolve(root, below))
            }
            Some(written) => path::resolve(root, written),
            None => folder(name),
        };
        self.projects.extend(dir.filter(|it| files.is_dir(it)).map(|dir| (name.to_owned(), dir)));
        // `a:b` brings `a` with it, which matters only if it has a script.
        for (end, _) in name.match_indices(':') {
            if let Some(dir) = folder(&name[..end]).filter(|it| script_in(files, it).is_some()) {
                self.projects.entry(name[..end].to_owned()).or_insert(dir);
            }
        }
    }

    /// Stands in for code that computes the list: every folder with a script and no build of its own.
    fn include_all(&mut self, files: &Files, root: &str) {
        let enter = |dir: &str| {
            let below = path::strip(root, dir).unwrap_or(dir);
            !matches!(path::name(dir), "src" | "buildSrc")
                && FolderKind::of(below) != FolderKind::Foreign
                && files.find(dir, FILES).is_none()
        };
        let mut names: HashMap<String, String> =
            std::mem::take(&mut self.projects).into_iter().map(|(name, dir)| (dir, name)).collect();
        for visit in Walk::new(files, root, enter).max_depth(3).skip(1) {
            if script_in(files, &visit.dir).is_some() {
                let name = path::relative(root, &visit.dir).replace('/', ":");
                names.entry(visit.dir).or_insert(name);
            }
        }
        self.projects = names.into_iter().map(|(dir, name)| (name, dir)).collect();
    }
}

/// A project's build script. Large builds name each after its folder.
pub(super) fn script_in(files: &Files, dir: &str) -> Option<String> {
    files.find(dir, &["build.gradle.kts", "build.gradle"]).or_else(|| {
        let name = path::name(dir);
        files.find(dir, &[&format!("{name}.gradle.kts"), &format!("{name}.gradle")])
    })
}

/// The string in `.property = …`, which may be wrapped as in `new File(rootDir, "x")`.
fn assigned<'a>(tokens: &[Placed<'a>], property: &str) -> Option<&'a str> {
    let [(Token::Mark('.'), _), (name, _), (Token::Mark('='), line), value @ ..] = tokens else {
        return None;
    };
    let mut value = value.iter().take(8).take_while(|(_, it)| it == line);
    value.find_map(|(it, _)| it.text()).filter(|_| *name == Token::Name(property))
}
