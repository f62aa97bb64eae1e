//! Whether the lock file agrees with the manifests. Yarn can tell only by installing.

use crate::checks::{Drift, Run, Work};
use crate::package::Package;
use crate::path;
use crate::scope::Scope;
use crate::tree::Node;

const NPM: Drift = Drift {
    ask: "npm ci --dry-run --ignore-scripts --offline",
    // Offline, npm cannot look up what the lock file lacks, and has no other need to look.
    says: &["in sync", "ENOTCACHED"],
    mend: "npm install --package-lock-only",
};
const PNPM: Drift = Drift {
    ask: "pnpm install --frozen-lockfile --lockfile-only --offline --ignore-scripts \
          --config.trust-lockfile=true",
    says: &[
        "OUTDATED_LOCKFILE",
        "LOCKFILE_CONFIG_MISMATCH",
        "LOCKFILE_MISSING_DEPENDENCY",
        "NO_IMPORTER",
    ],
    mend: "pnpm install --lockfile-only",
};
const BUN: Drift = Drift {
    ask: "bun install --frozen-lockfile --dry-run --ignore-scripts",
    says: &["lockfile had changes"],
    mend: "bun install --lockfile-only",
};

const TABLES: [&str; 4] =
    ["dependencies", "devDependencies", "optionalDependencies", "peerDependencies"];

pub(super) fn of(scope: Scope<'_>) -> Vec<Work> {
    let manager = &scope.package.manager;
    let Some(lock_file) = &manager.lock_file else { return Vec::new() };
    // pnpm saves its lock file again, and older npm empties node_modules even in a dry run.
    let on_copy = |drift: &Drift| {
        Work::Run(Run { copies: inputs(scope, lock_file), ..drift.run(scope.dir()) }.into())
    };
    match manager.name {
        "npm" => vec![match stale_entry(scope, lock_file) {
            Some(reason) => Work::Found { reason, remedy: NPM.remedy(scope.dir()) },
            None => on_copy(&NPM),
        }],
        "pnpm" => vec![on_copy(&PNPM)],
        "bun" => BUN.if_locked(scope),
        _ => Vec::new(),
    }
}

/// The files from which a manager works out what the lock file should hold.
fn inputs(scope: Scope<'_>, lock_file: &str) -> Vec<String> {
    let (files, root) = (scope.files(), scope.package);
    let settings = [".npmrc", "pnpm-workspace.yaml", ".pnpmfile.cjs", ".pnpmfile.mjs"];
    let blocks =
        [files.yaml(&root.file(settings[1])), &files.json(&root.file("package.json"))["pnpm"]];
    let patches = blocks.into_iter().flat_map(|block| block["patchedDependencies"].entries());
    let patches = patches.filter_map(|(_, file)| path::resolve(&root.dir, file.text()?));
    // A dependency by path is a folder with a manifest, or an archive.
    let local = scope.packages().flat_map(|it| &it.dependencies).filter_map(|it| it.dir.clone());
    let local = local.flat_map(|it| [path::join(&it, "package.json"), it]);
    let manifests = scope.packages().map(|package| package.file("package.json"));
    let all = manifests.chain(settings.map(|name| root.file(name))).chain(patches).chain(local);
    all.chain([lock_file.to_owned()]).filter(|file| files.is_file(file)).collect()
}

/// `npm ci` accepts a lock file that still has a dependency or a range that the manifest dropped.
fn stale_entry(scope: Scope<'_>, lock_file: &str) -> Option<String> {
    let locked = &scope.files().json(lock_file)["packages"];
    let stale_in = |package: &Package| {
        let manifest = scope.files().json(&package.manifest).present()?;
        let key =
            if package.dir == scope.dir() { "" } else { path::strip(scope.dir(), &package.dir)? };
        let mut entries = TABLES.iter().flat_map(|table| locked[key][table].entries());
        let (name, range) = entries.find(|(name, range)| !declares(manifest, name, range))?;
        let (range, file) = (range.text()?, &package.manifest);
        Some(format!("{lock_file} has {name}@{range}, which {file} does not"))
    };
    scope.packages().find_map(stale_in)
}

/// npm respells paths, addresses and the empty range, so those count by their name alone.
fn declares(manifest: &Node, name: &str, locked: &Node) -> bool {
    let mut ranges = TABLES.iter().filter_map(|table| manifest[table][name].text());
    ranges.any(|it| Some(it) == locked.text() || it.is_empty() || it.contains([':', '/']))
}
