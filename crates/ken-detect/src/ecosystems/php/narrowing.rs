//! Runs PHP's tools for one path.

use super::manifest;
use crate::analysis::ToolUse;
use crate::command::Command;
use crate::narrowing::{Selector, Target};
use crate::path;

const VALUED: &[&str] = &["-c", "--configuration", "--coverage-filter", "--whitelist"];

pub(super) fn select(target: Target<'_>, run: &ToolUse) -> Option<Selector> {
    let is_fit = match run.tool.key {
        // Some versions ignore a path when they are given a suite.
        _ if run.has(&["--testsuite"]) => false,
        "phpunit" | "simple-phpunit" | "pest" | "paratest" | "artisan test" => {
            !target.test_files(&[]).is_empty()
        }
        "phpstan analyse" | "phpcs" | "phpcbf" | "pint" => target.is_source(),
        _ => false,
    };
    let scope = target.scope;
    let words = run.words_before_args();
    let launcher = (run.dir == scope.dir() && run.wrappers.is_empty() && words[0] != "artisan")
        .then(|| {
            let bin = path::as_argument(&manifest::bin_dir(scope.files(), scope.package));
            Command::new(&run.dir, [format!("{bin}/{}", words[0])]).args(&words[1..])
        });
    is_fit.then(|| Selector { valued: VALUED, launcher, ..Selector::paths([target.argument(run)]) })
}
