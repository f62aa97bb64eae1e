//! Requirement lines, the files that hold them, and where a requirement is listed.

use crate::files::Files;
use crate::package::{Class, Dependency};
use crate::{limits, path};

/// The list that a dependency is in, which decides how it gets installed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum List<'a> {
    /// The package's own dependencies.
    Main,
    Extra(&'a str),
    /// A dependency group, standard or a manager's own.
    Group(&'a str),
    /// A requirements file.
    File(&'a str),
    /// A hatch environment or a pixi feature.
    Environment(&'a str),
    /// tox's own environment.
    Tox,
    /// The isolated environment that builds the package.
    Build,
}

impl<'a> List<'a> {
    pub(super) fn of(dependency: &'a Dependency) -> Self {
        match dependency.group.as_deref().and_then(|group| group.split_once(':')) {
            Some(("extra", name)) => Self::Extra(name),
            Some(("group", name)) => Self::Group(name),
            Some(("file", name)) => Self::File(name),
            Some(("environment", name)) => Self::Environment(name),
            Some(("tox", _)) => Self::Tox,
            Some(("build", _)) => Self::Build,
            _ => Self::Main,
        }
    }

    /// A dependency on `name` in this list.
    pub(super) fn dependency(self, name: &str, file: &str, line: u32) -> Dependency {
        let (kind, list, class) = match self {
            Self::Main => ("main", "", Class::Production),
            Self::Extra(list) if is_for_development(list) => ("extra", list, Class::Development),
            Self::Extra(list) => ("extra", list, Class::Optional),
            Self::File(list) if is_for_development(path::name(list)) => {
                ("file", list, Class::Development)
            }
            Self::File(list) => ("file", list, Class::Production),
            Self::Group(list) => ("group", list, Class::Development),
            Self::Environment(list) => ("environment", list, Class::Development),
            Self::Tox => ("tox", "", Class::Development),
            Self::Build => ("build", "", Class::Development),
        };
        Dependency {
            group: Some(format!("{kind}:{list}")),
            ..Dependency::new(normalise(name), class, file, line)
        }
    }

    /// Reads `name[extras] >= 1 ; marker`. Options, paths and addresses give nothing.
    pub(super) fn requirement(self, text: &str, file: &str, line: u32) -> Option<Dependency> {
        // An address names its package in the fragment.
        let egg = text
            .split_once("#egg=")
            .filter(|(address, _)| !address.contains('#') && !address.contains(" @"));
        let text = egg.and_then(|(_, it)| it.split('&').next()).unwrap_or(text);
        let text = text.split([';', '#', '\\']).next()?.split(" --").next()?.trim();
        let end = text.find(|it: char| !it.is_ascii_alphanumeric() && !"-_.".contains(it));
        let (name, rest) = text.split_at(end.unwrap_or(text.len()));
        let rest = rest.trim_start();
        let is_requirement =
            rest.is_empty() || rest.starts_with(['[', '(', '<', '>', '=', '!', '~', '@']);
        if !is_requirement || !name.starts_with(|it: char| it.is_ascii_alphanumeric()) {
            return None;
        }
        let (extras, rest) =
            rest.strip_prefix('[').and_then(|it| it.split_once(']')).unwrap_or(("", rest));
        let version: String = rest.chars().filter(|it| !" ()".contains(*it)).collect();
        let version =
            Some(version.strip_prefix("==").unwrap_or(&version)).filter(|it| !it.starts_with('@'));
        Some(Dependency {
            features: extras.split(',').map(normalise).filter(|it| !it.is_empty()).collect(),
            ..self.dependency(name, file, line).version(version)
        })
    }
}

/// A name as the package index compares it.
pub(super) fn normalise(name: &str) -> String {
    let parts = name.trim().split(['-', '_', '.']).filter(|part| !part.is_empty());
    parts.collect::<Vec<_>>().join("-").to_ascii_lowercase()
}

/// Whether the name of a group, extra or file says that it is for working on the project.
pub(super) fn is_for_development(name: &str) -> bool {
    is_for_tests(name)
        || path::has_word(
            name,
            &["lint", "linting", "typing", "types", "mypy", "style", "doc", "docs"],
        )
}

/// Whether the name of a group, extra or file says that the tests need it.
pub(super) fn is_for_tests(name: &str) -> bool {
    path::has_word(
        name,
        &["test", "tests", "testing", "dev", "develop", "development", "local", "ci"],
    )
}

/// The requirements files of a package, the main one first.
pub(super) fn files_in(files: &Files, dir: &str) -> Vec<String> {
    let is_list = |name: &&str| matches!(path::extension(name), Some("txt" | "in"));
    let beside =
        files.folder(dir).files().filter(|name| name.contains("requirements")).filter(is_list);
    let folder = path::join(dir, "requirements");
    let inside =
        files.folder(&folder).files().filter(is_list).map(|name| path::join(&folder, name));
    let mut found: Vec<String> = beside.map(|name| path::join(dir, name)).chain(inside).collect();
    found.sort_by_key(|file| (is_for_development(path::name(file)), file.len()));
    found
}

/// The files that a requirements file includes with `-r`.
pub(super) fn includes(files: &Files, file: &str) -> Vec<String> {
    let lines = files.text(file).unwrap_or_default().lines().filter_map(|line| {
        let line = line.trim();
        let written = line.strip_prefix("--requirement").or_else(|| line.strip_prefix("-r"))?;
        path::resolve(
            path::parent(file),
            written.trim_start_matches('=').split_whitespace().next()?,
        )
    });
    lines.collect()
}

/// Reads requirements files and all that they include. Returns the files, and their dependencies.
pub(super) fn read_all(files: &Files, mut lists: Vec<String>) -> (Vec<String>, Vec<Dependency>) {
    let mut dependencies = Vec::new();
    let mut next = 0;
    while let Some(file) = lists.get(next).filter(|_| next < limits::INCLUDED_FILES).cloned() {
        next += 1;
        for included in includes(files, &file) {
            if !lists.contains(&included) && files.is_file(&included) {
                lists.push(included);
            }
        }
        let mut lines = files.text(&file).unwrap_or_default().lines().zip(1..).peekable();
        while let Some((text, line)) = lines.next() {
            // A compiled list says below each entry what asked for it. Only a file makes it direct.
            let mut reasons = text.split_once("# via").map_or("", |(_, it)| it).to_owned();
            while let Some((more, _)) = lines
                .next_if(|(it, _)| it.starts_with(' ') && it.trim_start().starts_with(['#', '-']))
            {
                if more.contains("# via") || !reasons.is_empty() {
                    reasons.push_str(more);
                }
            }
            if reasons.is_empty()
                || ["-r ", ".toml", "setup.", ".in"].iter().any(|it| reasons.contains(it))
            {
                dependencies.extend(List::File(&file).requirement(text, &file, line));
            }
        }
    }
    (lists, dependencies)
}
