//! The `dart` and `flutter` commands.

use super::{melos, pubspec};
use crate::command::{Command, Step};
use crate::ecosystems::Convention;
use crate::evidence::Evidence;
use crate::package::Package;
use crate::path;
use crate::role::Role;
use crate::scope::Scope;
use crate::tasks::Task;

pub(super) fn of(scope: Scope<'_>, role: Role) -> Vec<Convention> {
    let each = |convention: fn(Scope<'_>) -> Option<Convention>| {
        scope.packages().filter_map(|package| convention(scope.only(package))).collect()
    };
    match role {
        Role::Install => install(scope),
        Role::Dev => each(dev),
        Role::Build => each(|it| build(it).filter(|_| !is_example(it))),
        Role::Test => each(test),
        Role::Lint | Role::Typecheck => vec![analyze(scope, role)],
        Role::Format => vec![format(scope, &[])],
        Role::FormatCheck => vec![format(scope, &["--output=none", "--set-exit-if-changed"])],
        Role::Syntax => vec![format(scope, &["--output=none"])],
        Role::Bench => Vec::new(),
    }
}

/// Whether a member is the application that shows a library off.
fn is_example(scope: Scope<'_>) -> bool {
    let below = path::strip(&scope.workspace.root.dir, scope.dir()).unwrap_or_default();
    path::segments(below).any(|name| name.starts_with("example"))
}

/// A command of the SDK, through FVM where the project pins a version and itself runs it that way.
fn sdk<S: Into<String>>(scope: Scope<'_>, words: impl IntoIterator<Item = S>) -> Command {
    let whole = Scope::whole(scope.project, scope.workspace);
    let uses_fvm = scope.files().find_upwards(scope.dir(), &[".fvmrc"]).is_some()
        && ["flutter pub get", "flutter test"]
            .into_iter()
            .flat_map(|key| whole.seen(key))
            .any(|run| run.is_wrapped_by(&["fvm"]));
    let launcher = uses_fvm.then(|| "fvm".to_owned());
    Command::new(scope.dir(), launcher.into_iter().chain(words.into_iter().map(Into::into)))
}

fn program(scope: Scope<'_>) -> &'static str {
    if scope.packages().any(pubspec::needs_flutter) { "flutter" } else { "dart" }
}

fn install(scope: Scope<'_>) -> Vec<Convention> {
    let whole = Scope::whole(scope.project, scope.workspace);
    let get = |scope: Scope<'_>| {
        let command = sdk(scope, [program(scope), "pub", "get"]);
        Convention::new(command, scope.manifest("lists the packages to get"))
    };
    if !whole.with_members || pubspec::is_workspace(scope.files(), whole.package) {
        return vec![get(whole)];
    }
    // Without a pub workspace, only Melos links the members to each other.
    let first = whole.package.dependency("melos").map(|_| get(whole.only(whole.package)));
    let first: Option<Step> = first.map(|it| it.command.main);
    let command = melos::command(whole.package).args(["bootstrap"]).after(first);
    vec![Convention::new(
        command,
        Evidence::of(whole.package.file(melos::NAME), "lists the members"),
    )]
}

pub(super) fn test_file(scope: Scope<'_>) -> Option<String> {
    let folder = scope.package.file("test");
    let is_test = |file: &str| file.ends_with("_test.dart") && path::contains(&folder, file);
    scope.files().is_dir(&folder).then(|| scope.find_file(is_test))?
}

fn test(scope: Scope<'_>) -> Option<Convention> {
    let evidence = Evidence::of(test_file(scope)?, "is a test");
    Some(Convention::new(sdk(scope, [program(scope), "test"]), evidence))
}

/// `flutter analyze` fails on lints, which `dart analyze` does only when told to.
fn analyze(scope: Scope<'_>, role: Role) -> Convention {
    let (words, seen) = match program(scope) {
        "flutter" => scope.fitted("flutter analyze", role, &[]),
        _ if role == Role::Lint => scope.fitted("dart analyze", role, &["--fatal-infos"]),
        _ => scope.fitted("dart analyze", role, &[]),
    };
    let evidence = scope.config(&["analysis_options.yaml"]);
    let evidence = evidence.unwrap_or_else(|| scope.manifest("the analyzer ships with the SDK"));
    Convention::new(sdk(scope, words), evidence).citing(seen)
}

fn format(scope: Scope<'_>, flags: &[&str]) -> Convention {
    let command = sdk(scope, ["dart", "format"]).args(flags.iter().copied()).args([path::ROOT]);
    Convention::new(command, scope.manifest("the formatter ships with the SDK"))
}

fn app(scope: Scope<'_>) -> Option<Evidence> {
    let main = scope.files().find(scope.dir(), &["lib/main.dart"]);
    Some(Evidence::of(main.filter(|_| program(scope) == "flutter")?, "starts the app"))
}

fn dev(scope: Scope<'_>) -> Option<Convention> {
    let evidence = app(scope).or_else(|| {
        let main = scope.package.file(&format!("bin/{}.dart", scope.package.name));
        scope.files().is_file(&main).then(|| Evidence::of(main, "is the program"))
    })?;
    let program = if app(scope).is_some() { "flutter" } else { "dart" };
    Some(Convention::new(sdk(scope, [program, "run"]), evidence))
}

/// An app is built for one platform at a time. These two can be built on any machine.
fn build(scope: Scope<'_>) -> Option<Convention> {
    let evidence = app(scope)?;
    let (folder, target) = [("android", "apk"), ("web", "web")]
        .into_iter()
        .map(|(folder, target)| (scope.package.file(folder), target))
        .find(|(folder, _)| scope.files().is_dir(folder))?;
    let convention = Convention::new(sdk(scope, ["flutter", "build", target]), evidence);
    Some(convention.citing([Evidence::of(folder, "is a platform of the app")]))
}

pub(super) fn generator(package: &Package) -> Option<Task> {
    package.dependency("build_runner")?;
    let command = Command::new(&package.dir, ["dart", "run", "build_runner", "build"]);
    Some(Task::conventional("dart", "generate", command, "Generate code", &package.manifest))
}
