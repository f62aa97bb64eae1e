//! Puts the report together.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, HashSet};

use jiff::Timestamp;

use super::{Commands, Member, Monorepo, Report, RoleCommand, SCHEMA_VERSION, technologies};
use crate::catalogue::{Sightings, Summary};
use crate::drift::Facts;
use crate::layout::Purpose;
use crate::options::Options;
use crate::package::Workspace;
use crate::path;
use crate::profile::Selection;
use crate::project::Project;
use crate::ranking::{Choice, Ranking};
use crate::role::Role;

impl Project {
    /// Everything that can be told about the project.
    pub fn report(&self) -> Report {
        self.report_with_facts().0
    }

    /// The report, and the facts behind its fingerprint.
    pub(crate) fn report_with_facts(&self) -> (Report, Facts) {
        let (commands, sightings) = self.reading_ahead(
            || _ = self.census(),
            || {
                // What needs neither the CI files nor the census comes first.
                self.workspaces();
                self.tasks_in(path::ROOT).iter().for_each(|task| _ = self.behaviour(task));
                let rankings = Role::ALL.map(|role| (role, self.rank(path::ROOT, role)));
                (self.commands(rankings), Sightings::of(self))
            },
        );
        let mut report = self.report_of(commands, sightings.summary(self.options()));
        let whole = self
            .options()
            .leaves_out_technologies()
            .then(|| sightings.summary(&Options::default()));
        let technologies = whole.as_ref().map_or(&report.technologies, |it| &it.technologies);
        let facts = Facts::of(self, &report, technologies);
        report.fingerprint = facts.fingerprint();
        (report, facts)
    }

    fn report_of(&self, commands: Commands, Summary { technologies, stack }: Summary) -> Report {
        let members = self.members_workspace().map(members).unwrap_or_default();
        let profile = self.profile();
        let primary = self.primary();
        let packages = self.workspaces().iter().flat_map(Workspace::packages);
        let manifests = packages.flat_map(|it| it.other_manifests.iter().chain([&it.manifest]));
        Report {
            schema_version: SCHEMA_VERSION,
            project_root: self.root().to_string_lossy().into_owned(),
            scanned_at: now(),
            name: self.name(),
            languages: self.languages(),
            ecosystems: distinct(self.standings().map(|(workspace, _)| workspace.ecosystem())),
            primary: primary.map(|it| it.ecosystem().to_owned()),
            package_manager: primary
                .map(|it| it.root.manager.name)
                .filter(|it| !it.is_empty())
                .map(str::to_owned),
            monorepo: self.monorepo(),
            domains: self.domains(&members),
            members,
            frameworks: technologies::frameworks(&technologies),
            test_frameworks: technologies::test_frameworks(&technologies),
            build_tools: technologies::names(
                &technologies,
                &["build", "build-native", "container"],
            ),
            databases: technologies::names(&technologies, &["datastore"]),
            cloud_providers: technologies::names(&technologies, &["cloud"]),
            ci_cd: technologies::names(&technologies, &["ci"]),
            technologies,
            stack,
            fingerprint: String::new(),
            packages: self.package_reports(&commands),
            manifests_found: manifests.cloned().collect::<BTreeSet<_>>().into_iter().collect(),
            notes: self.notes(&commands, &profile),
            profile: profile.profile,
            commands,
            // Last, since everything above may add to them.
            warnings: self.warnings(),
        }
    }

    /// The largest workspace of the primary ecosystem.
    pub fn primary(&self) -> Option<&Workspace> {
        self.standings().next().map(|(workspace, _)| workspace)
    }

    /// The primary ecosystem's workspace that has members.
    fn members_workspace(&self) -> Option<&Workspace> {
        let ecosystem = self.primary()?.ecosystem();
        self.products().find(|it| it.ecosystem() == ecosystem && !it.members.is_empty())
    }

    pub(super) fn products(&self) -> impl Iterator<Item = &Workspace> {
        self.standings()
            .filter(|(_, it)| it.purpose == Purpose::Product)
            .map(|(workspace, _)| workspace)
    }

