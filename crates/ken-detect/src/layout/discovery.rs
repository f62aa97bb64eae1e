//! Finds the workspaces: those at the root, their members, and what nothing declares.

use std::collections::HashSet;

use super::{FolderKind, Walk};
use crate::ecosystems::{self, Ecosystem};
use crate::files::Files;
use crate::package::{Package, Workspace};
use crate::path;

/// The packages in one folder, as workspaces whose members are not resolved yet.
pub(crate) fn open_folder(files: &Files, dir: &str) -> Vec<Workspace> {
    open_unless(files, dir, |_| false)
}

fn open_unless(files: &Files, dir: &str, taken: impl Fn(&dyn Ecosystem) -> bool) -> Vec<Workspace> {
    let folder = files.folder(dir);
    let marked = ecosystems::ALL.iter().filter(|it| it.info().marks(folder) && !taken(**it));
    let opened = marked.filter_map(|&ecosystem| {
        Some(Workspace { root: ecosystem.open(files, dir)?, members: Vec::new(), ecosystem })
    });
    opened.collect()
}

/// Every workspace, shallowest first, given those of the root folder.
pub(crate) fn discover(files: &Files, at_root: Vec<Workspace>, depth: usize) -> Vec<Workspace> {
    let mut found = Found::default();
    found.add_all(files, at_root);
    for visit in Walk::new(files, path::ROOT, FolderKind::may_hold_project).max_depth(depth).skip(1)
    {
        if path::ancestors(&visit.dir).any(|dir| found.platform_folders.contains(dir)) {
            continue;
        }
        let taken = |ecosystem: &dyn Ecosystem| {
            let mut manifests =
                ecosystem.info().manifests.iter().filter_map(|it| visit.folder.find(it));
            found.takes(ecosystem, &visit.dir)
                || manifests.all(|name| visit.rules.ignore(&path::join(&visit.dir, name), false))
        };
        let opened = open_unless(files, &visit.dir, taken);
        found.add_all(files, opened);
    }
    found.workspaces
}

#[derive(Default)]
struct Found {
    workspaces: Vec<Workspace>,
    /// The ecosystem and folder of each package so far.
    packages: HashSet<(&'static str, String)>,
    platform_folders: HashSet<String>,
}

impl Found {
    fn takes(&self, ecosystem: &dyn Ecosystem, dir: &str) -> bool {
        let info = ecosystem.info();
        let reach = if info.absorbs_nested { usize::MAX } else { 1 };
        let mut dirs = path::ancestors(dir).take(reach);
        dirs.any(|dir| self.packages.contains(&(info.name, dir.to_owned())))
    }

    fn add_all(&mut self, files: &Files, workspaces: Vec<Workspace>) {
        for mut workspace in workspaces {
            workspace.members = members(files, &workspace);
            let ecosystem = workspace.ecosystem();
            // A member beside its workspace's folder may have been met first, as a project alone.
            let is_member = |dir: &str| workspace.package_at(dir).is_some();
            let known = |member: &Package| self.packages.contains(&(ecosystem, member.dir.clone()));
            if workspace.members.iter().any(known) {
                self.workspaces
                    .retain(|it| it.ecosystem() != ecosystem || !is_member(&it.root.dir));
            }
            for package in workspace.packages() {
                self.packages.insert((ecosystem, package.dir.clone()));
                let folders = workspace.ecosystem.platform_folders(package);
                self.platform_folders.extend(folders.iter().map(|name| package.file(name)));
            }
            self.workspaces.push(workspace);
        }
    }
}

fn members(files: &Files, workspace: &Workspace) -> Vec<Package> {
    let mut members = workspace.ecosystem.members(files, &workspace.root);
    members.retain(|member| member.dir != workspace.root.dir && !files.is_excluded(&member.dir));
    members.sort_by(|a, b| a.dir.cmp(&b.dir));
    members.dedup_by(|a, b| a.dir == b.dir);
    members
}
