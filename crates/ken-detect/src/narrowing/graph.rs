//! Which packages depend on which, across all of a project's workspaces.

use std::borrow::Cow;
use std::collections::{HashMap, VecDeque};

use crate::path;
use crate::project::Project;
use crate::scope::Scope;

pub(super) struct Graph<'a> {
    /// Every package, alone.
    pub packages: Vec<Scope<'a>>,
    /// For each folder or file, the places in `packages` of those that depend on what it holds. The folder
    /// need not be a package any more, or one that the project lists.
    dependents: HashMap<Cow<'a, str>, Vec<usize>>,
}

impl<'a> Graph<'a> {
    pub(super) fn of(project: &'a Project) -> Self {
        let mut graph = Self { packages: Vec::new(), dependents: HashMap::new() };
        for workspace in project.workspaces() {
            let whole = Scope::whole(project, workspace);
            for (package, mut dirs) in project.dependency_graph(workspace) {
                dirs.extend(package.dependencies.iter().filter_map(|it| it.dir.as_deref()));
                dirs.extend(workspace.ecosystem.unlisted_dependencies(whole.only(package)));
                dirs.extend(nested_builds(whole.only(package)));
                let files = workspace.ecosystem.embedded_files(whole.only(package));
                let paths = dirs.into_iter().map(Cow::from).chain(files.into_iter().map(Cow::from));
                for path in paths.filter(|path| *path != package.dir) {
                    graph.dependents.entry(path).or_default().push(graph.packages.len());
                }
                graph.packages.push(whole.only(package));
            }
        }
        graph
    }

    pub(super) fn dependents(&self, dir: &str) -> &[usize] {
        self.dependents.get(dir).map_or(&[], Vec::as_slice)
    }

    /// Every package's place, after those of all that it depends on. Cycles come last.
    pub(super) fn build_order(&self) -> Vec<usize> {
        let mut waiting_for = vec![0_usize; self.packages.len()];
        for &dependent in self.packages.iter().flat_map(|it| self.dependents(it.dir())) {
            waiting_for[dependent] += 1;
        }
        let all = || 0..self.packages.len();
        let mut ready: VecDeque<usize> = all().filter(|&it| waiting_for[it] == 0).collect();
        let mut order = Vec::new();
        while let Some(next) = ready.pop_front() {
            order.push(next);
            for &dependent in self.dependents(self.packages[next].dir()) {
                waiting_for[dependent] -= 1;
                ready.extend((waiting_for[dependent] == 0).then_some(dependent));
            }
        }
        order.extend(all().filter(|&it| waiting_for[it] > 0));
        order
    }
}

/// The packages whose manifests this one's names, as that of an extension module names the
/// native code that it is built from.
fn nested_builds(scope: Scope<'_>) -> impl Iterator<Item = &str> {
    let text = scope.files().text(&scope.package.manifest).unwrap_or_default();
    let paths = text.split(['"', '\'', ' ', '=']).filter(|word| word.contains('/'));
    paths.filter_map(move |written| {
        let file = path::resolve(scope.dir(), written)?;
        let packages = scope.project.packages_at(path::parent(&file));
        let is_other = |it: &Scope<'_>| it.workspace.ecosystem() != scope.workspace.ecosystem();
        packages.into_iter().find(|it| it.package.manifest == file && is_other(it)).map(Scope::dir)
    })
}
