//! How well a task's name fits a role. The name only orders candidates; the body decides.

use crate::role::Role;

/// A name, taken apart.
pub(super) struct NameFit {
    /// 100 for the role's own name, less for synonyms and for each word that narrows it.
    pub score: i32,
    /// Whether the name alone says enough to trust a body that cannot be read.
    pub is_plain: bool,
    /// Whether a word marks it as a variant for special occasions.
    pub is_special: bool,
}

/// A word that only says which of several like tasks this is.
const NEUTRAL_COST: i32 = 6;
/// A word that narrows the task to something unknown.
const UNKNOWN_COST: i32 = 35;
/// A word that marks a variant for special occasions.
const SPECIAL_COST: i32 = 65;
/// The score of a word such as `check`, which only the body can give a meaning.
const VAGUE: i32 = 75;

/// `known` are further words that narrow nothing, such as the names of the project's packages.
/// `tools` are the programs by which the task serves the role, whose names count as synonyms.
pub(super) fn fit(
    role: Role,
    words: &[String],
    tools: &[&str],
    known: &dyn Fn(&str) -> bool,
) -> Option<NameFit> {
    let is_tool = |word: &str| {
        tools.iter().any(|it| it.contains(word) && it.split([' ', '-']).any(|it| it == word))
    };
    let strength = |word: &str| synonym(role, word).or_else(|| is_tool(word).then_some(85));
    let (best, core) = words
        .iter()
        .enumerate()
        .filter_map(|(index, word)| Some((strength(word)?, index)))
        .max()?;

    let mut fit = NameFit { score: best, is_plain: best > VAGUE, is_special: false };
    for (_, word) in words.iter().enumerate().filter(|&(index, _)| index != core) {
        let is_neutral = strength(word).is_some() || is_neutral(role, word);
        fit.score -= match word.as_str() {
            _ if is_neutral => NEUTRAL_COST,
            "test" | "tests" => SPECIAL_COST,
            word if is_special(word) => SPECIAL_COST,
            word if is_part(word) || known(word) => 2 * NEUTRAL_COST,
            _ => UNKNOWN_COST,
        };
        fit.is_plain &= is_neutral;
        fit.is_special |= !is_neutral && is_special(word);
    }
    // `format` usually rewrites, so an unreadable one is a check only if it says so, and vice versa.
    let says_check =
        words.iter().any(|word| matches!(word.as_str(), "check" | "verify" | "lint" | "test"));
    match role {
        Role::FormatCheck if says_check && words.len() > 1 => fit.score += 2 * NEUTRAL_COST,
        Role::FormatCheck => fit.is_plain = false,
        Role::Format => fit.is_plain &= !says_check,
        _ => {}
    }
    Some(fit)
}

/// Splits `test:unit`, `lint-js`, `check_types` and `runTests` into lower-case words.
pub(crate) fn split(name: &str) -> Vec<String> {
    let mut spaced = String::with_capacity(name.len());
    let mut after_lower = false;
    for letter in name.chars() {
        if after_lower && letter.is_ascii_uppercase() {
            spaced.push(' ');
        }
        after_lower = letter.is_ascii_lowercase();
        spaced.push(if letter.is_alphanumeric() { letter.to_ascii_lowercase() } else { ' ' });
    }
    spaced.split_whitespace().map(str::to_owned).collect()
}

#[rustfmt::skip]
fn synonym(role: Role, word: &str) -> Option<i32> {
    Some(match (role, word) {
        (Role::Install, "install") | (Role::Dev, "dev") | (Role::Build, "build")
        | (Role::Test, "test" | "tests") | (Role::Lint, "lint") | (Role::Syntax, "syntax")
        | (Role::Typecheck, "typecheck" | "typechecks")
        | (Role::Format | Role::FormatCheck, "format" | "fmt")
        | (Role::Bench, "bench" | "benchmark" | "benchmarks") => 100,

        (Role::Install, "setup" | "bootstrap" | "deps" | "dependencies" | "sync")
        | (Role::Dev, "develop" | "serve" | "runserver") | (Role::Build, "compile")
        | (Role::Test, "spec" | "specs" | "unit" | "unittest" | "unittests" | "runtests")
        | (Role::Lint, "linter" | "linting" | "lints" | "vet" | "analyze" | "analyse")
        | (Role::Typecheck, "types" | "type" | "typing" | "typings" | "typechecking")
        | (Role::Format | Role::FormatCheck, "formatting" | "reformat" | "prettify")
        | (Role::FormatCheck, "fmtcheck" | "checkformat") => 92,

        (Role::Dev, "start" | "server" | "run") => 86,

        (Role::Install, "init" | "requirements") | (Role::Dev, "watch")
        | (Role::Build, "all" | "bundle" | "package" | "dist") | (Role::Test, "check")
        | (Role::Lint, "check" | "style" | "static" | "quality" | "cs")
        | (Role::Typecheck, "check" | "static" | "analyze" | "analyse" | "lint" | "ts")
        | (Role::Format, "style" | "fix" | "cs")
        | (Role::FormatCheck, "check" | "style" | "lint" | "cs") => VAGUE,
        _ => return None,
    })
}

fn is_neutral(role: Role, word: &str) -> bool {
    match word {
        "all" | "ci" | "run" | "once" | "default" | "code" | "src" | "local" | "project" => true,
        "check" | "verify" | "validate" | "test" | "tests" => role.is_check(),
        "write" | "fix" => role == Role::Format,
        "dev" => matches!(role, Role::Install | Role::Build),
        "prod" | "production" | "release" => role == Role::Build,
        _ => false,
    }
}

/// Whether a word names a language or a side of an application.
#[rustfmt::skip]
fn is_part(word: &str) -> bool {
    matches!(word,
        "js" | "ts" | "py" | "python" | "go" | "rs" | "rust" | "ruby" | "php" | "node" | "javascript"
        | "typescript" | "backend" | "frontend" | "api" | "web" | "ui" | "client" | "server" | "app"
        | "lib" | "packages" | "apps"
    )
}

#[rustfmt::skip]
fn is_special(word: &str) -> bool {
    matches!(word,
        "e2e" | "integration" | "int" | "smoke" | "acceptance" | "browser" | "visual" | "load"
        | "watch" | "debug" | "inspect" | "fix" | "update" | "snapshots" | "open" | "report"
        | "cov" | "coverage" | "cover" | "docker" | "image" | "docs" | "doc" | "site" | "website"
        | "storybook" | "example" | "examples" | "demo" | "staged" | "changed" | "affected"
        | "prod" | "production" | "staging" | "deploy" | "publish" | "release" | "clean" | "db"
        | "analyze" | "size" | "fuzz" | "hooks" | "tools" | "linux" | "windows" | "darwin" | "mac"
    )
}

#[cfg(test)]
mod tests {
    use super::{fit, split};
    use crate::role::Role;

    #[test]
    fn names_order_from_the_plain_to_the_special() {
        let names = ["test", "runTests", "test:api", "check", "test-parser", "test:e2e"];
        let scores =
            names.map(|name| fit(Role::Test, &split(name), &[], &|_| false).unwrap().score);
        assert!(scores.is_sorted_by(|a, b| a > b), "{scores:?}");
        assert!(fit(Role::Test, &split("latest"), &[], &|_| false).is_none());
    }
}
