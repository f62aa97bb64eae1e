use toml::de::{DeTable, DeValue};

use super::{Lines, Node, SyntaxError, Value};

// The parser bounds nesting itself.
pub(super) fn parse(text: &str) -> Result<Node, SyntaxError> {
    let lines = Lines::of(text);
    let table = DeTable::parse(text).map_err(|error| SyntaxError {
        line: error.span().map_or(1, |span| lines.at(span.start)),
        cause: error.message().to_owned(),
    })?;
    Ok(convert(DeValue::Table(table.into_inner()), 0, &lines))
}

fn convert(value: DeValue<'_>, offset: usize, lines: &Lines) -> Node {
    let value = match value {
        DeValue::String(string) => Value::scalar(string),
        DeValue::Integer(integer) => Value::scalar(integer.as_str()),
        DeValue::Float(float) => Value::scalar(float.as_str()),
        DeValue::Boolean(boolean) => Value::scalar(boolean.to_string()),
        DeValue::Datetime(datetime) => Value::scalar(datetime.to_string()),
        DeValue::Array(items) => {
            let items = items.into_iter().map(|item| {
                let start = item.span().start;
                convert(item.into_inner(), start, lines)
            });
            Value::List(items.collect())
        }
        DeValue::Table(table) => {
            let entries = table.into_iter().map(|(key, value)| {
                let node = convert(value.into_inner(), key.span().start, lines);
                (key.into_inner().into(), node)
            });
            Value::Map(entries.collect())
        }
    };
    Node { line: lines.at(offset), value }
}
