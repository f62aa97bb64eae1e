//! An element becomes a map of its attributes (`@name`), its children and its text. The document is
//! a map with the root element as its one entry.

use roxmltree::{Document, ParsingOptions};

use super::{Lines, Node, SyntaxError, Value};
use crate::limits;

pub(super) const TEXT: &str = "#text";

pub(super) fn parse(text: &str) -> Result<Node, SyntaxError> {
    let lines = Lines::of(text);
    // Entities can multiply a file's size, and no build tool's manifest needs them.
    if let Some(offset) = text.find("<!ENTITY") {
        let cause = "entity declarations are not expanded".into();
        return Err(SyntaxError { line: lines.at(offset), cause });
    }
    let options = ParsingOptions { allow_dtd: true, ..ParsingOptions::default() };
    let document = Document::parse_with_options(text, options)
        .map_err(|error| SyntaxError { line: error.pos().row, cause: error.to_string() })?;
    convert(document.root(), &lines, 0)
}

fn convert(
    element: roxmltree::Node<'_, '_>,
    lines: &Lines,
    depth: usize,
) -> Result<Node, SyntaxError> {
    let line = lines.at(element.range().start);
    if depth > limits::NESTING {
        return Err(SyntaxError::too_deep(line));
    }
    let scalar = |text: &str| Node { line, value: Value::scalar(text) };
    let mut entries: Vec<(Box<str>, Node)> = element
        .attributes()
        .map(|attribute| (format!("@{}", attribute.name()).into(), scalar(attribute.value())))
        .collect();
    let mut text = String::new();
    for child in element.children() {
        if child.is_element() {
            entries.push((child.tag_name().name().into(), convert(child, lines, depth + 1)?));
        } else if child.is_text() {
            text.push_str(child.text().unwrap_or_default().trim());
        }
    }
    if !text.is_empty() {
        entries.push((TEXT.into(), scalar(&text)));
    }
    Ok(Node { line, value: Value::Map(entries) })
}
