//! Cargo's commands, with the runner, features and strictness that the project's CI uses.

use super::tasks;
use crate::analysis::ToolUse;
use crate::ci::Witness;
use crate::command::Command;
use crate::ecosystems::Convention;
use crate::evidence::Evidence;
use crate::package::Package;
use crate::path;
use crate::role::Role;
use crate::scope::Scope;
use crate::tree::Node;

pub(super) fn of(scope: Scope<'_>, role: Role) -> Vec<Convention> {
    let convention = match role {
        Role::Install => {
            let command = Command::new(scope.dir(), ["cargo", "fetch"]);
            Some(Convention::new(command, scope.manifest("Cargo fetches the dependencies")))
        }
        Role::Dev => dev(scope),
        Role::Build => Some(compiling(scope, "cargo build", "Cargo builds it")),
        Role::Test => return tests(scope),
        Role::Lint => Some(clippy(scope)),
        Role::Typecheck | Role::Syntax => {
            Some(compiling(scope, "cargo check", "the compiler checks it"))
        }
        Role::Format | Role::FormatCheck => Some(formatter(scope, role)),
        Role::Bench => benchmarks(scope).map(|evidence| Convention {
            evidence: vec![evidence],
            ..compiling(scope, "cargo bench", "")
        }),
    };
    convention.into_iter().collect()
}

fn formatter(scope: Scope<'_>, role: Role) -> Convention {
    let nightly = nightly_formatter(scope);
    let command = Command::new(scope.dir(), ["cargo"])
        .args(nightly.map(|run| &run.words[1]))
        .args(["fmt"])
        .args(scope.with_members.then_some("--all"))
        .args(role.is_check().then_some("--check"));
    Convention::new(command, scope.manifest("rustfmt ships with the toolchain"))
        .citing(nightly.map(|run| run.evidence.because("formats with this toolchain")))
}

/// The project's run of rustfmt, if it always names a nightly toolchain for the options that it sets.
fn nightly_formatter(scope: Scope<'_>) -> Option<&ToolUse> {
    scope.config(&["rustfmt.toml", ".rustfmt.toml"])?;
    let is_nightly =
        |run: &ToolUse| run.words[1].starts_with("+nightly") && !run.words[1].contains('$');
    scope.seen("cargo fmt").next().filter(|_| scope.seen("cargo fmt").all(is_nightly))
}

/// Whether a task runs only the named test files, or only the unit tests although CI runs more.
pub(super) fn skips_tests(scope: Scope<'_>, tools: &[&ToolUse]) -> bool {
    let has_unit = |run: &ToolUse| run.has(&["--lib", "--bins", "--doc"]);
    let has_files = |run: &ToolUse| run.has(&["--test", "--tests"]);
    let runs = || tools.iter().filter(|it| it.serves(Role::Test));
    let only_named = runs().all(|run| run.has(&["--test"]) && !has_unit(run));
    let only_unit = || {
        let is_whole = |run: &ToolUse| !has_unit(run) || has_files(run);
        !runs().any(|run| is_whole(run))
            && scope.packages().any(|it| scope.files().find(&it.dir, &["tests/*.rs"]).is_some())
            && ordinary_runs(scope, "cargo test")
                .any(|it| it.witness == Some(Witness::Ci) && is_whole(it))
    };
    runs().next().is_some() && (only_named || only_unit())
}

