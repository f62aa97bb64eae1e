//! Which workspace is the project, and which only serve it.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap};

use super::FolderKind;
use crate::package::Workspace;
use crate::project::Project;
use crate::tasks::Origin;
use crate::{ci, ecosystems, path};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Purpose {
    Product,
    /// It builds no source of its own, but installs tools, holds tests or drives the others.
    Tooling,
    /// Docs, a site, scripts or benchmarks. It takes no part in the project's roles.
    Support,
}

pub(crate) struct Standing {
    /// The workspace's place in [`Project::workspaces`].
    pub index: usize,
    pub purpose: Purpose,
    /// Its source files by language, most first.
    pub languages: Vec<(&'static str, usize)>,
}

impl Standing {
    pub(crate) fn size(&self) -> usize {
        self.languages.iter().map(|(_, count)| count).sum()
    }
}

pub(crate) struct Standings {
    /// The primary ecosystem's first, and in each ecosystem the largest first.
    pub all: Vec<Standing>,
    /// By [`Standing::index`].
    main_languages: Vec<Option<&'static str>>,
}

impl Standings {
    pub(crate) fn of(project: &Project) -> Self {
        let mut all = weigh(project);
        let main_languages =
            all.iter().map(|it| it.languages.first().map(|&(name, _)| name)).collect();
        sort(&mut all, project.workspaces());
        Self { all, main_languages }
    }

    pub(crate) fn main_language(&self, index: usize) -> Option<&'static str> {
        self.main_languages[index]
    }
}

fn weigh(project: &Project) -> Vec<Standing> {
    let workspaces = project.workspaces();
    let mut standings: Vec<Standing> = (count_source(project).into_iter().enumerate())
        .map(|(index, counts)| {
            let mut languages: Vec<_> = counts.into_iter().collect();
            languages.sort_by_key(|&(name, count)| {
                (Reverse(count), workspaces[index].language_rank(name))
            });
            Standing { index, purpose: Purpose::Product, languages }
        })
        .collect();

    let is_aside = |standing: &Standing| {
        FolderKind::along(&workspaces[standing.index].root.dir) != FolderKind::Product
    };
    let has_product = standings.iter().any(|it| !is_aside(it) && it.size() > 0);
    let has_source = standings.iter().any(|it| it.size() > 0);
    for standing in &mut standings {
        let dir = &workspaces[standing.index].root.dir;
        let has_work = || {
            project.census().get(dir).is_some_and(|tally| !tally.test_dirs.is_empty())
                || project.tasks_in(dir).iter().any(|task| task.origin == Origin::Manifest)
        };
        standing.purpose = match standing.size() {
            0 if has_source && (dir == path::ROOT || !is_aside(standing) && has_work()) => {
                Purpose::Tooling
            }
            0 if has_source || is_aside(standing) => Purpose::Support,
            _ if has_product && is_aside(standing) => Purpose::Support,
            _ => Purpose::Product,
        };
    }
    standings
}

fn sort(standings: &mut [Standing], workspaces: &[Workspace]) {
    let mut ecosystem_sizes: HashMap<&str, usize> = HashMap::new();
    for standing in standings.iter().filter(|it| it.purpose == Purpose::Product) {
        *ecosystem_sizes.entry(workspaces[standing.index].ecosystem()).or_default() +=
            standing.size();
    }
    standings.sort_by_cached_key(|standing| {
        let workspace = &workspaces[standing.index];
        let name = workspace.ecosystem();
        let order = ecosystems::ALL.iter().position(|it| it.info().name == name);
        let ecosystem_size = Reverse(ecosystem_sizes.get(name).copied().unwrap_or_default());
        let is_nested = workspace.root.dir != path::ROOT;
        (standing.purpose, ecosystem_size, order, is_nested, Reverse(standing.size()))
    });
}

/// Gives each source file to the nearest workspace that can build its language.
fn count_source(project: &Project) -> Vec<BTreeMap<&'static str, usize>> {
    let workspaces = project.workspaces();
    let mut counts = vec![BTreeMap::new(); workspaces.len()];
    let mut mentions: Vec<Option<usize>> = vec![None; workspaces.len()];
    for (dir, tally) in project.census().tallies() {
        for (&language, &count) in &tally.counts {
            let claimants = path::ancestors(dir).map(|dir| {
                let here = project.workspace_indices_at(dir).iter().copied();
                here.filter(|&index| workspaces[index].language_rank(language).is_some())
                    .collect::<Vec<_>>()
            });
            let owner = match claimants.into_iter().find(|it| !it.is_empty()).as_deref() {
                None => continue,
                Some(&[only]) => only,
                Some(rivals) => {
                    let mut in_ci = |index: usize| {
                        let info = workspaces[index].ecosystem.info();
                        let programs = [info.managers, info.programs].concat();
                        *mentions[index]
                            .get_or_insert_with(|| ci::mentions(project.files(), &programs))
                    };
                    rivals.iter().copied().min_by_key(|&index| Reverse(in_ci(index))).unwrap_or(0)
                }
            };
            // A workspace's examples and test apps don't say what it is written in.
            let below = path::strip(&workspaces[owner].root.dir, dir).unwrap_or(dir);
            if FolderKind::along(below) == FolderKind::Product {
                *counts[owner].entry(language).or_default() += count;
            }
        }
    }
    counts
}
