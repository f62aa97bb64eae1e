//! Holds the generated pages of `docs/` current. `UPDATE_EXPECT=1 cargo test` rewrites them.

use std::collections::BTreeMap;

use expect_test::expect_file;
use schemars::generate::SchemaSettings;

use crate::catalogue::Entry;
use crate::report::Report;
use crate::{ecosystems, profile};

#[test]
fn the_report_schema_is_current() {
    let generator = SchemaSettings::draft07().for_serialize().into_generator();
    let schema = serde_json::to_string_pretty(&generator.into_root_schema_for::<Report>()).unwrap();
    expect_file!["../../../docs/report.schema.json"].assert_eq(&(schema + "\n"));
}

#[test]
fn the_page_of_what_is_supported_is_current() {
    let page = format!(
        "# What ken supports

This page is generated from the code by `UPDATE_EXPECT=1 cargo test -p ken-detect generated_docs`.

## Ecosystems

| Ecosystem | Languages | Managers | Manifests | Profiles |
| --- | --- | --- | --- | --- |
{}
## Technologies

The catalogue has {} technologies. [Rules in `ken.yaml`](configuration.md#detection) add more.

| Category | Count | Technologies |
| --- | --- | --- |
{}",
        ecosystem_rows(),
        Entry::all().len(),
        technology_rows()
    );
    expect_file!["../../../docs/supported.md"].assert_eq(&page);
}

fn ecosystem_rows() -> String {
    let rows = ecosystems::ALL.iter().map(|it| it.info()).map(|info| {
        let languages: Vec<_> = info.languages.iter().map(|it| it.name).collect();
        let manifests: Vec<_> = info.manifests.iter().map(|it| format!("`{it}`")).collect();
        let cells = [
            info.name.to_owned(),
            languages.join(", "),
            info.managers.join(", "),
            manifests.join(", "),
            profile::names(info).join(", "),
        ];
        format!("| {} |\n", cells.join(" | "))
    });
    rows.collect()
}

fn technology_rows() -> String {
    let mut by_category: BTreeMap<&str, Vec<&str>> = BTreeMap::new();
    for entry in Entry::all() {
        by_category.entry(entry.category()).or_default().push(entry.name());
    }
    let row = |(category, names): (&str, Vec<&str>)| {
        format!("| {category} | {} | {} |\n", names.len(), names.join(", "))
    };
    by_category.into_iter().map(row).collect()
}