/// A command that compiles the scope, with the features and exclusions that the project gives it.
pub(super) fn compiling(scope: Scope<'_>, key: &'static str, reason: &str) -> Convention {
    let mut command = Command::new(scope.dir(), key.split(' '));
    if scope.with_members {
        command = command.args(["--workspace"]);
    } else if scope.is_root() && !scope.workspace.members.is_empty() {
        command = command.args([format!("--package={}", scope.package.name)]);
    }
    let mut evidence = vec![scope.manifest(reason)];
    let runs: Vec<&ToolUse> =
        ordinary_runs(scope, key).filter(|it| it.witness != Some(Witness::Docs)).collect();
    let is_whole = scope.with_members || scope.workspace.members.is_empty();
    // One run with all features shows that they go together; a list counts if no run does without.
    let with_all =
        runs.iter().find(|it| it.has(&["--all-features"])).filter(|_| key != "cargo build");
    let with_list =
        runs.first().filter(|_| is_whole && runs.iter().all(|it| !features(it).is_empty()));
    if let Some(run) = with_all {
        command = command.args(["--all-features"]);
        evidence.push(run.evidence.because("turns on all features"));
    } else if let Some(run) = with_list.filter(|it| !features(it).contains('$')) {
        command = command.args(["--features".to_owned(), features(run)]);
        evidence.push(run.evidence.because("turns on these features"));
    }
    if let Some(run) =
        runs.first().filter(|_| scope.with_members && runs.iter().all(|it| it.has(&["--exclude"])))
    {
        let excluded = run.values(&["--exclude"]).into_iter().filter(|name| !name.contains('$'));
        command = command.args(excluded.map(|name| format!("--exclude={name}")));
        evidence.push(run.evidence.because("leaves these members out"));
    }
    Convention { command, evidence }
}

/// The project's runs of a command for all its code, on this machine and a stable toolchain.
fn ordinary_runs<'a>(scope: Scope<'a>, key: &'static str) -> impl Iterator<Item = &'a ToolUse> {
    let special =
        ["-p", "--package", "--target", "--manifest-path", "--no-default-features", "--doc"];
    scope.seen(key).filter(move |it| !it.has(&special) && !it.words[1].starts_with("+nightly"))
}

fn features(run: &ToolUse) -> String {
    run.values(&["--features", "-F"]).join(",")
}

fn tests(scope: Scope<'_>) -> Vec<Convention> {
    let nextest =
        scope.seen("cargo nextest run").chain(scope.seen("cargo llvm-cov nextest")).next();
    let nextest = nextest.map(|it| it.evidence.because("runs the tests with nextest"));
    let nextest = nextest.or_else(|| scope.config(&[".config/nextest.toml"]));
    let in_ci = |it: &&ToolUse| it.witness == Some(Witness::Ci);
    let Some(evidence) =
        nextest.filter(|_| ordinary_runs(scope, "cargo test").find(in_ci).is_none())
    else {
        let suite = compiling(scope, "cargo test", "Cargo runs the tests");
        let suite = with_required_features(scope, suite);
        let apart = tested_apart(scope, &suite.command);
        return [suite].into_iter().chain(apart).collect();
    };
    // nextest leaves the examples in documentation out.
    let doctests =
        scope.seen("cargo test").find(|it| it.has(&["--doc"])).filter(|_| scope.is_root()).map(
            |run| {
                let Convention { command, .. } = compiling(scope, "cargo test", "");
                Convention::new(
                    command.args(["--doc"]),
                    run.evidence.because("runs the doctests apart"),
                )
            },
        );
    let suite = compiling(scope, "cargo nextest run", "Cargo builds the tests").citing([evidence]);
    [suite].into_iter().chain(doctests).collect()
}

/// Adds the features without which Cargo silently skips every `[[test]]` that the package declares.
fn with_required_features(scope: Scope<'_>, suite: Convention) -> Convention {
    let targets = scope.files().toml(&scope.package.manifest)["test"].items();
    let required =
        |target: &Node| target["required-features"].texts().collect::<Vec<_>>().join(",");
    let Some(first) = targets.first() else { return suite };
    let features = required(first);
    let is_needed = targets.len() > 1
        && !features.is_empty()
        && !features.contains("nightly")
        && targets.iter().all(|it| required(it) == features)
        && !suite.command.main.words().any(|word| word.ends_with("-features"));
    if !is_needed {
        return suite;
    }
    let evidence = Evidence::at(&scope.package.manifest, first.line, "needs these features");
    Convention { command: suite.command.args([format!("--features={features}")]), ..suite }
        .citing([evidence])
}

