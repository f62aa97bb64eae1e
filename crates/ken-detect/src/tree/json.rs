use jsonc_parser::ast::{self, ObjectPropName};
use jsonc_parser::common::Ranged;
use jsonc_parser::{CollectOptions, ParseOptions, parse_to_ast};

use super::{Lines, Node, SyntaxError, Value};
use crate::limits;

pub(super) fn parse(text: &str, with_comments: bool) -> Result<Node, SyntaxError> {
    let options = ParseOptions {
        allow_comments: with_comments,
        allow_trailing_commas: with_comments,
        allow_loose_object_property_names: false,
        allow_missing_commas: false,
        allow_single_quoted_strings: false,
        ..ParseOptions::default()
    };
    let parsed = parse_to_ast(text, &CollectOptions::default(), &options).map_err(|error| {
        SyntaxError { line: error.line_display() as u32, cause: error.kind().to_string() }
    })?;
    match parsed.value {
        Some(value) => convert(value, 1, &Lines::of(text), 0),
        None if with_comments => Ok(Node { line: 1, value: Value::Null }),
        None => Err(SyntaxError { line: 1, cause: "the file is empty".into() }),
    }
}

fn convert(
    value: ast::Value<'_>,
    line: u32,
    lines: &Lines,
    depth: usize,
) -> Result<Node, SyntaxError> {
    if depth > limits::NESTING {
        return Err(SyntaxError::too_deep(line));
    }
    let child = |value, start| convert(value, lines.at(start), lines, depth + 1);
    let value = match value {
        ast::Value::NullKeyword(_) => Value::Null,
        ast::Value::StringLit(string) => Value::scalar(string.value),
        ast::Value::NumberLit(number) => Value::scalar(number.value),
        ast::Value::BooleanLit(boolean) => Value::scalar(boolean.value.to_string()),
        ast::Value::Array(array) => {
            let items = array.elements.into_iter().map(|item| {
                let start = item.start();
                child(item, start)
            });
            Value::List(items.collect::<Result<_, _>>()?)
        }
        ast::Value::Object(object) => {
            let entries = object.properties.into_iter().map(|property| {
                let node = child(property.value, property.name.start())?;
                Ok(match property.name {
                    ObjectPropName::String(name) => (name.value.into(), node),
                    ObjectPropName::Word(name) => (name.value.into(), node),
                })
            });
            Value::Map(entries.collect::<Result<_, _>>()?)
        }
    };
    Ok(Node { line, value })
}
