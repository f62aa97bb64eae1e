//! The table of developer tools. `analysis::tool` documents the fields, and the compiler checks them.

use std::path::Path;

use crate::rows::{self, Row};

pub(crate) fn table() -> String {
    let mut all = rows::of_ecosystems("tools.toml");
    all.extend(rows::read(Path::new("src/analysis/tools.toml"), ""));
    all.sort_by(|a, b| a.key.cmp(&b.key));
    if let Some(pair) = all.windows(2).find(|pair| pair[0].key == pair[1].key) {
        panic!("the tool {} has two rows", pair[0].key);
    }
    format!("&[{}]", all.iter().map(tool).collect::<Vec<_>>().join(",\n"))
}

fn tool(row: &Row) -> String {
    let fields = row.fields.iter().map(|(name, value)| {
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
