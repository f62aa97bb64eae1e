//! Runs Ruby's tools for one path.

use super::conventions::bundled;
use crate::analysis::ToolUse;
use crate::narrowing::{Selector, Target};

const VALUED: &[&str] = &["-I", "--default-path", "--pattern", "-P", "--exclude-pattern"];

pub(super) fn select(target: Target<'_>, run: &ToolUse) -> Option<Selector> {
    let own = target.argument(run);
    let has_tests = || !target.test_files(&[]).is_empty() && !own.ends_with("_helper.rb");
    let selector = match run.tool.key {
        "rspec" | "rails test" if has_tests() => Selector::paths([own]),
        "rake test" if has_tests() && !target.is_folder() => {
            Selector::flags([format!("TEST={own}")])
        }
        "rubocop" | "standardrb" if target.is_source() => Selector::paths([own]),
        _ => return None,
    };
    let is_plain = run.tool.key == "rspec" && run.dir == target.scope.dir();
    let launcher = is_plain.then(|| bundled(target.scope, ["rspec"]));
    Some(Selector { valued: VALUED, launcher, ..selector })
}
