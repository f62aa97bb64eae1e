//! Which package manager a project uses, and how each one spells its commands.

use super::INFO;
use crate::analysis::ToolUse;
use crate::command::{Command, Separator};
use crate::evidence::Evidence;
use crate::files::Files;
use crate::package::{Manager, Package};
use crate::scope::Scope;
use crate::tree::Node;
use crate::{ci, path};

/// In the order in which they decide.
const LOCK_FILES: [(&str, &str); 6] = [
    ("bun.lock", "bun"),
    ("bun.lockb", "bun"),
    ("pnpm-lock.yaml", "pnpm"),
    ("yarn.lock", "yarn"),
    ("package-lock.json", "npm"),
    ("npm-shrinkwrap.json", "npm"),
];

const CONFIG_FILES: [(&str, &str); 3] =
    [("pnpm-workspace.yaml", "pnpm"), (".yarnrc.yml", "yarn"), ("bunfig.toml", "bun")];

pub(super) fn detect(files: &Files, manifest: &str) -> Manager {
    let dir = path::parent(manifest);
    let present =
        |&(name, manager): &(&str, &'static str)| Some((files.find(dir, &[name])?, manager));
    let locks: Vec<(String, &'static str)> = LOCK_FILES.iter().filter_map(present).collect();
    let by_file = |(file, name): (String, &'static str), kind: &str| {
        Manager::new(name, Evidence::of(file, format!("is {name}'s {kind}")))
    };
    let mut manager = declared(files.json(manifest), manifest)
        .or_else(|| locks.first().cloned().map(|lock| by_file(lock, "lock file")))
        .or_else(|| CONFIG_FILES.iter().find_map(present).map(|it| by_file(it, "configuration")))
        .or_else(|| ci::most_used(files, INFO.managers).map(|(name, it)| Manager::new(name, it)))
        .or_else(|| hinted(files.json(manifest), manifest))
        .unwrap_or_else(|| {
            Manager::new("npm", Evidence::of(manifest, "names no other manager than npm"))
        });

    for (file, name) in locks {
        if name != manager.name {
            let reason = format!(
                "is {name}'s, but {} decides for {}",
                manager.evidence.place(),
                manager.name
            );
            files.warn(Evidence::of(file, reason));
        } else if manager.lock_file.is_none() && !files.is_ignored(&file) {
            manager.lock_file = Some(file);
        }
    }
    if manager.name == "yarn" && manager.major.is_none() {
        let lock = || files.head(&path::join(dir, "yarn.lock"), 512).unwrap_or_default();
        let is_modern = files.folder(dir).has_file(".yarnrc.yml") || lock().contains("__metadata:");
        manager.major = Some(if is_modern { 2 } else { 1 });
    }
    manager
}

/// Whether a field or a file in `dir` shows that one of Node's managers is in use.
pub(in crate::ecosystems) fn names_a_manager(files: &Files, dir: &str) -> bool {
    let manifest = path::join(dir, "package.json");
    LOCK_FILES.iter().chain(&CONFIG_FILES).any(|(name, _)| files.folder(dir).has_file(name))
        || declared(files.json(&manifest), &manifest).is_some()
}

fn declared(manifest: &Node, file: &str) -> Option<Manager> {
    let field = &manifest["packageManager"];
    let from_field =
        field.text().map(|it| it.split_once('@').unwrap_or((it, ""))).map(|it| (it, field));
    let engines = manifest.at("devEngines.packageManager").items().iter();
    let from_engines = engines
        .filter_map(|it| Some(((it["name"].text()?, it["version"].text().unwrap_or("")), it)));
    from_field.into_iter().chain(from_engines).find_map(|((name, version), node)| {
        let name = INFO.managers.iter().find(|known| **known == name.trim_start_matches('^'))?;
        let evidence = Evidence::at(file, node.line, format!("declares {name}"));
        Some(versioned(Manager::new(name, evidence), version))
    })
}

/// The manager that the manifest pins for Volta, insists on with `only-allow`, or wants a version of.
fn hinted(manifest: &Node, file: &str) -> Option<Manager> {
    let guard = manifest.at("scripts.preinstall");
    ["pnpm", "yarn", "bun"].into_iter().find_map(|name| {
        let wanted =
            |node: &&Node| node.text().is_some_and(|it| version_numbers(it).next().is_some());
        let pinned =
            [&manifest["volta"][name], &manifest["engines"][name]].into_iter().find(wanted);
        let insists = guard.text().is_some_and(|it| it.contains(&format!("only-allow {name}")));
        // An engine is often only one of several that a library supports.
        let is_one_of_several = name == "bun" || wanted(&&manifest["engines"]["npm"]);
        let node = insists.then_some(guard).or(pinned.filter(|_| !is_one_of_several))?;
        let manager = Manager::new(name, Evidence::at(file, node.line, format!("asks for {name}")));
        Some(versioned(manager, pinned.and_then(Node::text).unwrap_or_default()))
    })
}

fn versioned(manager: Manager, written: &str) -> Manager {
    // A checksum may follow the version, and an address may stand in its place.
    let version = written.split('+').next().filter(|it| !it.is_empty() && !it.contains([':', '/']));
    Manager {
        major: version_numbers(written).next(),
        version: version.map(str::to_owned),
        ..manager
    }
}

/// The numbers of a version or of a range's first version: 5 and 6 for `^5.6`.
pub(super) fn version_numbers(version: &str) -> impl Iterator<Item = u64> {
    let digits = version.trim_start_matches(|it: char| !it.is_ascii_digit());
    digits.split(|it: char| !it.is_ascii_digit()).map_while(|number| number.parse().ok())
}

pub(super) fn is_yarn_classic(manager: &Manager) -> bool {
    manager.name == "yarn" && manager.major == Some(1)
}

/// `run`, from the package's own folder, is the one form in which every manager reaches every
/// script name and keeps the terminal and the exit status.
pub(super) fn run_script(package: &Package, name: &str) -> Command {
    let command = Command::new(&package.dir, [package.manager.name, "run", name]);
    match package.manager.name {
        "npm" => command.separated(Separator::Always),
        "bun" => command.separated(Separator::BeforeAnother),
        _ if is_yarn_classic(&package.manager) => command.separated(Separator::BeforeAnother),
        _ => command,
    }
}

/// Runs a program of the dependency `provider`, in a form that never downloads it.
pub(super) fn run_tool(scope: Scope<'_>, provider: &str, words: Vec<String>) -> Command {
    let package = scope.package;
    let is_own = package.dependency(provider).is_some();
    let is_shadowed = scope.files().json(&package.manifest)["scripts"][&words[0]].exists();
    let launcher: &[&str] = match package.manager.name {
        "npm" => &["npm", "exec", "--offline", "--no", "--"],
        "pnpm" => &["pnpm", "exec"],
        "bun" => &["bun", "x", "--no-install"],
        _ if is_yarn_classic(&package.manager) && is_shadowed => {
            let bin = path::relative(scope.dir(), &scope.workspace.root.file("node_modules/.bin"));
            return Command::new(scope.dir(), [path::join(&bin, &words[0])]).args(&words[1..]);
        }
        _ if is_yarn_classic(&package.manager) => &["yarn", "run"],
        _ if !is_own => &["yarn", "run", "-T", "-B"],
        _ if is_shadowed => &["yarn", "run", "-B"],
        _ => &["yarn", "run"],
    };
    Command::new(scope.dir(), launcher.iter().copied()).args(words)
}

/// Installs the whole workspace, exactly as locked if it has a lock file that `can_freeze`.
pub(super) fn install(root: &Package, can_freeze: bool) -> Command {
    let manager = &root.manager;
    let args: &[&str] = match manager.name {
        _ if manager.lock_file.is_none() || !can_freeze => &["install"],
        "npm" => &["ci"],
        "yarn" if !is_yarn_classic(manager) => &["install", "--immutable"],
        _ => &["install", "--frozen-lockfile"],
    };
    Command::new(&root.dir, [manager.name]).args(args.iter().copied())
}

/// Whether an install that a task runs is this project's, with all that development needs.
pub(super) fn installs_for_development(scope: Scope<'_>, run: &ToolUse) -> bool {
    let partial =
        ["--production", "--prod", "--omit", "--only", "-g", "--global", "-D", "--save-dev"];
    let is_own_manager =
        scope.project.workspaces_at(&run.dir).any(|it| it.root.manager.name == run.words[0]);
    is_own_manager && !run.has(&partial) && run.args().iter().all(|arg| arg.starts_with('-'))
}
