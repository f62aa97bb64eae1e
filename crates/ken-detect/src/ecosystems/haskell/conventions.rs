//! The commands of Cabal and Stack, and the linter and formatter that the project has chosen.

use super::manifest;
use crate::command::Command;
use crate::ecosystems::Convention;
use crate::role::Role;
use crate::scope::Scope;

pub(super) fn of(scope: Scope<'_>, role: Role) -> Option<Convention> {
    let components =
        |kind| scope.packages().flat_map(move |it| manifest::components(scope.files(), it, kind));
    let is_project = || scope.manifest("is a Haskell project");
    // The verb, then Cabal's flags and Stack's.
    let (verb, cabal, stack, evidence): (_, &[&str], &[&str], _) = match role {
        Role::Install => (
            "build",
            &["--only-dependencies", "--enable-tests"],
            &["--only-dependencies", "--test"],
            is_project(),
        ),
        Role::Build => ("build", &[], &[], is_project()),
        Role::Typecheck => {
            ("build", &["--enable-tests"], &["--test", "--no-run-tests"], is_project())
        }
        Role::Test => ("test", &["--enable-tests"], &[], components("test-suite").next()?),
        Role::Bench => ("bench", &["--enable-benchmarks"], &[], components("benchmark").next()?),
        Role::Dev => {
            let mut programs = components("executable");
            let only =
                programs.next().filter(|_| programs.next().is_none() && !scope.with_members)?;
            let is_clear =
                scope.workspace.members.is_empty() || scope.package.manager.name == "cabal";
            let command = Command::new(scope.dir(), [scope.package.manager.name, "run"]);
            return is_clear.then(|| Convention::new(command, only));
        }
        Role::Lint => return on_source(scope, "hlint", &[".hlint.yaml"], role),
        Role::Format | Role::FormatCheck => {
            let fourmolu = on_source(scope, "fourmolu", &["fourmolu.yaml", ".fourmolu.yaml"], role);
            return fourmolu.or_else(|| ormolu(scope, role));
        }
        Role::Syntax => return None,
    };
    let manager = scope.workspace.root.manager.name;
    // Without a target, Cabal builds only the folder's package, and Stack all of them.
    let (target, flags) = match manager {
        "cabal" => (scope.is_root().then_some("all"), cabal),
        _ => ((!scope.is_root()).then_some("."), stack),
    };
    let command = Command::new(scope.dir(), [manager, verb]).args(target);
    Some(Convention::new(command.args(flags.iter().copied()), evidence))
}

fn source_dirs(scope: Scope<'_>) -> Option<Vec<String>> {
    Some(scope.source_dirs("haskell")).filter(|dirs| !dirs.is_empty())
}

/// A tool that takes folders, on those that hold the source.
fn on_source(
    scope: Scope<'_>,
    key: &'static str,
    configs: &[&str],
    role: Role,
) -> Option<Convention> {
    let evidence = scope.adopts(key, configs)?;
    let command = Command::new(scope.dir(), [key]).args(mode(role)).args(source_dirs(scope)?);
    Some(Convention::new(command, evidence))
}

fn mode(role: Role) -> Option<&'static str> {
    match role {
        Role::Format => Some("--mode=inplace"),
        Role::FormatCheck => Some("--mode=check"),
        _ => None,
    }
}

/// Ormolu takes only files.
fn ormolu(scope: Scope<'_>, role: Role) -> Option<Convention> {
    let evidence = scope.adopts("ormolu", &[".ormolu"])?;
    let command = Command::new(scope.dir(), ["find"]).args(source_dirs(scope)?);
    let command = command.args(["-name", "*.hs", "-exec", "ormolu"]).args(mode(role));
    Some(Convention::new(command.args(["{}", "+"]), evidence))
}
