//! The checkers that need no build system.

use crate::command::Command;
use crate::ecosystems::Convention;
use crate::path;
use crate::role::Role;
use crate::scope::Scope;

const EXTENSIONS: [&str; 7] = ["c", "h", "cc", "cpp", "cxx", "hh", "hpp"];

/// The scope's folders of source, and the source files that lie beside them.
fn source_paths(scope: Scope<'_>) -> Vec<String> {
    let mut paths = [scope.source_dirs("c"), scope.source_dirs("cpp")].concat();
    // The package's own folder also holds the build and what it downloads.
    paths.retain(|it| it != path::ROOT);
    let is_source = |name: &&str| path::extension(name).is_some_and(|it| EXTENSIONS.contains(&it));
    paths
        .extend(scope.files().folder(scope.dir()).files().filter(is_source).map(path::as_argument));
    paths.sort();
    paths.dedup();
    paths
}

pub(super) fn clang_format(scope: Scope<'_>, role: Role) -> Option<Convention> {
    let evidence = scope.config(&[".clang-format", "_clang-format"])?;
    let paths = Some(source_paths(scope)).filter(|it| !it.is_empty())?;
    let mode: &[&str] = if role == Role::Format { &["-i"] } else { &["--dry-run", "--Werror"] };
    let names = ["*.[ch]", "*.[ch]pp", "*.[ch]xx", "*.cc", "*.hh"]
        .into_iter()
        .flat_map(|it| ["-o", "-name", it]);
    // It takes files, not folders.
    let command = Command::new(scope.dir(), ["find"])
        .args(paths)
        .args(["("].into_iter().chain(names.skip(1)).chain([")", "-exec", "clang-format"]))
        .args(mode.iter().copied().chain(["{}", "+"]));
    Some(Convention::new(command, evidence))
}

pub(super) fn cppcheck(scope: Scope<'_>) -> Option<Convention> {
    let evidence = scope.adopts("cppcheck", &[])?;
    let paths = source_paths(scope);
    let (words, _) =
        scope.fitted("cppcheck", Role::Lint, &paths.iter().map(String::as_str).collect::<Vec<_>>());
    Some(Convention::new(Command::new(scope.dir(), words), evidence))
}
