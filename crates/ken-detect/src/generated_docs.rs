//! Holds the generated pages of `docs/` current. `UPDATE_EXPECT=1 cargo test` rewrites them.

use expect_test::expect_file;
use schemars::generate::SchemaSettings;

use crate::report::Report;

#[test]
fn the_report_schema_is_current() {
    let generator = SchemaSettings::draft07().for_serialize().into_generator();
    let schema = serde_json::to_string_pretty(&generator.into_root_schema_for::<Report>()).unwrap();
    expect_file!["../../../docs/report.schema.json"].assert_eq(&(schema + "\n"));
}
