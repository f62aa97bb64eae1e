//! Technologies that a package's manager and direct dependencies show.

use std::borrow::Cow;
use std::collections::HashSet;

use super::table::{DEP_PREFIXES, DEPS, Entry, FEATURES, Signal};
use super::{Sighting, Source};
use crate::config::Config;
use crate::package::{Dependency, Workspace};

pub(super) fn by_catalogue(workspace: &Workspace) -> Vec<Sighting<'_>> {
    let root = &workspace.root;
    let manager = Entry::named(root.manager.name).map(|it| Sighting {
        version: root.manager.version.as_deref(),
        ..Sighting::new(it.name(), Source::Mention, root.manager.evidence.clone())
    });
    let mut sightings = Vec::from_iter(manager);
    // A member that shares a published package's name is still the project's own code.
    let members = workspace.members.iter().map(|it| workspace.ecosystem.comparable_name(&it.name));
    let members: HashSet<String> = members.collect();
    for package in workspace.packages() {
        let is_outside = |it: &&Dependency| it.dir.is_none() && !members.contains(&it.name);
        for dependency in package.dependencies.iter().filter(is_outside) {
            let shown = shown_by(workspace, dependency);
            sightings.extend(shown.map(|it| it.owned_by((workspace, package))));
        }
    }
    sightings
}

fn shown_by<'a>(
    workspace: &'a Workspace,
    dependency: &'a Dependency,
) -> impl Iterator<Item = Sighting<'a>> {
    let source = Source::Dependency(dependency);
    let (ecosystem, names) = workspace.ecosystem.catalogue_names(&dependency.name);
    let own = signals(ecosystem, &names).into_iter().map(move |it| {
        Sighting::of(it, source, dependency.evidence()).versioned(it, dependency.version.as_deref())
    });
    let by_features = dependency.features.iter().filter_map(move |feature| {
        let name = &dependency.name;
        let signal = FEATURES.within(ecosystem).get(&lower(&format!("{name}/{feature}")))?;
        let evidence = dependency.evidence().because(format!("turns on {feature} in {name}"));
        Some(Sighting::of(signal, source, evidence))
    });
    own.chain(by_features)
}

/// A dependency's own row, and those of the families that it belongs to.
fn signals(ecosystem: &str, names: &[&str]) -> Vec<&'static Signal> {
    let own = names.iter().find_map(|name| DEPS.within(ecosystem).get(&lower(name)));
    let mut signals = Vec::from_iter(own);
    for name in names {
        signals.extend(DEP_PREFIXES.within(ecosystem).prefixes_of(&lower(name)));
    }
    signals.dedup_by_key(|it| it.entry().name());
    signals
}

fn lower(name: &str) -> Cow<'_, str> {
    let has_capitals = name.bytes().any(|byte| byte.is_ascii_uppercase());
    if has_capitals { name.to_ascii_lowercase().into() } else { name.into() }
}

pub(super) fn by_user_rules<'a>(config: &'a Config, workspace: &'a Workspace) -> Vec<Sighting<'a>> {
    let comparable = |name: &str| workspace.ecosystem.comparable_name(name).to_ascii_lowercase();
    let mut sightings = Vec::new();
    let rules = config.rules.iter().filter(|it| workspace.language_rank(&it.language).is_some());
    for (rule, written) in rules.flat_map(|rule| rule.signals.iter().map(move |it| (rule, it))) {
        let signal = comparable(written);
        let fits = |name: &str| match signal.strip_suffix('*') {
            Some(prefix) => lower(name).starts_with(prefix),
            None => lower(name) == signal,
        };
        for package in workspace.packages() {
            let Some(dependency) = package.dependencies.iter().find(|it| {
                fits(&it.name)
                    || workspace.ecosystem.catalogue_names(&it.name).1.into_iter().any(fits)
            }) else {
                continue;
            };
            let by = rule.name.evidence.place();
            let reason = format!("depends on {}, a signal of the rule at {by}", dependency.name);
            let evidence = dependency.evidence().because(reason);
            sightings.push(Sighting {
                owner: Some((workspace, package)),
                version: dependency.version.as_deref().filter(|_| *written == rule.signals[0]),
                user_priority: Some(rule.priority),
                ..Sighting::new(&rule.name.text, Source::Dependency(dependency), evidence)
            });
        }
    }
    sightings
}
