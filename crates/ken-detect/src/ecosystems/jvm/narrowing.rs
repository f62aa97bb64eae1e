//! Runs Maven and Gradle for one test class or package, and Maven for some modules.

use crate::analysis::{ToolUse, has_flag};
use crate::command::Command;
use crate::narrowing::{Selector, Target};
use crate::package::Package;
use crate::path;
use crate::role::Role;
use crate::scope::Scope;

/// The modules that are built on the way have no test of that name.
const OTHERS_MAY_LACK_IT: &str = "-Dsurefire.failIfNoSpecifiedTests=false";

pub(super) fn select(target: Target<'_>, run: &ToolUse) -> Option<Selector> {
    let name = qualified_name(target).filter(|_| target.role == Role::Test)?;
    match run.tool.key.split_once(' ')? {
        ("mvn", phase) if !run.has(&["-Dtest"]) => maven(target, phase, &name),
        ("gradle", _) if !run.has(&["--tests"]) => Some(gradle(target, run, name)),
        _ => None,
    }
}

/// The name of the test class in a file, or of the package that a folder of tests stands for.
fn qualified_name(target: Target<'_>) -> Option<String> {
    let below = path::strip(&target.scope.package.file("src/test"), target.path)?;
    let (_language, inside) = below.split_once('/').filter(|(it, _)| *it != "resources")?;
    if target.is_folder() {
        return (!target.test_files(&[]).is_empty()).then(|| inside.replace('/', "."));
    }
    let text = target.scope.files().text(target.path).filter(|_| target.is_source())?;
    let (class, _) = path::name(inside).split_once('.')?;
    let has_tests =
        text.contains("Test") && text.contains('@') || !target.test_files(&[]).is_empty();
    if !has_tests
        || !text.contains(&format!("class {class}"))
        || text.contains(&format!("abstract class {class}"))
    {
        return None;
    }
    // Kotlin and Groovy need not keep a class in its package's folder.
    let package = text.lines().find_map(|line| line.strip_prefix("package "));
    let package = package.and_then(|it| it.split([';', ' ']).find(|it| !it.is_empty()));
    Some(package.map_or_else(|| class.to_owned(), |package| format!("{package}.{class}")))
}

fn maven(target: Target<'_>, phase: &str, name: &str) -> Option<Selector> {
    // A helper that holds no test would pass unseen among modules that may lack it.
    target.test_files(&[]).first().map(drop).or_else(|| name.ends_with("IT").then_some(()))?;
    let pattern = if target.is_folder() { name.replace('.', "/") + "/**/*" } else { name.into() };
    let runs_integration_tests = matches!(phase, "verify" | "install");
    let has_others = !target.scope.workspace.members.is_empty();
    let mut args = Vec::new();
    if name.ends_with("IT") && runs_integration_tests {
        args.extend([
            format!("-Dit.test={pattern}"),
            "-Dtest=none".into(),
            OTHERS_MAY_LACK_IT.into(),
        ]);
        args.extend(has_others.then(|| OTHERS_MAY_LACK_IT.replace("surefire", "failsafe")));
    } else {
        args.push(format!("-Dtest={pattern}"));
        args.extend(has_others.then(|| OTHERS_MAY_LACK_IT.to_owned()));
        args.extend(runs_integration_tests.then(|| "-DskipITs".to_owned()));
    }
    Some(Selector::flags(args))
}

/// Only a task that runs tests itself takes `--tests`, so it replaces `check` and `build`.
fn gradle(target: Target<'_>, run: &ToolUse, name: String) -> Selector {
    let scope = target.scope;
    let is_android = scope.files().is_file(&scope.package.file("src/main/AndroidManifest.xml"))
        || scope.package.dependencies.iter().any(|it| it.name.starts_with("plugin:com.android."));
    let project = match (scope.is_root(), scope.workspace.members.is_empty()) {
        (true, true) => String::new(),
        (true, false) => ":".to_owned(),
        (false, _) => format!(":{}:", scope.package.name),
    };
    let task = project + if is_android { "testDebugUnitTest" } else { "test" };
    let pattern = if target.is_folder() { name + ".*" } else { name };
    let is_goal =
        |arg: &&String| matches!(arg.rsplit(':').next(), Some("test" | "check" | "build"));
    let drops = run.args().iter().filter(is_goal).cloned().collect();
    Selector { drops, ..Selector::flags([task, "--tests".to_owned(), pattern]) }
}

/// One reactor for the modules and what they need, rather than one for each.
pub(super) fn restrict(
    scope: Scope<'_>,
    command: &Command,
    packages: &[&Package],
) -> Option<Command> {
    let is_maven = command.main.words().take(2).any(|it| matches!(it, "mvn" | "./mvnw"));
    let has_root = packages.is_empty() || packages.iter().any(|it| it.dir == scope.dir());
    if !is_maven || has_root || has_flag(&command.main.args, &["-pl", "--projects"]) {
        return None;
    }
    let modules =
        packages.iter().map(|it| path::as_argument(&path::relative(scope.dir(), &it.dir)));
    Some(command.clone().args(["-pl", &modules.collect::<Vec<_>>().join(","), "-am"]))
}
