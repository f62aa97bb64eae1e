//! The variables of a build file, as far as they stand for plain text.

use std::collections::HashMap;

use crate::limits;

#[derive(Clone, Default)]
pub(super) struct Variables<'a>(HashMap<&'a str, &'a str>);

impl<'a> Variables<'a> {
    pub(super) fn get(&self, name: &str) -> Option<&'a str> {
        self.0.get(name).copied()
    }

    /// `text` with each `${name}`, `$(name)` and `$name` replaced. `None` if one is unknown.
    pub(super) fn expand(&self, text: &str) -> Option<String> {
        let mut text = text.to_owned();
        for _ in 0..limits::CHAIN {
            let Some((before, rest)) = text.split_once('$') else { return Some(text) };
            let (name, after) = match rest.strip_prefix(['{', '(']) {
                Some(bracketed) => bracketed.split_once(['}', ')'])?,
                None => rest.split_at(rest.find([':', '-', '@']).unwrap_or(rest.len())),
            };
            let value = self.get(name).filter(|it| it.len() < limits::EXPANSION_BYTES)?;
            text = [before, value, after].concat();
        }
        None
    }
}

/// A later value replaces an earlier one.
impl<'a> Extend<(&'a str, &'a str)> for Variables<'a> {
    fn extend<T: IntoIterator<Item = (&'a str, &'a str)>>(&mut self, pairs: T) {
        self.0.extend(pairs);
    }
}
