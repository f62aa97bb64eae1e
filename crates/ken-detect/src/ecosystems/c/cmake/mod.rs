//! CMake. Each line configures first, so that it works in a fresh clone.

mod lists;

use self::lists::Lists;
use super::{BuildSystem, build_dir};
use crate::command::{Command, Step};
use crate::ecosystems::{Convention, program};
use crate::evidence::Evidence;
use crate::files::Files;
use crate::package::Package;
use crate::path;
use crate::role::Role;
use crate::scope::Scope;

pub(super) const SYSTEM: BuildSystem =
    BuildSystem { name: "cmake", programs: &["cmake"], manifest, read, convention };

/// Without the second flag, a build that has no tests would pass.
const CTEST_FLAGS: [&str; 2] = ["--output-on-failure", "--no-tests=error"];

/// A file below the root that declares no project is a part of some other build.
fn manifest(files: &Files, dir: &str) -> Option<String> {
    let file = files.find(dir, &[lists::FILE])?;
    let declares_project = || {
        let tokens = lists::SYNTAX.tokens(files.text(&file).unwrap_or_default());
        program::calls(&tokens, |it| it.eq_ignore_ascii_case("project")).next().is_some()
    };
    (dir == path::ROOT || declares_project()).then_some(file)
}

fn read(files: &Files, package: &mut Package) {
    let Lists { name, version, dependencies, .. } = Lists::read(files, &package.dir);
    package.name = name.unwrap_or_else(|| package.name.clone());
    package.version = version;
    package.dependencies.extend(dependencies);
}

fn convention(scope: Scope<'_>, role: Role) -> Option<Convention> {
    if let Some(convention) = by_preset(scope, role) {
        return Some(convention);
    }
    let dir = || build_dir(scope, "CMakeCache.txt");
    let configure = |options: Vec<String>| {
        let words = ["cmake", "-S", ".", "-B", dir()].map(str::to_owned).into_iter().chain(options);
        // As a variable, it draws no warning from the older CMakes that don't know it.
        let policy = ("CMAKE_POLICY_VERSION_MINIMUM".to_owned(), "3.5".to_owned());
        Step { env: Vec::from_iter(is_too_old(scope).then_some(policy)), ..Step::new(words) }
    };
    let build = || Step::new(["cmake", "--build", dir()]);
    match role {
        Role::Build => {
            let command = Command::of(scope.dir(), build()).after([configure(Vec::new())]);
            Some(Convention::new(command, scope.manifest("is a CMake project")))
        }
        Role::Test => {
            let Lists { testing, test_options, .. } = Lists::read(scope.files(), scope.dir());
            // CTest sees only the tests at or below the folder that turns testing on.
            let (tested, evidence) = testing?;
            let tested = path::join(dir(), path::strip(scope.dir(), &tested)?);
            let (options, reasons): (Vec<_>, Vec<_>) =
                test_options.into_iter().map(|(name, why)| (format!("-D{name}=ON"), why)).unzip();
            let command =
                Command::new(scope.dir(), ["ctest", "--test-dir", &tested]).args(CTEST_FLAGS);
            Some(
                Convention::new(command.after([configure(options), build()]), evidence)
                    .citing(reasons),
            )
        }
        Role::Lint => {
            let evidence = scope.config(&[".clang-tidy"])?;
            let words = ["run-clang-tidy", "-p", dir(), "-quiet", "-warnings-as-errors=*"];
            let configure = configure(vec!["-DCMAKE_EXPORT_COMPILE_COMMANDS=ON".to_owned()]);
            Some(Convention::new(Command::new(scope.dir(), words).after([configure]), evidence))
        }
        _ => None,
    }
}

/// Whether the project asks for policies before 3.5, which CMake 4 refuses to configure.
fn is_too_old(scope: Scope<'_>) -> bool {
    const CALL: &str = "cmake_minimum_required";
    let text = scope.files().text(&scope.package.manifest).unwrap_or_default();
    let is_call =
        |line: &&str| line.get(..CALL.len()).is_some_and(|it| it.eq_ignore_ascii_case(CALL));
    let line = text.lines().map(str::trim_start).find(is_call).unwrap_or_default();
    // The end of `2.8...3.20` is what counts.
    let version = line.split(')').next().and_then(|call| call.rsplit("...").next());
    let numbers = version.unwrap_or_default().split(|it: char| !it.is_ascii_digit());
    let mut numbers = numbers.filter_map(|number| number.parse::<u32>().ok());
    numbers.next().zip(numbers.next()).is_some_and(|version| version < (3, 5))
}

/// Uses the preset that is meant for every machine, where there is one for each step.
fn by_preset(scope: Scope<'_>, role: Role) -> Option<Convention> {
    let file = scope.files().find(scope.dir(), &["CMakePresets.json"])?;
    let preset = |kind: &str, name: &str| {
        let mut presets = scope.files().jsonc(&file)[kind].items().iter();
        presets.find(|it| {
            it["name"].text() == Some(name) && !it["hidden"].is_true() && !it["condition"].exists()
        })
    };
    let kinds: &[&str] = match role {
        Role::Build => &["configurePresets", "buildPresets"],
        Role::Test => &["configurePresets", "buildPresets", "testPresets"],
        _ => return None,
    };
    let name = ["default", "dev", "debug"]
        .into_iter()
        .find(|name| kinds.iter().all(|kind| preset(kind, name).is_some()))?;
    let evidence =
        Evidence::at(&file, preset(kinds[0], name)?.line, format!("declares the preset `{name}`"));
    let build = Step::new(["cmake", "--build", "--preset", name]);
    let command = match role {
        Role::Test => {
            Command::new(scope.dir(), ["ctest", "--preset", name]).args(CTEST_FLAGS).after([build])
        }
        _ => Command::of(scope.dir(), build),
    };
    Some(Convention::new(command.after([Step::new(["cmake", "--preset", name])]), evidence))
}
