//! The shell variables that a script sets to plain text.

use std::collections::HashMap;

/// Longer values are data, not a list of paths or options.
const VALUE_BYTES: usize = 256;

#[derive(Default)]
pub(super) struct Variables<'a>(HashMap<&'a str, &'a str>);

impl<'a> Variables<'a> {
    /// Takes in what a command assigns.
    pub(super) fn assign(&mut self, words: &'a [String]) {
        let assigned = words.iter().skip_while(|word| *word == "export");
        if assigned.clone().all(|word| assignment(word).is_some()) {
            for (name, value) in assigned.filter_map(|word| assignment(word)) {
                // The branches of an `if` are all read, and the first value is the usual one.
                if !value.contains('$') && value.len() <= VALUE_BYTES {
                    self.0.entry(name).or_insert(value);
                }
            }
        }
    }

    /// The words with the known variables filled in.
    pub(super) fn fill(&self, words: &[String]) -> Vec<String> {
        let mut filled = Vec::with_capacity(words.len());
        for word in words {
            match self.leading(word) {
                Some((value, "")) => filled.extend(value.split_whitespace().map(str::to_owned)),
                Some((value, rest)) => filled.push([value, rest].concat()),
                None => filled.push(word.clone()),
            }
        }
        filled
    }

    /// The value of the variable that a word starts with, and the rest of the word.
    fn leading<'w>(&self, word: &'w str) -> Option<(&'a str, &'w str)> {
        let reference = word.strip_prefix('$')?;
        let (name, rest) = match reference.strip_prefix('{') {
            Some(braced) => braced.split_once('}')?,
            None => {
                reference.split_at(reference.find(|it| !is_name(it)).unwrap_or(reference.len()))
            }
        };
        Some((self.0.get(name)?, rest))
    }
}

/// The name and value of a `NAME=value` word.
pub(super) fn assignment(word: &str) -> Option<(&str, &str)> {
    word.split_once('=').filter(|(name, _)| !name.is_empty() && name.chars().all(is_name))
}

fn is_name(letter: char) -> bool {
    letter.is_ascii_alphanumeric() || letter == '_'
}
