//! Runs Python's tools for one path.

use super::provision;
use crate::analysis::ToolUse;
use crate::narrowing::{Selector, Target};
use crate::path;

/// Flags whose value is a folder or a pattern.
#[rustfmt::skip]
const VALUED: &[&str] = &[
    "--cov", "--rootdir", "--confcutdir", "--ignore", "--ignore-glob", "--deselect", "--exclude",
    "--extend-exclude", "--source-roots", "--project", "-p",
];

pub(super) fn select(target: Target<'_>, run: &ToolUse) -> Option<Selector> {
    let own = target.argument(run);
    let has_tests = || target.test_files(&[]).iter().any(|it| path::name(it) != "conftest.py");
    let arg = match run.tool.key {
        "pytest" | "py.test" if has_tests() => own,
        "manage.py test" if has_tests() => {
            let module = own.trim_end_matches(".py");
            // Django takes a folder by its path, and a file only by its module's name.
            if target.is_folder() { own.clone() } else { module.replace('/', ".") }
        }
        "ruff check" | "ruff format" | "flake8" | "pylint" | "black" | "isort" | "mypy"
        | "pyright" | "basedpyright" | "ty check"
            if target.is_source() =>
        {
            own
        }
        _ => return None,
    };
    let words = run.words_before_args();
    let interpreter = if run.is_wrapped_by(&["python"]) { &["python", "-m"][..] } else { &[] };
    let words = interpreter.iter().copied().chain(words.iter().map(String::as_str));
    let provider = provision::provider(target.scope, &run.words[0]);
    let launcher = provider
        .filter(|_| run.dir == target.scope.dir())
        .map(|it| provision::run(target.scope, Some(it), words));
    Some(Selector { valued: VALUED, launcher, ..Selector::paths([arg]) })
}
