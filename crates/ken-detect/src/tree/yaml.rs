//! Builds the first document from parser events. Tags are dropped; aliases and `<<` are applied.

use std::collections::{HashMap, HashSet};

use granit_parser::{Event, Parser, ScalarStyle, StrInput};

use super::{Node, SyntaxError, Value};
use crate::limits;

pub(super) fn parse(text: &str) -> Result<Node, SyntaxError> {
    let mut builder =
        Builder { parser: Parser::new_from_str(text), anchors: HashMap::new(), repeated_bytes: 0 };
    Ok(builder.node(0)?.unwrap_or(Node { line: 1, value: Value::Null }))
}

struct Builder<'a> {
    parser: Parser<'a, StrInput<'a>>,
    anchors: HashMap<usize, Node>,
    repeated_bytes: usize,
}

impl Builder<'_> {
    /// The next node, or `None` where the enclosing collection ends.
    fn node(&mut self, depth: usize) -> Result<Option<Node>, SyntaxError> {
        while let Some(next) = self.parser.next() {
            let (event, span) = next.map_err(|error| SyntaxError {
                line: error.marker().line() as u32,
                cause: error.info(),
            })?;
            let line = span.start.line() as u32;
            if depth > limits::NESTING {
                return Err(SyntaxError::too_deep(line));
            }
            let (value, anchor) = match event {
                Event::Scalar { value, style, anchor_id, .. } => (scalar(&value, style), anchor_id),
                Event::SequenceStart { anchor_id, .. } => (self.list(depth + 1)?, anchor_id),
                Event::MappingStart { anchor_id, .. } => (self.map(depth + 1)?, anchor_id),
                Event::Alias { anchor_id, .. } => {
                    let value = self.anchors.get(&anchor_id).map(|node| node.value.clone());
                    let node = Node { line, value: value.unwrap_or(Value::Null) };
                    self.charge(&node, depth)?;
                    return Ok(Some(node));
                }
                Event::SequenceEnd { .. } | Event::MappingEnd { .. } => break,
                _ => continue,
            };
            let node = Node { line, value };
            if anchor != 0 {
                self.charge(&node, depth)?;
                self.anchors.insert(anchor, node.clone());
            }
            return Ok(Some(node));
        }
        Ok(None)
    }

    fn list(&mut self, depth: usize) -> Result<Value, SyntaxError> {
        let mut items = Vec::new();
        while let Some(item) = self.node(depth)? {
            items.push(item);
        }
        Ok(Value::List(items))
    }

    fn map(&mut self, depth: usize) -> Result<Value, SyntaxError> {
        let mut entries = Vec::new();
        let mut merged = Vec::new();
        while let Some(key) = self.node(depth)? {
            let Some(node) = self.node(depth)? else { break };
            match key.value {
                Value::Scalar { text, .. } if &*text == "<<" => merged.push(node),
                Value::Scalar { text, .. } => entries.push((text, Node { line: key.line, ..node })),
                _ => {}
            }
        }
        if !merged.is_empty() {
            let mut taken: HashSet<Box<str>> = entries.iter().map(|(key, _)| key.clone()).collect();
            let inherited = merged.iter().flat_map(Node::items).flat_map(Node::entries);
            let inherited = inherited.filter(|(key, _)| taken.insert((*key).into()));
            entries.extend(inherited.map(|(key, node)| (key.into(), node.clone())));
        }
        Ok(Value::Map(entries))
    }

    /// Counts a copied node against the limits, which aliases could otherwise sidestep.
    fn charge(&mut self, node: &Node, depth: usize) -> Result<(), SyntaxError> {
        if depth > limits::NESTING {
            return Err(SyntaxError::too_deep(node.line));
        }
        self.repeated_bytes += size_of::<Node>();
        match &node.value {
            Value::Missing | Value::Null => {}
            Value::Scalar { text, .. } => self.repeated_bytes += text.len(),
            Value::List(items) => items.iter().try_for_each(|item| self.charge(item, depth + 1))?,
            Value::Map(entries) => entries.iter().try_for_each(|(key, node)| {
                self.repeated_bytes += key.len();
                self.charge(node, depth + 1)
            })?,
        }
        if self.repeated_bytes > limits::ALIAS_BYTES {
            let cause = format!("aliases repeat more than {} MiB", limits::ALIAS_BYTES >> 20);
            return Err(SyntaxError { line: node.line, cause });
        }
        Ok(())
    }
}

fn scalar(text: &str, style: ScalarStyle) -> Value {
    match style {
        ScalarStyle::Plain { .. } if matches!(text, "" | "~" | "null") => Value::Null,
        _ => {
            let block = matches!(style, ScalarStyle::Literal { .. } | ScalarStyle::Folded { .. });
            Value::Scalar { text: text.into(), block }
        }
    }
}