/// The members that `suite` leaves out and that the project tests alone, as it must where the
/// others' features would spoil the build.
fn tested_apart(scope: Scope<'_>, suite: &Command) -> Vec<Convention> {
    let excluded = suite.main.words().filter_map(|word| word.strip_prefix("--exclude="));
    let members = excluded.filter_map(|name| scope.packages().find(|it| it.name == name));
    let alone = |member: &Package| {
        let is_its_manifest = |run: &ToolUse, file: &str| {
            path::resolve(&run.dir, file).as_ref() == Some(&member.manifest)
        };
        let run = scope.seen("cargo test").filter(|run| !run.has(&["--target"])).find(|run| {
            run.values(&["-p", "--package"]).contains(&member.name.as_str())
                || run.values(&["--manifest-path"]).iter().any(|file| is_its_manifest(run, file))
        })?;
        let command = Command::new(scope.dir(), ["cargo", "test"]);
        let command = command.args([format!("--package={}", member.name)]);
        Some(Convention::new(command, run.evidence.because("tests this member apart")))
    };
    members.filter_map(alone).collect()
}

fn clippy(scope: Scope<'_>) -> Convention {
    let mut convention = compiling(scope, "cargo clippy", "clippy ships with the toolchain");
    // Benchmarks may need a nightly compiler, so a project that leaves targets out is followed.
    let mut runs = ordinary_runs(scope, "cargo clippy").peekable();
    if runs.peek().is_none() || runs.any(|it| it.has(&["--all-targets"])) {
        convention.command = convention.command.args(["--all-targets"]);
    }
    if let Some(lenient) = lenient_ci(scope, "cargo clippy") {
        return convention.citing([lenient]);
    }
    let allowed =
        ordinary_runs(scope, "cargo clippy").next().map(|it| it.values(&["-A", "--allow"]));
    let allowed = allowed
        .into_iter()
        .flatten()
        .filter(|lint| !lint.contains('$'))
        .flat_map(|lint| ["-A", lint]);
    Convention {
        command: convention.command.args(["--", "-D", "warnings"]).args(allowed),
        ..convention
    }
}

/// Where CI runs the command, if it never denies warnings.
pub(super) fn lenient_ci(scope: Scope<'_>, key: &'static str) -> Option<Evidence> {
    let in_ci = || scope.seen(key).filter(|it| it.witness == Some(Witness::Ci));
    let first = in_ci().next().filter(|_| !in_ci().any(|it| denies(scope, it)))?;
    Some(first.evidence.because("lets warnings pass, so ken does too"))
}

/// Whether a run fails on warnings, by its own flags or by a variable that its file sets.
pub(super) fn denies(scope: Scope<'_>, run: &ToolUse) -> bool {
    let sets_flags =
        |line: &str| line.contains("FLAGS") && line.contains("warnings") && line.contains("-D");
    let joined = run.words.iter().filter_map(|word| word.strip_prefix("-D"));
    let mut denied = run.values(&["-D", "--deny"]).into_iter().chain(joined);
    denied.any(|lint| matches!(lint, "warnings" | "clippy::all"))
        || scope.files().text(&run.evidence.file).is_some_and(|text| text.lines().any(sets_flags))
}

fn dev(scope: Scope<'_>) -> Option<Convention> {
    let binary = |package| Some((package, tasks::binary(scope.files(), package)?));
    if let Some((_, evidence)) = binary(scope.package) {
        return Some(Convention::new(Command::new(scope.dir(), ["cargo", "run"]), evidence));
    }
    let mut binaries = scope.packages().filter(|it| it.name != "xtask").filter_map(binary);
    let (package, evidence) = binaries.next().filter(|_| binaries.next().is_none())?;
    let words = ["cargo".to_owned(), "run".to_owned(), format!("--package={}", package.name)];
    Some(Convention::new(Command::new(scope.dir(), words), evidence))
}

pub(super) fn benchmarks(scope: Scope<'_>) -> Option<Evidence> {
    let files = scope.files();
    scope.packages().find_map(|package| {
        let folder = Some(package.file("benches")).filter(|dir| files.is_dir(dir));
        let section = files.toml(&package.manifest)["bench"].present();
        (folder.map(|dir| Evidence::of(dir, "benches/ holds benchmarks")))
            .or_else(|| {
                section.map(|it| Evidence::at(&package.manifest, it.line, "declares a [[bench]]"))
            })
            .or_else(|| package.dependency("criterion").map(|it| it.evidence()))
    })
}
