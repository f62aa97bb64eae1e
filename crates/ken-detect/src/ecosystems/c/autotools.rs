//! The Autotools, and a `configure` script that is written by hand in their manner.

use super::BuildSystem;
use super::libraries::library;
use crate::command::{Command, Step};
use crate::ecosystems::Convention;
use crate::ecosystems::program::{self, Call};
use crate::evidence::Evidence;
use crate::files::Files;
use crate::package::{Class, Package};
use crate::path;
use crate::role::Role;
use crate::scope::Scope;
use crate::tokens::{Syntax, Token};

pub(super) const SYSTEM: BuildSystem = BuildSystem {
    name: "autotools",
    programs: &["configure", "autoreconf", "autogen.sh"],
    manifest,
    read,
    convention,
};

/// Brackets are m4's quotes. The shell between the macros pairs up neither them nor its own.
const SYNTAX: Syntax =
    Syntax { line_comments: &["#", "dnl "], quotes: &[], name_marks: "-+.$<>=", ..Syntax::HASH };

fn manifest(files: &Files, dir: &str) -> Option<String> {
    let by_hand = || files.find(dir, &["configure"]).and(files.find(dir, &["Makefile.in"]));
    files.find(dir, &["configure.ac", "configure.in"]).or_else(by_hand)
}

/// The words of a macro's argument.
fn argument<'a>(call: Call<'_, 'a>, index: usize) -> impl Iterator<Item = &'a str> {
    let argument = call.args.split(|(it, _)| *it == Token::Mark(',')).nth(index);
    let argument = argument.filter(|it| it.iter().all(|(it, _)| *it != Token::Mark('(')));
    argument.into_iter().flatten().filter_map(|(it, _)| it.name())
}

fn read(files: &Files, package: &mut Package) {
    let file = package.manifest.clone();
    let tokens = SYNTAX.tokens(files.text(&file).unwrap_or_default());
    let is_number = |it: &&str| it.starts_with(|it: char| it.is_ascii_digit());
    let macros = ["AC_INIT", "AC_CHECK_LIB", "AC_SEARCH_LIBS", "PKG_CHECK_MODULES"];
    for call in program::calls(&tokens, |it| macros.contains(&it)) {
        if call.name == "AC_INIT" {
            let name = argument(call, 0).collect::<Vec<_>>().join(" ");
            // With one argument, that is a source file.
            if let Some(version) = argument(call, 1).next().filter(|_| !name.is_empty()) {
                package.name = name;
                package.version = Some(version).filter(is_number).map(str::to_owned);
            }
            continue;
        }
        let words: Vec<_> = argument(call, usize::from(call.name != "AC_CHECK_LIB")).collect();
        let class =
            if call.name == "PKG_CHECK_MODULES" { Class::Production } else { Class::Optional };
        for (index, name) in words.iter().enumerate() {
            if name.starts_with(|it: char| it.is_ascii_lowercase()) {
                let version = words.get(index + 1..index + 3).filter(|it| is_number(&it[1]));
                let version = version.map(<[&str]>::concat);
                package
                    .dependencies
                    .push(library(name, class, &file, call.line).version(version.as_deref()));
            }
        }
    }
}

fn convention(scope: Scope<'_>, role: Role) -> Option<Convention> {
    let (target, evidence) = match role {
        Role::Build => (None, scope.manifest("configures the build")),
        Role::Test => test_target(scope).map(|(target, evidence)| (Some(target), evidence))?,
        _ => return None,
    };
    let command = Command::new(scope.dir(), ["make"]).args(target);
    Some(Convention::new(
        command.after(generate(scope).into_iter().chain([configure(scope)])),
        evidence,
    ))
}

/// Runs a committed script, even if the checkout has lost its executable bit.
fn script(scope: Scope<'_>, name: &str) -> Step {
    let file = scope.package.file(name);
    let needs_shell = scope.files().is_file(&file) && !scope.files().is_executable(&file);
    Step::new(needs_shell.then(|| "sh".to_owned()).into_iter().chain([format!("./{name}")]))
}

pub(super) fn configure(scope: Scope<'_>) -> Step {
    script(scope, "configure")
}

/// The step that writes `configure`, unless that is committed.
fn generate(scope: Scope<'_>) -> Option<Step> {
    let is_committed = |name: &str| scope.files().is_committed(&scope.package.file(name));
    let own = ["autogen.sh", "bootstrap", "bootstrap.sh"].into_iter().find(|it| is_committed(it));
    let step = own.map_or_else(|| Step::new(["autoreconf", "-i"]), |name| script(scope, name));
    (!is_committed("configure")).then_some(step)
}

fn test_target(scope: Scope<'_>) -> Option<(&'static str, Evidence)> {
    let files = scope.files();
    if files.find(scope.dir(), &["Makefile.am"]).is_some() {
        // Automake always has `check`, and it passes where there is nothing to run.
        let declares_tests = |file: &str| {
            let marks = ["TESTS", "check_", "check-", "check:", "dejagnu"];
            files.text(file).is_some_and(|text| marks.iter().any(|mark| text.contains(mark)))
        };
        let file = scope.find_file(|file| {
            matches!(path::extension(file), Some("am" | "mk")) && declares_tests(file)
        })?;
        return Some(("check", Evidence::of(file, "declares tests for `make check`")));
    }
    let file = scope.package.file("Makefile.in");
    ["check", "test"].into_iter().find_map(|target| {
        let declares = |line: &str| {
            line.split_once(':').is_some_and(|(names, _)| names.split(' ').any(|it| it == target))
        };
        let (_, line) = files.text(&file)?.lines().zip(1..).find(|(it, _)| declares(it))?;
        Some((target, Evidence::at(&file, line, format!("declares the target `{target}`"))))
    })
}
