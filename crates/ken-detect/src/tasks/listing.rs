//! The one list behind the menu, `--list` and completion.

use std::collections::{BTreeMap, HashMap, HashSet};

use super::{Group, Runnable, Task};
use crate::path;
use crate::project::Project;
use crate::role::Role;

/// Everything that can be run from one folder, in the order in which it is shown.
#[derive(Clone, Debug)]
pub struct Listing {
    /// The entries, sorted by group.
    pub entries: Vec<Entry>,
}

/// One line of the list.
#[derive(Clone, Debug)]
pub struct Entry {
    /// The name that runs it: `NAME`, `SOURCE:NAME` or `MEMBER/NAME`.
    pub name: String,
    /// The heading that it stands under.
    pub group: Group,
    /// The declared task's own text, where the entry is one.
    pub body: Option<String>,
    /// What [`Project::resolve`] gives for the name.
    pub runnable: Runnable,
}

impl Listing {
    /// Each group with its entries.
    pub fn groups(&self) -> impl Iterator<Item = (&Group, &[Entry])> {
        self.entries.chunk_by(|a, b| a.group == b.group).map(|chunk| (&chunk[0].group, chunk))
    }
}

impl Project {
    /// The roles and tasks of the folder that the project stands in, then those of the packages
    /// below it that only `MEMBER/NAME` reaches.
    pub fn listing(&self) -> Listing {
        let mut entries = self.reading_ahead(|| (), || self.own_entries());
        let declared = self.tasks_in(self.here()).iter().filter(|task| task.is_declared());
        let roles = entries
            .iter()
            .filter_map(|entry| entry.runnable.role)
            .map(|role| -> &str { role.name() });
        let shadowed: HashSet<&str> = declared.map(|task| &*task.name).chain(roles).collect();
        for (dir, address) in self.member_addresses() {
            let tasks = self.tasks_in(dir);
            let names = names(tasks);
            for (task, name) in tasks.iter().zip(names) {
                if task.is_declared() && !task.hidden && !shadowed.contains(&*task.name) {
                    entries.push(self.member_entry(dir, &address, task, &name));
                }
            }
        }
        entries.sort_by(|a, b| a.group.cmp(&b.group));
        Listing { entries }
    }

    fn own_entries(&self) -> Vec<Entry> {
        let (dir, tasks) = (self.here(), self.tasks_in(self.here()));
        let mut found: Vec<(String, &str, Option<String>, Runnable)> = Vec::new();
        // `syntax` is a tool's fallback rather than a daily task, and finding it reads every folder.
        let is_listed = |role: &Role| {
            *role != Role::Syntax || self.config().overrides.iter().any(|it| it.role == *role)
        };
        for role in Role::ALL.into_iter().filter(is_listed) {
            if let Some(runnable) = Runnable::of_role(dir, role, &self.rank(dir, role)) {
                let same = tasks.iter().find(|task| runs_only(&runnable, task));
                found.push((role.name().to_owned(), role.name(), same.map(Task::body), runnable));
            }
        }
        let roles = found.len();
        for (task, name) in tasks.iter().zip(names(tasks)).filter(|(task, _)| !task.hidden) {
            let is_the_role = |(role, .., runnable): &(String, &str, Option<String>, Runnable)| {
                (*role == task.name || !task.is_declared()) && runs_only(runnable, task)
            };
            if !found[..roles].iter().any(is_the_role) && (task.is_declared() || name == task.name)
            {
                found.push((name, &task.name, Some(task.body()), Runnable::of(task, dir)));
            }
        }

        let families: HashSet<&str> =
            found.iter().filter_map(|(_, plain, ..)| Some(plain.split_once(':')?.0)).collect();
        let entries = found.iter().map(|(name, plain, body, runnable)| {
            let runnable = self.configured(name, runnable.clone());
            let group = group_of(plain, &runnable, &families);
            Entry {
                name: name.clone(),
                group,
                body: body.clone().filter(|it| !it.is_empty()),
                runnable,
            }
        });
        entries.collect()
    }

    fn member_entry(&self, dir: &str, address: &str, task: &Task, name: &str) -> Entry {
        let as_role = Role::named(&task.name)
            .and_then(|role| Runnable::of_role(dir, role, &self.rank(dir, role)))
            .filter(|runnable| runs_only(runnable, task));
        let short = if as_role.is_some() { &task.name } else { name };
        // A task of this folder may have a slash in its name, and would be found first.
        let is_free = |name: &String| !self.tasks_in(self.here()).iter().any(|it| it.name == *name);
        let name = Some(format!("{address}/{short}"))
            .filter(is_free)
            .unwrap_or_else(|| format!("./{dir}/{short}"));
        let runnable = self.configured(&name, as_role.unwrap_or_else(|| Runnable::of(task, dir)));
        Entry { name, group: Group::Package(address.to_owned()), body: Some(task.body()), runnable }
    }

    /// The shortest name that reaches each package's folder below the one that the project stands in.
    pub(crate) fn member_addresses(&self) -> BTreeMap<&str, String> {
        self.addresses_below(self.here())
    }

    /// The shortest name that reaches each package's folder below `dir`.
    pub(crate) fn addresses_below(&self, dir: &str) -> BTreeMap<&str, String> {
        let packages = || self.workspaces().iter().flat_map(|workspace| workspace.packages());
        let mut owners: HashMap<&str, HashSet<&str>> = HashMap::new();
        for package in packages() {
            for name in [&package.name, path::name(&package.name), &package.dir] {
                owners.entry(name).or_default().insert(&package.dir);
            }
        }
        let below = packages().filter(|it| it.dir != dir && path::contains(dir, &it.dir));
        let addresses = below.map(|package| {
            let names = [path::name(&package.name), &package.name, &package.dir];
            let unique = names.into_iter().find(|it| owners[it].len() == 1 && !it.starts_with('-'));
            (
                package.dir.as_str(),
                unique.map_or_else(|| format!("./{}", package.dir), str::to_owned),
            )
        });
        addresses.collect()
    }
}

/// The name that reaches each task: its own, or `SOURCE:NAME` where a role or another task has it.
fn names(tasks: &[Task]) -> impl Iterator<Item = String> {
    let mut counts: HashMap<(&str, bool), usize> = HashMap::new();
    for task in tasks {
        *counts.entry((&task.name, task.is_declared())).or_default() += 1;
    }
    tasks.iter().map(move |task| {
        let is_hidden = !task.is_declared() && counts.contains_key(&(&*task.name, true));
        let is_shared = is_hidden || counts[&(&*task.name, task.is_declared())] > 1;
        if is_shared || Role::named(&task.name).is_some() || task.name.starts_with('-') {
            format!("{}:{}", task.source, task.name)
        } else {
            task.name.clone()
        }
    })
}

fn runs_only(runnable: &Runnable, task: &Task) -> bool {
    runnable.commands == std::slice::from_ref(&task.command)
}

/// `families` are the prefixes in use, which a task of just that name joins.
fn group_of(name: &str, runnable: &Runnable, families: &HashSet<&str>) -> Group {
    if runnable.settings.favorite == Some(true) {
        return Group::Favorites;
    }
    if let Some(title) = &runnable.settings.group {
        return Group::titled(title);
    }
    let prefix = name.split(':').next().unwrap_or(name);
    let first_word = prefix.split(['-', '_']).next().unwrap_or(prefix);
    let family = || families.contains(prefix).then(|| Group::Named(prefix.to_owned()));
    Group::of_word(prefix)
        .or_else(family)
        .or_else(|| Group::of_word(first_word))
        .unwrap_or(Group::Other)
}
