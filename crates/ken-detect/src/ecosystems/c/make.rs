//! A Makefile that compiles C or C++ itself. Most only start other tools.

use super::libraries::library;
use super::{BuildSystem, autotools};
use crate::command::Command;
use crate::ecosystems::Convention;
use crate::files::Files;
use crate::package::{Class, Package};
use crate::path;
use crate::role::Role;
use crate::scope::Scope;
use crate::tasks::Task;

pub(super) const SYSTEM: BuildSystem =
    BuildSystem { name: "make", programs: &["make"], manifest, read, convention };

fn manifest(files: &Files, dir: &str) -> Option<String> {
    let file = files.find(dir, &["GNUmakefile", "makefile", "Makefile"])?;
    let generators = ["Makefile.in", "Makefile.am", "CMakeCache.txt", "Makefile.PL", "extconf.rb"];
    let delegates = || {
        let passes_on = words(files, &file).any(|(it, _)| matches!(it, "MAKE" | "make"));
        passes_on
            && files
                .find(dir, &["src/Makefile", "lib/Makefile"])
                .is_some_and(|it| compiles(files, &it))
    };
    let is_own = files.find(dir, &generators).is_none();
    (is_own && (compiles(files, &file) || delegates())).then_some(file)
}

/// The words outside comments, with their lines.
fn words<'a>(files: &'a Files, file: &str) -> impl Iterator<Item = (&'a str, u32)> + use<'a> {
    let lines = files.text(file).unwrap_or_default().lines().zip(1..);
    lines.flat_map(|(text, line)| {
        let code = text.split('#').next().unwrap_or_default();
        let words = code.split([' ', '\t', '(', ')', '{', '}', ':', ';', ',', '@', '`']);
        words.filter(|it| !it.is_empty()).map(move |word| (word, line))
    })
}

/// Whether it has both a compiler or its flags, and files for one. Either alone is common in the
/// Makefile of another language, which passes `CC` on or formats a few C files.
fn compiles(files: &Files, file: &str) -> bool {
    let is_compiler = |word: &str| {
        let name = word.split(['=', '?']).next().unwrap_or(word);
        let name = name.strip_suffix("FLAGS+").map_or(name, |_| name.trim_end_matches('+'));
        matches!(
            name,
            "CC" | "CXX"
                | "CFLAGS"
                | "CXXFLAGS"
                | "cc"
                | "c++"
                | "gcc"
                | "g++"
                | "clang"
                | "clang++"
        )
    };
    let is_input =
        |word: &str| [".o", ".c", ".cc", ".cpp", ".cxx"].iter().any(|it| word.ends_with(it));
    let has = |wanted: &dyn Fn(&str) -> bool| words(files, file).any(|(word, _)| wanted(word));
    // Make's built-in rules need neither, where the source lies beside the Makefile.
    let is_beside = || files.find(path::parent(file), &["*.c", "*.cc", "*.cpp"]).is_some();
    let is_only_manifest = || {
        let folder = files.folder(path::parent(file));
        crate::ecosystems::ALL.iter().filter(|it| it.info().marks(folder)).count() == 1
    };
    match (has(&is_compiler), has(&is_input)) {
        (true, true) => true,
        (false, false) => false,
        _ => is_beside() && is_only_manifest(),
    }
}

/// The libraries that it links by `-lNAME`.
fn read(files: &Files, package: &mut Package) {
    let file = package.manifest.clone();
    for (word, line) in words(files, &file) {
        let name = word.rsplit('=').next().and_then(|it| it.strip_prefix("-l"));
        let is_name = |it: &&str| {
            it.len() > 2 && it.chars().all(|it| it.is_ascii_alphanumeric() || it == '_')
        };
        package
            .dependencies
            .extend(name.filter(is_name).map(|it| library(it, Class::Production, &file, line)));
    }
}

fn target<'a>(scope: Scope<'a>, name: &str) -> Option<&'a Task> {
    scope.project.tasks_in(scope.dir()).iter().find(|it| it.source == "make" && it.name == name)
}

fn convention(scope: Scope<'_>, role: Role) -> Option<Convention> {
    let (command, evidence) = match role {
        Role::Build => (Command::new(scope.dir(), ["make"]), scope.manifest("compiles the source")),
        // GNU's name for running the tests.
        Role::Test => target(scope, "check").map(|it| (it.command.clone(), it.evidence.clone()))?,
        _ => return None,
    };
    let has_script = scope.files().is_file(&scope.package.file("configure"));
    Some(Convention::new(command.after(has_script.then(|| autotools::configure(scope))), evidence))
}

/// Whether `command` is `make test`, in a project whose CI calls `make check` and never that.
pub(super) fn is_passed_over_for_check(scope: Scope<'_>, command: &Command) -> bool {
    let is_called = |task: &Task| scope.project.usage().call_of(task).is_some();
    target(scope, "test").is_some_and(|it| it.command == *command && !is_called(it))
        && target(scope, "check").is_some_and(is_called)
}
