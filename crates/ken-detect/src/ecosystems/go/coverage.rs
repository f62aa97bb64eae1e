//! Whether the packages that a task names are all that have tests.

use crate::analysis::{ToolUse, positionals};
use crate::layout::FolderKind;
use crate::path;
use crate::role::Role;
use crate::scope::Scope;

#[rustfmt::skip]
const VALUED: &[&str] = &[
    "-count", "-covermode", "-coverpkg", "-coverprofile", "-cpu", "-p", "-parallel", "-run", "-tags",
    "-timeout",
];

/// A test beside the source that none of the runs reaches. Suites in folders of their own or behind
/// a build tag are left out on purpose.
pub(super) fn missed_test(scope: Scope<'_>, tools: &[&ToolUse]) -> Option<String> {
    let runs = tools.iter().filter(|it| it.serves(Role::Test));
    let patterns = runs.map(|run| patterns(run)).collect::<Option<Vec<_>>>()?.concat();
    let is_reached = |dir: &str| {
        patterns.iter().any(|(top, below)| top == dir || *below && path::contains(top, dir))
    };
    if patterns.is_empty() || patterns.contains(&(scope.dir().to_owned(), true)) {
        return None;
    }
    scope.find_file(|file| {
        let dir = path::parent(file);
        let module = || path::ancestors(dir).find(|it| scope.files().folder(it).has_file("go.mod"));
        file.ends_with("_test.go")
            && !is_reached(dir)
            && FolderKind::along(dir) == FolderKind::Product
            && !dir.contains("integration")
            && module() == Some(scope.dir())
            && scope.files().head(file, 2048).is_some_and(|it| !it.contains("//go:build"))
    })
}

/// The folders that a run names, each with whether those below count too. `None` if that cannot be told.
fn patterns(run: &ToolUse) -> Option<Vec<(String, bool)>> {
    if run.tool.key != "go test" || run.roams || run.has(&["-C"]) || run.is_wrapped_by(&["xargs"]) {
        return None;
    }
    let mut written: Vec<&str> = positionals(run.args(), VALUED).map(|(_, it)| it).collect();
    if written.is_empty() {
        written.push(".");
    }
    let pattern = |written: &str| {
        let folder = written.trim_end_matches("...");
        let is_plain = written.starts_with('.') && !written.contains(['$', '*', '{']);
        Some((path::resolve(&run.dir, folder).filter(|_| is_plain)?, folder != written))
    };
    written.into_iter().map(pattern).collect()
}
