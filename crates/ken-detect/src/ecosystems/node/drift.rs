//! Whether the lock file agrees with the manifests. Yarn can tell only by installing.

use std::collections::{BTreeMap, HashMap};

use crate::checks::{Drift, Run, Work};
use crate::path;
use crate::scope::Scope;
use crate::tree::Node;

const NPM: Drift = Drift {
    ask: "npm ci --dry-run --ignore-scripts --offline",
    says: &["in sync"],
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
    let (drift, packages) = match manager.name {
        "npm" => (&NPM, Some(&scope.files().json(lock_file)["packages"])),
        "bun" if lock_file.ends_with(".lockb") => (&BUN, None),
        "bun" => (&BUN, Some(&scope.files().jsonc(lock_file)["workspaces"])),
        "pnpm" => (&PNPM, None),
        _ => return Vec::new(),
    };
    if let Some(difference) = packages.and_then(|locked| difference(scope, locked)) {
        let reason = format!("{lock_file} {difference}");
        return vec![Work::Found { reason, remedy: drift.remedy(scope.dir()) }];
    }
    // pnpm saves its lock file again, and a dry run of npm is safe only in some versions.
    let copies = if manager.name == "bun" { Vec::new() } else { inputs(scope, lock_file) };
    vec![Work::Run(Run { copies, ..drift.run(scope.dir()) }.into())]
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

/// npm and bun both accept a lock file with a range that the manifest has since widened, and npm
/// one with a dependency that it has dropped. Their lock files repeat each manifest's tables.
fn difference(scope: Scope<'_>, locked: &Node) -> Option<String> {
    let by_folder: HashMap<&str, &Node> = locked.entries().collect();
    scope.packages().find_map(|package| {
        let is_root = package.dir == scope.dir();
        let folder = if is_root { "" } else { path::strip(scope.dir(), &package.dir)? };
        let locked = ranges(by_folder.get(folder)?);
        let declared = ranges(scope.files().json(&package.manifest).present()?);
        let file = &package.manifest;
        if let Some(name) = declared.keys().find(|&name| !locked.contains_key(name)) {
            return Some(format!("lacks {name}, which {file} has"));
        }
        // The managers respell paths, addresses and the empty range.
        let agrees = |declared: &str, locked: &str| {
            declared == locked || declared.is_empty() || declared.contains([':', '/'])
        };
        let (name, stale) = locked.iter().find(|&(name, locked)| {
            !declared.get(name).is_some_and(|all| all.iter().any(|it| agrees(it, locked[0])))
        })?;
        Some(format!("has {name}@{}, which {file} does not", stale[0]))
    })
}

/// Each dependency with its ranges. It may stand in several tables.
fn ranges(manifest: &Node) -> BTreeMap<&str, Vec<&str>> {
    let mut ranges: BTreeMap<&str, Vec<&str>> = BTreeMap::new();
    for (name, range) in TABLES.iter().flat_map(|table| manifest[table].entries()) {
        ranges.entry(name).or_default().push(range.text().unwrap_or_default());
    }
    ranges
}
