//! The scripts that Turborepo and Nx run besides those that a line names.

use std::collections::HashSet;

use super::scripts::FAMILY;
use crate::analysis::{Call, IfMissing, Place};
use crate::files::Files;
use crate::layout::{FolderKind, Walk};
use crate::tree::Node;
use crate::{limits, path};

pub(super) const TURBO: &[&str] = &["turbo.json", "turbo.jsonc"];

/// As deep as `libs/shop/cart/ui`.
const NX_PROJECT_DEPTH: usize = 4;

pub(super) fn turbo(files: &Files, dir: &str, call: &Call) -> Vec<Call> {
    let Some(file) = files.find_upwards(dir, TURBO) else { return Vec::new() };
    let config = files.jsonc(&file);
    let tasks = config["tasks"].present().unwrap_or(&config["pipeline"]);
    let root = || Place::Dir(path::relative(dir, path::parent(&file)));
    let at_root = call
        .names
        .iter()
        .take(limits::CHAIN)
        .filter(|it| tasks[format!("//#{it}").as_str()].exists());
    let at_root = at_root.map(|name| Call { args: call.args.clone(), ..script(name, root()) });
    let needed = needed(tasks, &call.names).into_iter().map(|it| match it.split_once('#') {
        Some(("//", name)) => script(name, root()),
        Some((member, name)) => script(name, Place::Members(vec![member.to_owned()])),
        None => script(it, call.place.clone()),
    });
    at_root.chain(needed).collect()
}

pub(super) fn nx(files: &Files, dir: &str, call: &Call) -> Vec<Call> {
    let Some(file) = files.find_upwards(dir, &["nx.json"]) else { return Vec::new() };
    let needed = needed(&files.jsonc(&file)["targetDefaults"], &call.names);
    let names: Vec<&str> = call.names.iter().map(String::as_str).chain(needed.clone()).collect();
    let spoiled = nx_harm(files, path::parent(&file), &names).map(|(name, flag)| Call {
        args: vec![flag.to_owned()],
        if_missing: IfMissing::Unseen,
        ..Call::new("nx", vec![name.to_owned()])
    });
    needed.into_iter().map(|name| script(name, call.place.clone())).chain(spoiled).collect()
}

/// The first of the targets that `nx.json` or some `project.json` makes rewrite or watch, with the
/// flag that says so.
fn nx_harm<'a>(files: &Files, root: &str, names: &[&'a str]) -> Option<(&'a str, &'static str)> {
    let is_project = |dir: &str| dir != root && files.folder(dir).has_file("project.json");
    let enter =
        |dir: &str| !is_project(path::parent(dir)) && FolderKind::of(dir) <= FolderKind::Tests;
    let folders = Walk::new(files, root, enter).max_depth(NX_PROJECT_DEPTH);
    let projects = folders.map(|it| &files.jsonc(&path::join(&it.dir, "project.json"))["targets"]);
    let defaults = &files.jsonc(&path::join(root, "nx.json"))["targetDefaults"];
    [defaults].into_iter().chain(projects).find_map(|targets| {
        let mut names = names.iter().take(limits::CHAIN);
        names.find_map(|&name| Some((name, harmful_flag(&targets[name])?)))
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

fn script(name: &str, place: Place) -> Call {
    Call { place, if_missing: IfMissing::Skip, ..Call::new(FAMILY, vec![name.to_owned()]) }
}

/// All that `names` depend on, directly or not. `^build` builds the libraries that any command
/// would need, so it says nothing about the task.
fn needed<'a>(tasks: &'a Node, names: &'a [String]) -> Vec<&'a str> {
    let mut all: Vec<&str> = names.iter().map(String::as_str).collect();
    let mut seen: HashSet<&str> = all.iter().copied().collect();
    for next in 0..limits::CHAIN {
        let Some(&name) = all.get(next) else { break };
        let written = tasks[name]["dependsOn"].items().iter().take(limits::CHAIN);
        let written = written.filter_map(|it| it.text().or(it["target"].text()));
        let further = written.filter(|it| *it != "^build").map(|it| it.trim_start_matches('^'));
        all.extend(further.filter(|it| seen.insert(it)));
    }
    all.split_off(names.len())
}
