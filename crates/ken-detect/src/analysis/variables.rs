//! The shell variables that a script sets to plain text, or is given.

use std::collections::HashMap;

/// Longer values are data, not a list of paths or options.
const VALUE_BYTES: usize = 256;

pub(super) struct Variables<'a> {
    own: HashMap<&'a str, &'a str>,
    /// `NAME=value` words from whatever started the script.
    inherited: &'a [String],
    /// What `$@` stands for, if the script is a file that was given arguments.
    arguments: &'a [String],
}

impl<'a> Variables<'a> {
    pub(super) fn inheriting(inherited: &'a [String]) -> Self {
        Self { own: HashMap::new(), inherited, arguments: &[] }
    }

    pub(super) fn with_arguments(self, arguments: &'a [String]) -> Self {
        Self { arguments, ..self }
    }

    /// Takes in what a command assigns. A script that `asks_about_ci` may fix everywhere but there.
    pub(super) fn assign(&mut self, words: &'a [String], asks_about_ci: bool) {
        let assigned = words.iter().skip_while(|word| *word == "export");
        if assigned.clone().all(|word| assignment(word).is_some()) {
            for word in assigned {
                let Some((name, value)) = assignment(word).filter(|it| is_plain(it.1)) else {
                    continue;
                };
                // The branches of an `if` are all read, and the first value is the usual one.
                if !self.own.contains_key(name) || asks_about_ci && asks_to_rewrite(word) {
                    self.own.insert(name, value);
                }
            }
        }
    }

    /// The words with the known variables filled in.
    pub(super) fn fill(&self, words: &[String]) -> Vec<String> {
        let mut filled = Vec::with_capacity(words.len());
        // Arguments are seldom passed on twice, and each time would multiply the line.
        let mut arguments = Some(self.arguments).filter(|it| !it.is_empty());
        for word in words {
            let is_all = matches!(word.as_str(), "$@" | "$*" | "${@}" | "${*}");
            match (arguments.take_if(|_| is_all), self.leading(word)) {
                (Some(arguments), _) => filled.extend_from_slice(arguments),
                (_, Some((value, ""))) => {
                    filled.extend(value.split_whitespace().map(str::to_owned));
                }
                (_, Some((value, rest))) => filled.push([value, rest].concat()),
                (_, None) => filled.push(word.clone()),
            }
        }
        filled
    }

    /// The value of the variable that a word starts with, and the rest of the word.
    fn leading<'w>(&self, word: &'w str) -> Option<(&'w str, &'w str)>
    where
        'a: 'w,
    {
        let reference = word.strip_prefix('$')?;
        let (name, rest) = match reference.strip_prefix('{') {
            Some(braced) => braced.split_once('}')?,
            None => {
                reference.split_at(reference.find(|it| !is_name(it)).unwrap_or(reference.len()))
            }
        };
        let (name, default) = name.split_once(":-").map_or((name, None), |(it, or)| (it, Some(or)));
        Some((self.value(name).or(default).filter(|it| is_plain(it))?, rest))
    }

    fn value(&self, name: &str) -> Option<&'a str> {
        if let Ok(position) = name.parse::<usize>() {
            return self.arguments.get(position.checked_sub(1)?).map(String::as_str);
        }
        let inherited = || self.inherited.iter().filter_map(|it| assignment(it));
        self.own.get(name).copied().or_else(|| Some(inherited().rfind(|it| it.0 == name)?.1))
    }
}

fn is_plain(value: &str) -> bool {
    !value.contains('$') && value.len() <= VALUE_BYTES
}

/// The name and value of a `NAME=value` word.
pub(super) fn assignment(word: &str) -> Option<(&str, &str)> {
    let end = word.bytes().position(|byte| !is_name(byte.into())).filter(|&end| end > 0)?;
    Some((&word[..end], word[end..].strip_prefix('=')?))
}

fn is_name(letter: char) -> bool {
    letter.is_ascii_alphanumeric() || letter == '_'
}

/// Whether a `NAME=value` word tells a check to rewrite files, as `FIX=1`, `UPDATE_SNAPSHOTS=true`
/// and `FLAGS=--write` do.
pub(super) fn asks_to_rewrite(word: &str) -> bool {
    let Some((name, value)) = assignment(word) else { return false };
    let names = |wanted: &[&str]| {
        name.split('_').any(|part| wanted.iter().any(|it| part.eq_ignore_ascii_case(it)))
    };
    let is_about_files = !name.contains('_')
        || names(&["snapshot", "snapshots", "snaps", "expect", "golden", "insta", "fixtures"]);
    let is_switched_on = matches!(value, "1" | "true" | "yes" | "always")
        && (names(&["fix", "autofix", "bless"]) || is_about_files && names(&["update", "write"]))
        && !names(&["no", "skip", "disable"]);
    is_switched_on || value.split(' ').any(|it| matches!(it, "--fix" | "--write" | "overwrite"))
}
