//! The table of developer tools. `analysis::tool` documents the fields, and the compiler checks them.

use std::path::Path;

use toml::Value;

use crate::rows::{self, Row};

fn all() -> Vec<Row> {
    let mut all = rows::of_ecosystems("tools.toml");
    all.extend(rows::read(Path::new("src/analysis/tools.toml"), ""));
    all.sort_by(|a, b| a.key.cmp(&b.key));
    if let Some(pair) = all.windows(2).find(|pair| pair[0].key == pair[1].key) {
        panic!("the tool {} has two rows", pair[0].key);
    }
    all
}

pub(crate) fn table() -> String {
    format!("&[{}]", all().iter().map(tool).collect::<Vec<_>>().join(",\n"))
}

/// Each of the rows' `aliases` with the program that it stands for, sorted.
pub(crate) fn aliases() -> String {
    let mut pairs = Vec::new();
    for row in all() {
        let names = row.fields.get("aliases").and_then(Value::as_array).into_iter().flatten();
        pairs.extend(names.filter_map(Value::as_str).map(|it| (it.to_owned(), row.key.clone())));
    }
    pairs.sort();
    format!("&{pairs:?}")
}

fn tool(row: &Row) -> String {
    let fields = row.fields.iter().filter(|(name, _)| *name != "aliases").map(|(name, value)| {
        let literal = rows::literal(value, &|text| match name.as_str() {
            "roles" | "switches" => rows::variant("Role", text),
            "hazard" => format!("Some({})", rows::variant("Hazard", text)),
            _ => format!("{text:?}"),
        });
        format!("{name}: {literal}, ")
    });
    let fields: String = fields.collect();
    format!("Tool {{ key: {:?}, ecosystem: {:?}, {fields}..Tool::PLAIN }}", row.key, row.ecosystem)
}
