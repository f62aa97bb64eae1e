//! The rows in which an ecosystem describes the folders that its tools write.

use super::{Candidate, Kind, Proof};
use crate::evidence::Evidence;
use crate::files::Files;
use crate::scope::Scope;
use crate::{glob, path};

/// Folders of one kind, and what would prove that a tool wrote them.
pub(crate) struct Artefact {
    /// Paths from a package's folder, which may hold `*`. A bare `*` needs a marker.
    names: &'static [&'static str],
    kind: Kind,
    /// Files that only the tool puts there. Each may start or end with `*`.
    markers: &'static [&'static str],
    /// The managers and dependencies that write there by default.
    writers: &'static [&'static str],
    /// Whether the name is the ecosystem's own, so that no one else would write there.
    is_reserved: bool,
    pub(super) is_anywhere: bool,
}

impl Artefact {
    pub(crate) const fn output(names: &'static [&'static str]) -> Self {
        Self {
            names,
            kind: Kind::Output,
            markers: &[],
            writers: &[],
            is_reserved: false,
            is_anywhere: false,
        }
    }

    pub(crate) const fn dependencies(names: &'static [&'static str]) -> Self {
        Self { kind: Kind::Dependencies, ..Self::output(names) }
    }

    pub(crate) const fn marked_by(self, markers: &'static [&'static str]) -> Self {
        Self { markers, ..self }
    }

    pub(crate) const fn written_by(self, writers: &'static [&'static str]) -> Self {
        Self { writers, ..self }
    }

    pub(crate) const fn reserved(self) -> Self {
        Self { is_reserved: true, ..self }
    }

    /// Looked for in every source folder, not only beside the manifest.
    pub(crate) const fn anywhere(self) -> Self {
        Self { is_anywhere: true, ..self }
    }

    pub(super) fn find(&self, scope: Scope<'_>, dir: &str) -> Vec<Candidate> {
        let mut found = Vec::new();
        for &name in self.names {
            for path in folders(scope.files(), dir, name) {
                let (proof, evidence) = self.proof(scope, &path);
                // A build or an environment that was made inside a source folder marks it too.
                let is_source =
                    || scope.workspace.ecosystem.info().marks(scope.files().folder(&path));
                if path::name(name) != "*" || proof == Proof::Marker && !is_source() {
                    found.push(Candidate { path, kind: self.kind, proof, evidence });
                }
            }
        }
        found
    }

    fn proof(&self, scope: Scope<'_>, folder: &str) -> (Proof, Evidence) {
        if let Some(marker) = self.markers.iter().find_map(|it| scope.files().find(folder, &[it])) {
            let reason = format!("it holds {}", path::name(&marker));
            return (Proof::Marker, Evidence::of(marker, reason));
        }
        let manager = &scope.package.manager;
        let writer = self.writers.iter().find_map(|&name| {
            let as_manager = || (manager.name == name).then(|| manager.evidence.clone());
            let evidence =
                scope.package.dependency(name).map(|it| it.evidence()).or_else(as_manager)?;
            Some(evidence.because(format!("{name} writes it")))
        });
        let reserved = || scope.manifest(format!("{} tools write it", scope.workspace.ecosystem()));
        match writer.or_else(|| self.is_reserved.then(reserved)) {
            Some(evidence) => (Proof::Convention, evidence),
            None => {
                (Proof::Name, Evidence::of(folder, "no tool of the project is known to write it"))
            }
        }
    }
}

/// The real folders that `pattern` names from `dir`. A `*` stands for part of one name.
pub(super) fn folders(files: &Files, dir: &str, pattern: &str) -> Vec<String> {
    path::segments(pattern).fold(vec![dir.to_owned()], |dirs, part| {
        let matches =
            |name: &&str| *name == part || part.contains('*') && glob::matches(part, name);
        let below =
            |dir| files.folder(dir).folders().filter(matches).map(move |it| path::join(dir, it));
        dirs.iter().map(String::as_str).flat_map(below).collect()
    })
}
