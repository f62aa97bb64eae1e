//! The scripts that Turborepo and Nx run besides those that a line names.

use std::collections::HashSet;

use super::scripts::FAMILY;
use crate::analysis::{Call, IfMissing, Place};
use crate::files::Files;
use crate::tree::Node;
use crate::{limits, path};

pub(super) const TURBO: &[&str] = &["turbo.json", "turbo.jsonc"];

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
    needed.into_iter().map(|name| script(name, call.place.clone())).collect()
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