    fn languages(&self) -> Vec<String> {
        let main = self.primary().map(|it| self.language_of(it, &it.root));
        let mut counts: BTreeMap<&str, usize> = BTreeMap::new();
        for (_, standing) in self.standings().filter(|(_, it)| it.purpose == Purpose::Product) {
            standing
                .languages
                .iter()
                .for_each(|&(name, count)| *counts.entry(name).or_default() += count);
        }
        // Without any manifest, the source still has its languages.
        if let Some(tally) = self.census().get(path::ROOT).filter(|_| main.is_none()) {
            counts.extend(&tally.counts);
        }
        let mut by_size: Vec<_> = counts.into_iter().collect();
        by_size.sort_by_key(|&(_, count)| Reverse(count));
        distinct(main.into_iter().chain(by_size.into_iter().map(|(name, _)| name)))
    }

    fn monorepo(&self) -> Option<Monorepo> {
        let kinds_of = |it: &Workspace| it.ecosystem.monorepo_kinds(self.files(), &it.root);
        let declared: Vec<&Workspace> =
            self.products().filter(|it| !it.members.is_empty()).collect();
        // Loose scripts that no manager builds, and an application's assets, are no projects.
        let projects = self
            .products()
            .filter(|it| !it.root.manager.name.is_empty() && path::name(&it.root.dir) != "assets");
        let folders: HashSet<&str> = projects.map(|it| it.root.dir.as_str()).collect();
        let at_root = declared.iter().filter(|it| it.root.dir == path::ROOT);
        let generic = (folders.len() > 1 && at_root.clone().next().is_none()).then_some("generic");
        let kinds = generic.into_iter().chain(at_root.chain(&declared).flat_map(|it| kinds_of(it)));
        let mut kinds = distinct(kinds).into_iter();
        Some(Monorepo { kind: kinds.next()?, nested: kinds.collect() })
    }

    pub(super) fn commands(&self, rankings: impl IntoIterator<Item = (Role, Ranking)>) -> Commands {
        let list =
            |ranking: Ranking| ranking.chosen.into_iter().map(|it| self.role_command(it)).collect();
        rankings.into_iter().map(|(role, ranking)| (role, list(ranking))).collect()
    }

    fn role_command(&self, choice: Choice) -> RoleCommand {
        let workspace = self
            .workspaces_at(&choice.package_dir)
            .find(|it| Some(it.ecosystem()) == choice.ecosystem);
        let owner = workspace.and_then(|it| Some((it, it.package_at(&choice.package_dir)?)));
        RoleCommand {
            run: choice.command.to_string(),
            cwd: choice.command.dir,
            language: choice
                .language
                .or_else(|| owner.map(|(it, package)| self.language_of(it, package).to_owned())),
            package: owner.map(|(_, package)| package.name.clone()),
            evidence: choice.evidence,
        }
    }

    fn notes(&self, commands: &Commands, profile: &Selection) -> Vec<String> {
        let mut notes: Vec<String> = self
            .standings()
            .map(|(workspace, standing)| {
                let (ecosystem, root) = (workspace.ecosystem(), &workspace.root);
                let part = match standing.purpose {
                    Purpose::Product => format!("source files: {}", standing.size()),
                    Purpose::Tooling => "tooling only".to_owned(),
                    Purpose::Support => "not part of the product".to_owned(),
                };
                format!("{ecosystem} in {} ({part}), since {}", root.dir, root.manager.evidence)
            })
            .collect();
        if notes.is_empty() {
            notes.push("no markers of any ecosystem found".to_owned());
        }
        notes.push(format!("profile: {}", profile.summary()));
        for (role, command) in
            commands.iter().flat_map(|(role, all)| all.iter().map(move |it| (role, it)))
        {
            notes.extend(
                command
                    .evidence
                    .first()
                    .map(|why| format!("{role}: `{}`, since {why}", command.run)),
            );
        }
        notes
    }
}

pub(crate) fn members(workspace: &Workspace) -> Vec<Member> {
    workspace
        .members
        .iter()
        .map(|it| Member { name: it.name.clone(), path: it.dir.clone() })
        .collect()
}

fn distinct<'a>(names: impl Iterator<Item = &'a str>) -> Vec<String> {
    let mut seen = HashSet::new();
    names.filter(|name| seen.insert(*name)).map(str::to_owned).collect()
}

/// The time as a report writes it: `SOURCE_DATE_EPOCH`, or else the clock's.
pub fn now() -> String {
    let pinned = std::env::var("SOURCE_DATE_EPOCH").ok().and_then(|it| it.parse().ok());
    let time = pinned.and_then(|seconds| Timestamp::from_second(seconds).ok());
    format!("{:.0}", time.unwrap_or_else(Timestamp::now))
}
