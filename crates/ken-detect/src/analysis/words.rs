//! Small questions about the words of a command line.

use std::borrow::Cow;

/// Other names of programs, such as `mvnw` for `mvn`, sorted. They are the `aliases` of a program's
/// row in a `tools.toml`.
static ALIASES: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/aliases.rs"));

/// Whether `word` is `flag`, alone, with a value, or among a few clustered letters.
pub(super) fn is_flag(word: &str, flag: &str) -> bool {
    match word.strip_prefix(flag) {
        Some("") => return true,
        Some(rest) if rest.starts_with('=') => return !matches!(rest, "=false" | "=0"),
        _ => {}
    }
    match (word.as_bytes(), flag.as_bytes()) {
        ([b'-', letters @ ..], [b'-', letter]) if letters.len() == 2 => {
            letters.iter().all(u8::is_ascii_alphabetic) && letters.contains(letter)
        }
        _ => false,
    }
}

pub(crate) fn has_flag(words: &[String], flags: &[&str]) -> bool {
    flags.iter().any(|flag| {
        // `--flag=value` may be written as two words.
        let is_apart = |(name, value): (&str, &str)| {
            words.windows(2).any(|it| it[0] == name && it[1] == value)
        };
        words.iter().any(|word| is_flag(word, flag)) || flag.split_once('=').is_some_and(is_apart)
    })
}

/// The values of every `FLAG VALUE` and `FLAG=VALUE`.
pub(crate) fn flag_values<'a>(words: &'a [String], flags: &[&str]) -> Vec<&'a str> {
    let values = words.iter().enumerate().filter_map(|(index, word)| match word.split_once('=') {
        Some((flag, value)) => flags.contains(&flag).then_some(value),
        None => words.get(index + 1).filter(|_| flags.contains(&word.as_str())).map(String::as_str),
    });
    values.collect()
}

/// The words before any `--` that are neither a flag nor the value of one of `valued`, with their
/// places.
pub(crate) fn positionals<'a>(
    words: &'a [String],
    valued: &[&str],
) -> impl Iterator<Item = (usize, &'a str)> {
    let mut is_value = false;
    let words = words.iter().map(String::as_str).take_while(|word| *word != "--").enumerate();
    words.filter(move |(_, word)| {
        let was_value = std::mem::replace(&mut is_value, false);
        is_value = !was_value && valued.contains(word);
        !was_value && !word.starts_with(['-', '+'])
    })
}

/// The name by which a program is known, however the line spells it: `./node_modules/.bin/jest`,
/// `${PREFIX}pytest`, `python3.12`, `eslint@9`, `$GOLANGCI_LINT`, `./mvnw`.
pub(crate) fn program_name(word: &str) -> Cow<'_, str> {
    let name = bare_name(word);
    let alias = ALIASES.binary_search_by(|(alias, _)| (*alias).cmp(&name));
    alias.map_or(name, |index| Cow::Borrowed(ALIASES[index].1))
}

fn bare_name(word: &str) -> Cow<'_, str> {
    let word = word
        .rsplit_once('@')
        .filter(|(name, _)| !name.is_empty() && !name.ends_with('/'))
        .map_or(word, |(name, _)| name);
    let name = word.trim_end_matches('/').rsplit('/').next().unwrap_or(word);
    if let Some(variable) = name.strip_prefix('$') {
        return match variable.split_once(['}', ')']) {
            Some((_, after)) if !after.is_empty() => bare_name(after),
            _ => {
                let variable = variable.trim_matches(['{', '}', '(', ')']).to_ascii_lowercase();
                let variable = variable.trim_end_matches("_bin").trim_end_matches("_cmd");
                Cow::Owned(variable.replace('_', "-"))
            }
        };
    }
    // The project's own `build.js` is not the tool of that name, but a dependency's is.
    let endings = [".exe", ".cmd", ".bat", ".phar", ".js", ".cjs", ".mjs"];
    let endings = if word.contains("node_modules/") { &endings } else { &endings[..4] };
    let name = endings.iter().find_map(|ending| name.strip_suffix(ending)).unwrap_or(name);
    let unversioned = name.trim_end_matches(|it: char| it.is_ascii_digit() || it == '.');
    Cow::Borrowed(if matches!(unversioned, "python" | "pip" | "php") { unversioned } else { name })
}

/// Whether a program does nothing that a task could exist for.
#[rustfmt::skip]
pub(super) fn is_builtin(program: &str) -> bool {
    matches!(program,
        "echo" | "printf" | "true" | "false" | ":" | "exit" | "return" | "test" | "[" | "[[" | "set"
        | "export" | "unset" | "local" | "readonly" | "declare" | "shift" | "for"
        | "pwd" | "sleep" | "wait" | "trap" | "command" | "which" | "type" | "hash"
        | "dirname" | "basename" | "clear" | "shopt" | "break" | "continue" | "tput" | "read"
    )
}

#[cfg(test)]
mod tests {
    use super::{is_flag, program_name};

    #[test]
    fn programs_are_known_by_their_bare_names() {
        let spellings =
            ["node_modules/x/bin/x.js", "${PREFIX}x", "x@9", "$X", "${X_BIN}", "$(BIN)/x", "@a/x"];
        for word in spellings {
            assert_eq!(program_name(word), "x", "{word}");
        }
        assert_eq!(program_name("python3.12"), "python");
        assert_eq!(program_name("./mvnw.cmd"), "mvn");
    }

    #[test]
    fn a_flag_set_to_false_is_absent() {
        assert!(is_flag("--fix=true", "--fix") && is_flag("-lw", "-w"));
        assert!(!is_flag("--fix=false", "--fix") && !is_flag("--fix-type", "--fix"));
    }
}
