//! What the project's source imports. Languages differ little in how they say it, so one reader
//! serves them all.

use std::collections::{HashMap, HashSet};

use super::table::IMPORTS;
use super::{Sighting, Source, syntax_of};
use crate::evidence::Evidence;
use crate::layout::{FolderKind, Walk};
use crate::package::Workspace;
use crate::project::Project;
use crate::tokens::Token::{Mark, Name, Text};
use crate::tokens::{Placed, bracketed};
use crate::{limits, path};

/// By ecosystem, each imported module and each module above it, with its first import.
pub(super) struct Imports(HashMap<&'static str, HashMap<String, Evidence>>);

impl Imports {
    /// Reads every source and test file.
    pub(super) fn of(project: &Project) -> Self {
        let mut imports = Self(HashMap::new());
        for workspace in project.workspaces() {
            for package in workspace.packages() {
                imports.add_package(project, workspace, &package.dir);
            }
        }
        imports
    }

    fn add_package(&mut self, project: &Project, workspace: &Workspace, start: &str) {
        let info = workspace.ecosystem.info();
        let languages = info.languages.iter().chain(info.dialects.iter().map(|it| &it.files));
        let extensions: HashSet<&str> = languages.flat_map(|it| it.extensions).copied().collect();
        let enter = |dir: &str| {
            FolderKind::of(path::strip(start, dir).unwrap_or(dir)) != FolderKind::Foreign
                && !project.workspaces_at(dir).any(|it| it.ecosystem() == info.name)
        };
        let known = self.0.entry(info.name).or_default();
        for visit in Walk::new(project.files(), start, enter) {
            let is_source =
                |it: &&str| path::extension(it).is_some_and(|it| extensions.contains(it));
            let files = visit.folder.files().filter(is_source).map(|it| path::join(&visit.dir, it));
            for file in files.filter(|file| !visit.rules.ignore(file, false)) {
                let text = project.files().head(&file, limits::FILE_BYTES).unwrap_or_default();
                for (module, line) in imported(&syntax_of(&file).tokens(&text)) {
                    let parts = parts(&module);
                    for above in (1..=parts.len()).map(|length| parts[..length].join("/")) {
                        let evidence = || Evidence::at(&file, line, format!("imports {module}"));
                        known.entry(above).or_insert_with(evidence);
                    }
                }
            }
        }
    }

    /// Where the source imports what a sighting is about.
    pub(super) fn of_sighting(&self, sighting: &Sighting<'_>) -> Option<&Evidence> {
        let ecosystem = sighting.owner?.0.ecosystem();
        let rows = IMPORTS.within(sighting.name).0.iter().filter(|it| it.ecosystem() == ecosystem);
        let mut modules: Vec<String> = rows.map(|it| it.key().to_owned()).collect();
        if let Source::Dependency(dependency) = sighting.source {
            let name = &dependency.name;
            // `google-cloud-storage` is `google.cloud.storage`, and `group:artifact` is `group`.
            modules.extend([name.clone(), name.replace('-', ".")]);
            let group = name.split_once(':').filter(|(group, _)| group.contains('.'));
            modules.extend(group.map(|(group, _)| group.to_owned()));
        }
        let known = self.0.get(ecosystem)?;
        modules.iter().find_map(|module| known.get(&parts(module).join("/")))
    }
}

/// A module's names from the top, free of what tells a package's spelling from an import's.
fn parts(module: &str) -> Vec<String> {
    let schemes = ["npm:", "jsr:", "package:", "https://"];
    let module = schemes.iter().find_map(|it| module.strip_prefix(it)).unwrap_or(module);
    let names = module.split(['/', '.', ':', '\\', '@']).filter(|name| !name.is_empty());
    names
        .take(limits::MODULE_DEPTH)
        .map(|name| name.replace(['-', '_'], "").to_lowercase())
        .collect()
}

/// The modules that a file imports or names in full, each with its line.
fn imported(tokens: &[Placed<'_>]) -> Vec<(String, u32)> {
    let mut modules = Vec::new();
    let mut from_line = 0;
    for (index, &(token, line)) in tokens.iter().enumerate() {
        let Name(word) = token else { continue };
        let rest = &tokens[index + 1..tokens.len().min(index + limits::IMPORT_TOKENS)];
        let previous = index.checked_sub(1).map(|index| tokens[index]);
        let starts_line = previous.is_none_or(|(_, it)| it < line);
        let is_member = !starts_line && matches!(previous, Some((Mark('.' | ':'), _)));
        match (word, rest) {
            _ if is_member => {}
            ("import", [(Mark('('), _), ..]) => {
                modules.extend(bracketed(rest).map(|(_, text, line)| (text.to_owned(), line)));
            }
            ("from", [(Text(text), _), ..]) => modules.push(((*text).to_owned(), line)),
            ("from", _) if starts_line => {
                from_line = line;
                modules.extend(operands(rest, line).into_iter().take(1));
            }
            // In `from a import b`, `b` is no module.
            ("import", _) if from_line == line => {}
            (
                "import" | "use" | "using" | "require" | "include" | "library" | "alias" | "load"
                | "crate" | "open",
                _,
            ) => modules.extend(operands(rest, line)),
            (_, [(Mark(':'), _), (Mark(':'), _), ..]) => modules.push((word.to_owned(), line)),
            (_, [(Mark('.'), _), ..]) if word.starts_with(char::is_uppercase) => {
                modules.push((word.to_owned(), line));
            }
            _ => {}
        }
    }
    modules.retain(|(module, _)| !module.is_empty() && !module.starts_with(['.', '/', ':']));
    modules
}

/// The modules that follow a keyword on its line: one in quotes, or else paths between commas.
fn operands(rest: &[Placed<'_>], line: u32) -> Vec<(String, u32)> {
    let tokens = rest.iter().take_while(|(_, it)| *it == line).map(|&(token, _)| token);
    if let Some(text) = tokens.clone().find_map(|token| token.text()) {
        return vec![(text.to_owned(), line)];
    }
    let mut paths = String::new();
    let is_filler = |it: &_| matches!(it, Mark('(' | '<') | Name("static" | "qualified"));
    for token in tokens.skip_while(is_filler) {
        match token {
            Name(name) if !paths.ends_with(char::is_alphanumeric) => paths.push_str(name),
            Mark(mark @ ('.' | ':' | '/' | '\\' | '-' | ',')) => paths.push(mark),
            _ => break,
        }
    }
    paths.split(',').map(|module| (module.to_owned(), line)).collect()
}
