//! One lenient tree, with line numbers, for JSON, TOML, YAML and XML.
//!
//! Asking for what is not there, or is of another type, gives an empty answer, so a mistyped field
//! costs only itself.

mod json;
mod lines;
mod toml;
mod xml;
mod yaml;

use std::ops::Index;

pub(crate) use self::lines::Lines;
use crate::limits;

/// The syntaxes that parse into a tree.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Syntax {
    Json,
    /// JSON with comments and trailing commas.
    Jsonc,
    Toml,
    Yaml,
    Xml,
}

impl Syntax {
    pub(crate) fn parse(self, text: &str) -> Result<Node, SyntaxError> {
        match self {
            Self::Json => json::parse(text, false),
            Self::Jsonc => json::parse(text, true),
            Self::Toml => toml::parse(text),
            Self::Yaml => yaml::parse(text),
            Self::Xml => xml::parse(text),
        }
    }

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Json | Self::Jsonc => "JSON",
            Self::Toml => "TOML",
            Self::Yaml => "YAML",
            Self::Xml => "XML",
        }
    }
}

#[derive(Debug)]
pub(crate) struct SyntaxError {
    pub line: u32,
    pub cause: String,
}

impl SyntaxError {
    fn too_deep(line: u32) -> Self {
        Self { line, cause: format!("nested more than {} levels deep", limits::NESTING) }
    }
}

/// A value, and the line on which it or its key starts.
#[derive(Clone, Debug)]
pub(crate) struct Node {
    pub line: u32,
    value: Value,
}

#[derive(Clone, Debug)]
enum Value {
    Missing,
    Null,
    /// A string, number or boolean, as written. `block` marks a YAML `|` or `>` scalar.
    Scalar {
        text: Box<str>,
        block: bool,
    },
    List(Vec<Node>),
    Map(Vec<(Box<str>, Node)>),
}

pub(crate) static MISSING: Node = Node { line: 0, value: Value::Missing };

impl Value {
    fn scalar(text: impl Into<Box<str>>) -> Self {
        Self::Scalar { text: text.into(), block: false }
    }
}

impl Node {
    /// Whether the key is there at all, even with a null value.
    pub(crate) fn exists(&self) -> bool {
        !matches!(self.value, Value::Missing)
    }

    /// This node, if it exists.
    pub(crate) fn present(&self) -> Option<&Self> {
        self.exists().then_some(self)
    }

    pub(crate) fn is_map(&self) -> bool {
        matches!(self.value, Value::Map(_))
    }

    pub(crate) fn is_list(&self) -> bool {
        matches!(self.value, Value::List(_))
    }

    /// A scalar as written, or an XML element's text.
    pub(crate) fn text(&self) -> Option<&str> {
        match &self.value {
            Value::Scalar { text, .. } => Some(text),
            Value::Map(_) => self[xml::TEXT].text(),
            _ => None,
        }
    }

    /// The line on which a scalar's text starts: for a YAML block, the one after its key.
    pub(crate) fn text_line(&self) -> u32 {
        self.line + u32::from(matches!(self.value, Value::Scalar { block: true, .. }))
    }

    pub(crate) fn is_true(&self) -> bool {
        self.text().is_some_and(|text| text.eq_ignore_ascii_case("true"))
    }

    pub(crate) fn is_false(&self) -> bool {
        self.text().is_some_and(|text| text.eq_ignore_ascii_case("false"))
    }

    /// A list's items. Any other value counts as a list of itself, as most formats allow.
    pub(crate) fn items(&self) -> &[Self] {
        match &self.value {
            Value::Missing | Value::Null => &[],
            Value::List(items) => items,
            _ => std::slice::from_ref(self),
        }
    }

    /// The scalars among [`Self::items`].
    pub(crate) fn texts(&self) -> impl Iterator<Item = &str> {
        self.items().iter().filter_map(Self::text)
    }

    /// A map's keys and values, in the file's order. XML attributes have keys such as `@name`.
    pub(crate) fn entries(&self) -> impl DoubleEndedIterator<Item = (&str, &Self)> {
        let entries = if let Value::Map(entries) = &self.value { entries.as_slice() } else { &[] };
        entries.iter().map(|(key, node)| (&**key, node))
    }

    /// Every value under a key that may repeat, as an XML element's name does.
    pub(crate) fn all<'a>(&'a self, key: &str) -> impl Iterator<Item = &'a Self> {
        self.entries().filter(move |(name, _)| *name == key).map(|(_, node)| node)
    }

    /// The value at a dotted path such as `tool.ruff.fix`.
    pub(crate) fn at(&self, dotted: &str) -> &Self {
        dotted.split('.').fold(self, |node, key| &node[key])
    }
}

impl Index<&str> for Node {
    type Output = Self;

    /// The last value under `key`, since a repeated key replaces the earlier one.
    fn index(&self, key: &str) -> &Self {
        self.entries().rfind(|(name, _)| *name == key).map_or(&MISSING, |(_, node)| node)
    }
}

#[cfg(test)]
mod tests;
