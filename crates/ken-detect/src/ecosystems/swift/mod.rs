//! Swift, with its package manager or an Xcode project.

mod manifest;
mod xcode;

use super::{Convention, Ecosystem, Info, each_file};
use crate::clean::Artefact;
use crate::command::Command;
use crate::files::Files;
use crate::language::Language;
use crate::package::Package;
use crate::role::Role;
use crate::scope::Scope;

pub(super) struct Swift;

static INFO: Info = Info {
    name: "swift",
    managers: &["swiftpm"],
    programs: &["swift", "xcodebuild"],
    languages: &[Language::new("swift", &["swift"])],
    manifests: &[manifest::FILE, "*.xcodeproj/"],
    artefacts: &[
        Artefact::output(&[".build"]).reserved().marked_by(&["workspace-state.json"]),
        Artefact::output(&["DerivedData"]).reserved(),
        Artefact::dependencies(&["Pods", "Carthage/Build", "Carthage/Checkouts"]).reserved(),
    ],
    ..Info::USUAL
};

impl Ecosystem for Swift {
    fn info(&self) -> &'static Info {
        &INFO
    }

    fn open(&self, files: &Files, dir: &str) -> Option<Package> {
        // An Xcode project inside a package is there to try the package out.
        match files.find_upwards(dir, &[manifest::FILE]) {
            Some(_) => manifest::package(files, dir),
            None => xcode::package(files, dir),
        }
    }

    fn conventions(&self, scope: Scope<'_>, role: Role) -> Vec<Convention> {
        let convention = match role {
            Role::Lint => swiftlint(scope),
            Role::Format | Role::FormatCheck => formatter(scope, role),
            Role::Syntax => {
                each_file::check(scope, "swift", "*.swift", "swiftc -parse").map(|step| {
                    Convention::new(
                        Command::of(scope.dir(), step),
                        scope.manifest("swiftc parses its source"),
                    )
                })
            }
            _ if scope.package.manifest.ends_with(manifest::FILE) => swiftpm(scope, role),
            _ => xcode::convention(scope, role),
        };
        convention.into_iter().collect()
    }
}

fn swiftpm(scope: Scope<'_>, role: Role) -> Option<Convention> {
    let is_package = || scope.manifest("is a Swift package");
    let only_target = |kind| {
        let mut targets = manifest::targets(scope.files(), &scope.package.manifest, kind);
        targets.pop().filter(|_| targets.is_empty())
    };
    let (words, evidence): (&[&str], _) = match role {
        Role::Install => (&["package", "resolve"], is_package()),
        Role::Build => (&["build"], is_package()),
        Role::Typecheck => (&["build", "--build-tests"], is_package()),
        Role::Test => {
            let targets = manifest::targets(scope.files(), &scope.package.manifest, "testTarget");
            (&["test"], targets.into_iter().next()?)
        }
        Role::Dev => (&["run"], only_target("executableTarget")?),
        Role::Bench => {
            (&["package", "benchmark"], scope.dependency("package-benchmark")?.evidence())
        }
        _ => return None,
    };
    Some(Convention::new(
        Command::new(scope.dir(), ["swift"]).args(words.iter().copied()),
        evidence,
    ))
}

fn swiftlint(scope: Scope<'_>) -> Option<Convention> {
    let evidence = scope.adopts("swiftlint", &[".swiftlint.yml", ".swiftlint.yaml"])?;
    let (words, seen) = scope.fitted("swiftlint", Role::Lint, &[]);
    Some(Convention::new(Command::new(scope.dir(), words), evidence).citing(seen))
}

fn formatter(scope: Scope<'_>, role: Role) -> Option<Convention> {
    if let Some(evidence) = scope.adopts("swiftformat", &[".swiftformat"]) {
        let (words, seen) = scope.fitted("swiftformat", role, &["."]);
        return Some(Convention::new(Command::new(scope.dir(), words), evidence).citing(seen));
    }
    let evidence = scope.config(&[".swift-format"])?;
    let mode: &[&str] = if role == Role::Format { &["--in-place"] } else { &["lint", "--strict"] };
    let command = Command::new(scope.dir(), ["swift", "format"]).args(mode.iter().copied());
    Some(Convention::new(command.args(["--recursive", "."]), evidence))
}

#[cfg(test)]
mod tests;
