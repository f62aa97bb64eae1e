//! Technologies that a file or a manifest's section of their own shows.

use std::collections::BTreeMap;

use super::table::{FILE_PREFIXES, FILE_SUFFIXES, FILES, FOLDERS, SECTIONS, Signal};
use super::{Owner, Sighting, Source, images, providers};
use crate::evidence::Evidence;
use crate::files::Files;
use crate::layout::{FolderKind, Walk};
use crate::project::Project;
use crate::{ci, path};

/// Top folders that hold no package, but say how the project is deployed or described.
#[rustfmt::skip]
const OPERATIONS: &[&str] = &[
    "ansible", "chart", "charts", "compose", "containers", "deploy", "deployment", "deployments",
    "devops", "doc", "docker", "dockerfiles", "docs", "helm", "iac", "infra", "infrastructure",
    "k8s", "kubernetes", "ops", "proto", "protos", "provisioning", "terraform", "tf",
];

/// `owners` holds the root and each package's folder, with the packages there.
pub(super) fn sightings<'a>(
    project: &'a Project,
    owners: &BTreeMap<&str, Vec<Owner<'a>>>,
) -> Vec<Sighting<'a>> {
    let mut reader = Reader { files: project.files(), sightings: Vec::new() };
    for (dir, here) in owners {
        here.iter().for_each(|&owner| reader.sections(owner));
        reader.folder(dir, "", here);
        for name in project.files().folder(dir).folders() {
            let rows = FOLDERS.within(name).0.chunk_by(|a, b| a.key() == b.key());
            rows.for_each(|rows| reader.subfolder(dir, rows, here));
        }
    }
    // Discovery has listed these folders already.
    let has_packages = !project.workspaces().is_empty();
    let enter = |dir: &str| {
        let is_wanted = match path::segments(dir).next().unwrap_or(dir) {
            "doc" | "docs" => path::parent(dir) == path::ROOT,
            top => !has_packages || OPERATIONS.contains(&top),
        };
        is_wanted && FolderKind::may_hold_project(dir)
    };
    let walk = Walk::new(project.files(), path::ROOT, enter).max_depth(project.options().depth);
    for visit in walk.filter(|visit| !owners.contains_key(visit.dir.as_str())) {
        reader.folder(&visit.dir, "", &[]);
    }
    reader.sightings
}

struct Reader<'a> {
    files: &'a Files,
    sightings: Vec<Sighting<'a>>,
}

impl<'a> Reader<'a> {
    fn sections(&mut self, owner @ (workspace, package): Owner<'a>) {
        let sections = SECTIONS.within(workspace.ecosystem()).0;
        let manifests = package.other_manifests.iter().chain([&package.manifest]);
        for file in manifests.filter(|_| !sections.is_empty()) {
            let tree = match path::extension(file) {
                Some("json") => self.files.json(file),
                Some("toml") => self.files.toml(file),
                _ => continue,
            };
            for signal in sections {
                let Some(node) = tree.at(signal.key()).present() else { continue };
                let evidence = Evidence::at(file, node.line, format!("sets {}", signal.key()));
                self.sightings
                    .push(Sighting::of(signal, Source::Settings, evidence).owned_by(owner));
            }
        }
    }

    /// `rows` are all those that name one folder below `dir`.
    fn subfolder(&mut self, dir: &str, rows: &[Signal], here: &[Owner<'a>]) {
        let (top, below) = (rows[0].scope(), rows[0].key());
        // Nothing else lists every member's tests, so that is left to the ecosystems that need it.
        if dir == path::ROOT
            || FolderKind::of(top) != FolderKind::Tests
            || rows.iter().any(|row| owner_of(row, here).is_some())
        {
            self.folder(&path::join(dir, below), below, here);
        }
    }

    /// Matches the files of `dir` against the rows for the folder `scope`.
    fn folder(&mut self, dir: &str, scope: &str, here: &[Owner<'a>]) {
        let [exact, prefixes, suffixes] =
            [FILES, FILE_PREFIXES, FILE_SUFFIXES].map(|table| table.within(scope));
        let mut seen = Vec::new();
        for name in self.files.folder(dir).files() {
            let by_suffix =
                || name.match_indices('.').find_map(|(at, _)| suffixes.get(&name[at..]));
            let signal =
                exact.get(name).or_else(|| prefixes.prefixes_of(name).next()).or_else(by_suffix);
            let Some(signal) = signal.filter(|it| !is_stale_lock(it, here)) else { continue };
            let (entry, file) = (signal.entry(), path::join(dir, name));
            let is_new = !seen.contains(&entry.name());
            let reader = contents_reader(signal, name);
            if !is_new && reader.is_none() || self.files.is_ignored(&file) {
                continue;
            }
            if is_new {
                seen.push(entry.name());
                let evidence = Evidence::of(&file, format!("is a file of {}", entry.name()));
                let sighting = Sighting::of(signal, Source::Settings, evidence);
                self.sightings.push(Sighting { owner: owner_of(signal, here), ..sighting });
            }
            self.sightings.extend(reader.into_iter().flat_map(|read| read(self.files, &file)));
        }
    }
}

type ContentsReader = for<'a> fn(&'a Files, &str) -> Vec<Sighting<'a>>;

/// What finds the further technologies that a file names, for the kinds of file that name any.
fn contents_reader(signal: &Signal, name: &str) -> Option<ContentsReader> {
    let entry = signal.entry();
    let runs_images = entry.category() == "ci" || entry.name() == "docker-compose";
    match path::extension(name) {
        Some("tf" | "tofu") => Some(providers::in_terraform),
        _ if runs_images && ci::is_written_yaml(name) => Some(images::in_yaml),
        Some("dockerignore") => None,
        _ if name.contains("ockerfile") || name == "Containerfile" => Some(images::in_dockerfile),
        _ => None,
    }
}

fn owner_of<'a>(signal: &Signal, here: &[Owner<'a>]) -> Option<Owner<'a>> {
    here.iter().copied().find(|(workspace, _)| workspace.ecosystem() == signal.ecosystem())
}

/// Whether the signal is the lock file of a manager that lost to another.
fn is_stale_lock(signal: &Signal, here: &[Owner<'_>]) -> bool {
    let name = signal.entry().name();
    owner_of(signal, here).is_some_and(|(workspace, package)| {
        signal.key().contains("lock")
            && package.manager.name != name
            && workspace.ecosystem.info().managers.contains(&name)
    })
}
