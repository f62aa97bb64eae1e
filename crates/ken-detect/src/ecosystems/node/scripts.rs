//! The scripts of `package.json`.

use std::collections::{HashMap, HashSet};

use super::manager;
use crate::evidence::Evidence;
use crate::files::Files;
use crate::limits;
use crate::package::Package;
use crate::tasks::{Group, Origin, Settings, Task};
use crate::tree::Node;

pub(super) const FAMILY: &str = "package.json";

/// Scripts that the manager runs by itself.
#[rustfmt::skip]
const LIFECYCLE: [&str; 15] = [
    "preinstall", "install", "postinstall", "prepare", "prepack", "postpack", "prepublish",
    "prepublishOnly", "postpublish", "preversion", "postversion", "preuninstall", "postuninstall",
    "dependencies", "pnpm:devPreinstall",
];

pub(super) fn of(files: &Files, package: &Package) -> Vec<Task> {
    let file = package.file("package.json");
    let manifest = files.json(&file);
    // `//` is the custom for comments, and a leading dash would be read as the manager's flag.
    let scripts =
        || manifest["scripts"].entries().filter(|(name, _)| !name.starts_with(['/', '-']));
    let names: HashSet<&str> = scripts().map(|(name, _)| name).collect();
    let by_name = |path| -> HashMap<&str, &Node> { manifest.at(path).entries().collect() };
    let (ken, opi, descriptions) =
        (by_name("ken.scripts"), by_name("opi.scripts"), by_name("scripts-info"));
    let wireit = by_name("wireit");
    let runs_hooks = package.manager.name != "yarn" || manager::is_yarn_classic(&package.manager);

    let tasks = scripts().take(limits::TASKS + 1).filter_map(|(name, script)| {
        let evidence = Evidence::at(&file, script.line, format!("declares the script `{name}`"));
        let command = manager::run_script(package, name);
        // Wireit keeps a script's command and its prerequisites in a block of its own.
        let wired = wireit.get(name).copied().filter(|_| script.text() == Some("wireit"));
        let body = wired.map_or(script, |it| &it["command"]);
        let text = body.text().or(wired.map(|_| ""))?;
        let prerequisites = wired.into_iter().flat_map(|it| it["dependencies"].items());
        let prerequisites = prerequisites.filter_map(|it| it.text().or(it["script"].text()));
        let is_elsewhere = prerequisites.clone().any(|it| it.starts_with('.'));
        let task = Task::new(Origin::Manifest, package.manager.name, name, command, evidence)
            .running(text, body.line)
            .described(descriptions.get(name).and_then(|it| it.text()));
        let settings = [&opi, &ken].into_iter().filter_map(|block| block.get(name));
        let hooks = ["pre", "post"].map(|when| format!("{when}{name}"));
        // `preview` is no hook of `view`.
        let hooked = name.strip_prefix("pre").or_else(|| name.strip_prefix("post"));
        let is_hook = hooked.is_some_and(|it| names.contains(it)) && Group::of_word(name).is_none();
        Some(Task {
            settings: settings.fold(task.settings.clone(), |base, it| Settings::read(it).or(&base)),
            hidden: is_hook && runs_hooks || LIFECYCLE.contains(&name),
            family: FAMILY,
            needs: hooks
                .into_iter()
                .filter(|it| runs_hooks && names.contains(it.as_str()))
                .chain(prerequisites.map(str::to_owned))
                .collect(),
            takes_arguments: true,
            opaque: is_elsewhere,
            ..task
        })
    });
    tasks.collect()
}
