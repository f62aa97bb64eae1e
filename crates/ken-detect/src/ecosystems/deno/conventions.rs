//! Deno's own subcommands. Run at a workspace's root, each covers the members too.

use super::{manifest, tasks};
use crate::command::Command;
use crate::ecosystems::{Convention, node};
use crate::evidence::Evidence;
use crate::path;
use crate::role::Role;
use crate::scope::Scope;

pub(super) fn of(scope: Scope<'_>, role: Role) -> Option<Convention> {
    let built_in = |key: &'static str| {
        let (words, seen) = scope.fitted(key, role, &[]);
        let evidence = scope.manifest(format!("{key} is built in"));
        Convention::new(Command::new(scope.dir(), words), evidence).citing(seen)
    };
    match role {
        Role::Install => {
            let root = &scope.workspace.root;
            let frozen = root.manager.lock_file.as_ref().map(|_| "--frozen");
            let command = Command::new(&root.dir, ["deno", "install"]).args(frozen);
            Some(Convention::new(command, root.manager.evidence.clone()))
        }
        Role::Test => {
            // A member's own task knows which permissions its tests need.
            let mut members = scope.packages().skip(1);
            let members_decide = members.any(|it| tasks::is_declared(scope, it, "test"));
            if members_decide { None } else { runner(scope, "deno test", "test") }
        }
        Role::Bench => runner(scope, "deno bench", "bench"),
        Role::Lint => Some(built_in("deno lint")),
        Role::Typecheck => Some(built_in("deno check")),
        Role::Format | Role::FormatCheck => Some(built_in("deno fmt")),
        Role::Dev | Role::Build | Role::Syntax => None,
    }
}

/// `deno test` or `deno bench`, with no more permissions than the project itself grants.
fn runner(scope: Scope<'_>, key: &'static str, kind: &str) -> Option<Convention> {
    let file = scope.find_file(|file| is_of_kind(file, kind))?;
    let is_grant = |arg: &&String| {
        let is_short = matches!(arg.get(..2), Some("-A" | "-R" | "-W" | "-N" | "-E" | "-S" | "-P"));
        is_short
            || ["--allow-", "--unstable", "--permission-set"].iter().any(|it| arg.starts_with(it))
    };
    let seen = scope.seen(key).find(|run| run.args().iter().any(|arg| is_grant(&arg)));
    let grants = seen.into_iter().flat_map(|run| run.args()).filter(is_grant);
    let has_set = manifest::config(scope.files(), scope.dir())[kind]["permissions"].exists();
    let command = Command::new(scope.dir(), key.split(' '))
        .args(grants.filter(|it| !it.contains('$')))
        .args((has_set && seen.is_none()).then_some("--permission-set"));
    let granted = seen.map(|run| run.evidence.because("grants these permissions"));
    Some(Convention::new(command, Evidence::of(file, format!("is run by {key}"))).citing(granted))
}

/// Deno looks for `test.ts`, `*_test.ts`, `*.test.ts` and anything in `__tests__`.
fn is_of_kind(file: &str, kind: &str) -> bool {
    let Some((stem, extension)) = path::name(file).rsplit_once('.') else { return false };
    let is_named_so = stem.rsplit(['_', '.']).next() == Some(kind);
    node::LANGUAGES.iter().any(|language| language.extensions.contains(&extension))
        && (is_named_so || kind == "test" && path::segments(file).any(|it| it == "__tests__"))
}
