//! The report's `packages`, and the graph between them.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

use super::{Commands, PackageReport, Requirement};
use crate::options::Options;
use crate::package::{Class, Package, Workspace};
use crate::path;
use crate::project::Project;
use crate::role::Role;
use crate::scope::Scope;

impl Project {
    /// `commands` are the whole project's, which a lone workspace's root would only find again.
    pub(super) fn package_reports(&self, commands: &Commands) -> Vec<PackageReport> {
        let is_lone = self.workspaces().len() == 1 && self.config().overrides.is_empty();
        let scopes = self.standings().flat_map(|(workspace, _)| {
            let whole = Scope::whole(self, workspace);
            self.dependency_graph(workspace).map(move |(package, depends_on)| {
                (if package.dir == whole.dir() { whole } else { whole.only(package) }, depends_on)
            })
        });
        self.threads().map(&Vec::from_iter(scopes), |(scope, depends_on)| {
            let known = Some(commands).filter(|_| is_lone && scope.dir() == path::ROOT);
            package_report(*scope, depends_on, known)
        })
    }

    /// Each package of a workspace, with the folders of the project's packages that it depends on.
    pub fn dependency_graph<'a>(
        &'a self,
        workspace: &'a Workspace,
    ) -> impl Iterator<Item = (&'a Package, BTreeSet<&'a str>)> {
        let key = |name: &str| workspace.ecosystem.comparable_name(name);
        let by_name: HashMap<String, &str> =
            workspace.packages().map(|it| (key(&it.name), it.dir.as_str())).collect();
        workspace.packages().map(move |package| {
            let dirs = package.dependencies.iter().filter_map(|dependency| {
                let by_path = dependency
                    .dir
                    .as_deref()
                    .filter(|dir| self.workspaces_at(dir).next().is_some());
                let links = |_: &&str| {
                    workspace.ecosystem.links_by_name(self.files(), &workspace.root, dependency)
                };
                by_path.or_else(|| by_name.get(&dependency.name).copied().filter(links))
            });
            (package, dirs.filter(|dir| *dir != package.dir).collect())
        })
    }
}

fn package_report(
    scope: Scope<'_>,
    depends_on: &BTreeSet<&str>,
    known: Option<&Commands>,
) -> PackageReport {
    let Scope { project, workspace, package, .. } = scope;
    let tally = project.census().get(&package.dir);
    let source_dirs = tally.into_iter().flat_map(|it| &it.source_dirs);
    let source_dirs =
        source_dirs.filter(|(_, language)| workspace.language_rank(language).is_some());
    let rankings = Role::ALL.into_iter().map(|role| (role, scope.rank(role)));
    let mut commands = known.cloned().unwrap_or_else(|| project.commands(rankings));
    commands.retain(|_, list| !list.is_empty());
    PackageReport {
        name: package.name.clone(),
        path: package.dir.clone(),
        manifest: package.manifest.clone(),
        version: package.version.clone(),
        ecosystem: workspace.ecosystem().to_owned(),
        language: project.language_of(workspace, package).to_owned(),
        manager: package.manager.name.to_owned(),
        manager_evidence: package.manager.evidence.clone(),
        dependencies: dependencies(package, project.options()),
        depends_on: depends_on.iter().map(|&dir| dir.to_owned()).collect(),
        source_dirs: source_dirs
            .map(|(dir, _)| dir.clone())
            .collect::<BTreeSet<_>>()
            .into_iter()
            .collect(),
        test_dirs: tally.into_iter().flat_map(|it| &it.test_dirs).cloned().collect(),
        commands,
    }
}

fn dependencies(package: &Package, options: &Options) -> BTreeMap<Class, Vec<Requirement>> {
    let classes = [Class::Production, Class::Development, Class::Peer, Class::Optional];
    let mut by_class: BTreeMap<_, _> =
        classes.into_iter().map(|class| (class, Vec::new())).collect();
    let mut seen = HashSet::new();
    let wanted = package
        .dependencies
        .iter()
        .filter(|it| options.dev_dependencies || it.class != Class::Development);
    for it in wanted.filter(|it| seen.insert((it.class, &it.name))) {
        let requirement = Requirement { name: it.name.clone(), version: it.version.clone() };
        by_class.entry(it.class).or_default().push(requirement);
    }
    by_class
}
