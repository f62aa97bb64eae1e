//! Runs Go's tools for one path.

use crate::analysis::ToolUse;
use crate::narrowing::{Selector, Target, files_in};
use crate::path;
use crate::role::Role;

pub(super) fn select(target: Target<'_>, run: &ToolUse) -> Option<Selector> {
    let folder = if target.is_folder() { target.path } else { path::parent(target.path) };
    let mut pattern = path::relative(&run.dir, folder);
    if pattern != path::ROOT {
        pattern.insert_str(0, "./");
    }
    if target.is_folder() {
        pattern.push_str("/...");
    }
    let has_source =
        || !target.is_folder() || files_in(target.scope.files(), folder).iter().any(|it| is_go(it));
    let args = match run.tool.key {
        _ if !target.is_source() || !has_source() || is_ignored(target) => return None,
        "go test" if target.role == Role::Test => {
            let filter = tests_of(target).filter(|_| !run.has(&["-run"]));
            filter.into_iter().chain([pattern]).collect()
        }
        "go test" | "go vet" | "golangci-lint run" | "staticcheck" => vec![pattern],
        "gofmt" | "gofumpt" | "goimports" if !target.is_folder() => vec![target.argument(run)],
        _ => return None,
    };
    Some(Selector { valued: &["-coverpkg"], ..Selector::paths(args) })
}

fn is_go(file: &str) -> bool {
    file.ends_with(".go")
}

fn is_ignored(target: Target<'_>) -> bool {
    path::segments(target.path).any(|it| it == "testdata")
}

/// The flag that runs the test functions of one file.
fn tests_of(target: Target<'_>) -> Option<String> {
    let text =
        target.scope.files().text(target.path).filter(|_| target.path.ends_with("_test.go"))?;
    // A suite's methods and a spec's blocks are run by a function that may be in another file.
    if text.contains(") Test") || text.contains("var _ = ") {
        return None;
    }
    let names = text.lines().filter_map(|line| line.strip_prefix("func ")?.split_once('('));
    let is_test = |name: &&str| {
        *name != "TestMain" && ["Test", "Example", "Fuzz"].iter().any(|it| name.starts_with(it))
    };
    let names: Vec<&str> = names.map(|(name, _)| name).filter(is_test).collect();
    (!names.is_empty()).then(|| format!("-run=^({})$", names.join("|")))
}

/// Whether a line may be an import, alone or in a block: at most a name, and then a quoted path.
pub(super) fn may_import(line: &str) -> bool {
    let before = line.split('"').next().unwrap_or(line);
    before.trim_start_matches("import").split_whitespace().count() <= 1
}
