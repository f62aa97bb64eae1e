//! The `syntax` command of a language whose parser takes one file at a time.

use crate::command::Step;
use crate::path;
use crate::scope::Scope;

/// Runs `checker`, a fixed line of shell, on each source file that matches `pattern`, and fails if
/// it fails on any. `None` if the scope has no source in `language`.
pub(super) fn check(
    scope: Scope<'_>,
    language: &str,
    pattern: &str,
    checker: &str,
) -> Option<Step> {
    let mut dirs = scope.source_dirs(language);
    // The package's folder also holds its dependencies, so only its own files are taken from it.
    if let Some(own) = dirs.iter().position(|dir| dir == path::ROOT) {
        let suffix = pattern.trim_start_matches('*');
        let files = scope.files().folder(scope.dir()).files().filter(|name| name.ends_with(suffix));
        dirs.splice(
            own..=own,
            files.filter(|name| !name.starts_with('.')).map(|name| format!("./{name}")),
        );
    }
    let each = format!(r#"s=0; for f; do {checker} "$f" || s=1; done; exit $s"#);
    let tail = [
        "-name",
        "node_modules",
        "-prune",
        "-o",
        "-name",
        pattern,
        "-exec",
        "sh",
        "-c",
        &each,
        "sh",
        "{}",
        "+",
    ];
    let words = ["find"].into_iter().chain(dirs.iter().map(String::as_str)).chain(tail);
    (!dirs.is_empty()).then(|| Step::new(words))
}
