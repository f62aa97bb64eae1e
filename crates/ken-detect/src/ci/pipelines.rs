//! GitLab CI, CircleCI and Travis CI.

use std::collections::HashSet;

use super::{Step, Witness};
use crate::files::Files;
use crate::tree::Node;
use crate::{limits, path};

pub(super) fn gitlab(files: &Files) -> Vec<Step> {
    let mut steps = Vec::new();
    let mut pending = vec![".gitlab-ci.yml".to_owned()];
    let mut seen = HashSet::new();
    while let Some(file) = pending.pop().filter(|_| seen.len() < limits::INCLUDED_FILES) {
        if !seen.insert(file.clone()) {
            continue;
        }
        let pipeline = files.yaml(&file);
        let included =
            pipeline["include"].items().iter().filter_map(|it| it.text().or(it["local"].text()));
        pending.extend(
            included.filter_map(|it| path::resolve(path::ROOT, it.trim_start_matches('/'))),
        );
        for (_, job) in pipeline.entries().filter(|(_, job)| !job["allow_failure"].is_true()) {
            steps.extend(one_shell(&file, &[&job["before_script"], &job["script"]]));
        }
    }
    steps
}

pub(super) fn travis(files: &Files) -> Vec<Step> {
    const FILE: &str = ".travis.yml";
    let build = files.yaml(FILE);
    let jobs = [build].into_iter().chain(build.at("jobs.include").items());
    jobs.filter_map(|job| {
        one_shell(FILE, &[&job["install"], &job["before_script"], &job["script"]])
    })
    .collect()
}

/// Lists whose lines all run in one shell, so that a `cd` holds for the rest.
fn one_shell(file: &str, lists: &[&Node]) -> Option<Step> {
    let mut lines = lists.iter().flat_map(|list| list.items()).flat_map(Node::items).peekable();
    let first = lines.peek()?.text_line();
    let mut text = String::new();
    let mut reached = first;
    for node in lines {
        // Padding keeps each command on the line that the file has it on.
        let gap = node.text_line().saturating_sub(reached).clamp(u32::from(!text.is_empty()), 100);
        let command = node.text().unwrap_or_default().trim_end();
        text.extend(std::iter::repeat_n("\n", gap as usize).chain([command]));
        reached += gap + command.matches('\n').count() as u32;
    }
    Some(Step::new(Witness::Ci, file, text, first))
}

pub(super) fn circleci(files: &Files) -> Vec<Step> {
    const FILE: &str = ".circleci/config.yml";
    let config = files.yaml(FILE);
    let holders = config["jobs"].entries().chain(config["commands"].entries());
    let steps = holders.flat_map(|(_, it)| it["steps"].items()).filter_map(|step| {
        let run = &step["run"];
        let dir = run["working_directory"].text().and_then(|it| path::resolve(path::ROOT, it));
        let step = Step::of_node(FILE, run["command"].present().unwrap_or(run))?;
        Some(Step { dir: dir.unwrap_or_else(|| path::ROOT.to_owned()), ..step })
    });
    steps.collect()
}
