//! Strict reading of values. Unlike a manifest, this file is ken's own, so nothing in it may be
//! passed over in silence.

use std::collections::HashSet;

use super::{Config, Harm, Mistake, Word};
use crate::evidence::Evidence;
use crate::limits;
use crate::tree::Node;

pub(super) struct Reader<'a> {
    file: &'a str,
    /// What a mistake in the block being read puts in doubt.
    pub harm: Harm,
    pub config: Config,
}

impl<'a> Reader<'a> {
    pub(super) fn new(file: &'a str) -> Self {
        Self { file, harm: Harm::Commands, config: Config::default() }
    }

    pub(super) fn evidence(&self, node: &Node, reason: impl Into<String>) -> Evidence {
        Evidence::at(self.file, node.line, reason)
    }

    pub(super) fn mistake(&mut self, node: &Node, reason: impl Into<String>) {
        let warning = self.evidence(node, reason).into();
        self.config.mistakes.push(Mistake { warning, harm: self.harm });
    }

    /// The entries of a map whose keys the user chooses.
    pub(super) fn map<'n>(&mut self, name: &str, node: &'n Node) -> Vec<(&'n str, &'n Node)> {
        if node.is_list() || !node.is_map() && node.text().is_some() {
            self.mistake(node, format!("`{name}` must be a map of keys and values"));
        }
        let mut seen = HashSet::new();
        let (first, repeated): (Vec<_>, Vec<_>) =
            node.entries().partition(|&(key, _)| seen.insert(key));
        for (key, node) in repeated {
            self.mistake(node, format!("`{key}` is set twice"));
        }
        first
    }

    /// The entries of a map whose keys must be among `valid`. `noun` says what a key is.
    pub(super) fn keyed<'n>(
        &mut self,
        name: &str,
        node: &'n Node,
        noun: &str,
        valid: &[&str],
    ) -> Vec<(&'n str, &'n Node)> {
        let (known, others): (Vec<_>, Vec<_>) =
            self.map(name, node).into_iter().partition(|(key, _)| valid.contains(key));
        for (key, node) in others {
            self.mistake(node, unknown(noun, key, valid));
        }
        known
    }

    pub(super) fn word(&mut self, name: &str, node: &Node) -> Option<Word> {
        let text = node.text().map(str::trim).filter(|text| !text.is_empty() && !node.is_map());
        if text.is_none() {
            self.mistake(node, format!("`{name}` needs text here"));
        }
        let evidence = self.evidence(node, format!("sets {name}"));
        Some(Word { text: text?.to_owned(), evidence })
    }

    /// A list of texts. One text counts as a list of itself.
    pub(super) fn words(&mut self, name: &str, node: &Node) -> Vec<Word> {
        node.items().iter().filter_map(|item| self.word(name, item)).collect()
    }

    pub(super) fn flag(&mut self, name: &str, node: &Node) -> Option<bool> {
        let flag = (node.is_true() || node.is_false()).then(|| node.is_true());
        if flag.is_none() {
            self.mistake(node, format!("`{name}` must be true or false"));
        }
        flag
    }

    pub(super) fn number(&mut self, name: &str, node: &Node) -> Option<i64> {
        let number = node.text().and_then(|text| text.parse().ok());
        if number.is_none() {
            self.mistake(node, format!("`{name}` must be a whole number"));
        }
        number
    }
}

/// Says that `written` is no valid `noun`, and which of the `valid` ones comes nearest.
pub fn unknown(noun: &str, written: &str, valid: &[&str]) -> String {
    let written: String = written.chars().take(limits::QUOTED_LETTERS).collect();
    let lower = written.to_lowercase();
    let likeness = |other: &str| strsim::jaro_winkler(&lower, other);
    let nearest = valid.iter().rev().max_by(|a, b| likeness(a).total_cmp(&likeness(b)));
    let hint = nearest.map(|it| format!("; the nearest valid one is `{it}`"));
    format!("unknown {noun} `{written}`{}", hint.unwrap_or_default())
}
