//! The targets that `nx.json` and `project.json` declare, which no script shows.

use crate::layout::{FolderKind, Walk};
use crate::scope::Scope;
use crate::tasks::Task;
use crate::tree::Node;
use crate::{limits, path};

/// As deep as `libs/shop/cart/ui`.
const PROJECT_DEPTH: usize = 4;

/// Why a script that runs targets in every project is no check, if one of them rewrites or watches.
pub(super) fn fault_of_script(scope: Scope<'_>, task: &Task) -> Option<String> {
    let lines = task.scripts.iter().flat_map(|script| script.commands());
    let mut lines = lines.map(|it| it.words.as_slice()).take(limits::CHAIN);
    let words = lines.find(|words| words.windows(2).any(|it| it == ["nx", "run-many"]))?;
    let is_overridden = words
        .iter()
        .any(|it| matches!(it.as_str(), "--watch=false" | "--no-watch" | "--fix=false"));
    let names: Vec<&str> =
        words.iter().flat_map(|it| it.split([',', '='])).take(limits::CHAIN).collect();
    fault(scope, &names).filter(|_| !is_overridden)
}

/// The first file that makes one of the targets rewrite or watch, in words.
pub(super) fn fault(scope: Scope<'_>, names: &[&str]) -> Option<String> {
    let (files, root) = (scope.files(), scope.dir());
    let defaults = files.find(root, &["nx.json"])?;
    let is_project = |dir: &str| dir != root && files.folder(dir).has_file("project.json");
    let enter =
        |dir: &str| !is_project(path::parent(dir)) && FolderKind::of(dir) <= FolderKind::Tests;
    let folders = Walk::new(files, root, enter).max_depth(PROJECT_DEPTH);
    let projects = folders.map(|it| (path::join(&it.dir, "project.json"), "targets"));
    [(defaults, "targetDefaults")].into_iter().chain(projects).find_map(|(file, key)| {
        let flag = names.iter().find_map(|name| harmful_flag(&files.jsonc(&file)[key][name]))?;
        Some(format!("runs a target to which {file} gives `{flag}`"))
    })
}

fn harmful_flag(target: &Node) -> Option<&'static str> {
    let options = &target["options"];
    let lines = [&target["command"], &options["command"], &options["commands"]];
    let lines = lines.into_iter().flat_map(Node::items);
    let lines = lines.filter_map(|it| it.text().or(it["command"].text()));
    ["--fix", "--write", "--watch"].into_iter().find(|flag| {
        options[&flag[2..]].is_true() || lines.clone().any(|it| it.split(' ').any(|it| it == *flag))
    })
}
