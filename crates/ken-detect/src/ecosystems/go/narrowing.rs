//! Runs Go's tools for one path, and finds the modules that `go.work` links without a `require`.

use std::collections::{BTreeSet, HashMap};

use crate::analysis::ToolUse;
use crate::narrowing::{Selector, Target};
use crate::path;
use crate::role::Role;
use crate::scope::Scope;

/// Enough for a licence and the imports that follow it.
const IMPORT_BYTES: u64 = 16 << 10;

pub(super) fn select(target: Target<'_>, run: &ToolUse) -> Option<Selector> {
    let folder = if target.is_folder() { target.path } else { path::parent(target.path) };
    let mut pattern = path::relative(&run.dir, folder);
    if pattern != path::ROOT {
        pattern.insert_str(0, "./");
    }
    if target.is_folder() {
        pattern.push_str("/...");
    }
    let has_source = || !target.is_folder() || target.files_in(folder).iter().any(|it| is_go(it));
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

/// The folders of the workspace's modules that the scope's source imports.
pub(super) fn imported_modules(scope: Scope<'_>) -> Vec<&str> {
    if scope.workspace.members.is_empty() {
        return Vec::new();
    }
    let mut imports = BTreeSet::new();
    let target = Target { scope, role: Role::Build, path: scope.dir() };
    let is_own = |file: &str| {
        let mut dirs = path::ancestors(file);
        dirs.find(|dir| scope.workspace.package_at(dir).is_some()) == Some(scope.dir())
    };
    for file in target.files_in(scope.dir()).into_iter().filter(|it| is_go(it) && is_own(it)) {
        let head = scope.files().head(&file, IMPORT_BYTES).unwrap_or_default();
        let lines = head.lines().take_while(|line| !line.starts_with("func "));
        imports.extend(lines.filter_map(|line| line.split('"').nth(1)).map(str::to_owned));
    }
    let modules: HashMap<&str, &str> =
        scope.workspace.packages().map(|it| (it.name.as_str(), it.dir.as_str())).collect();
    let module_of =
        |import: &String| path::ancestors(import).find_map(|it| modules.get(it).copied());
    imports.iter().filter_map(module_of).collect()
}
