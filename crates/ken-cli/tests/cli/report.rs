//! The report's formats, held against its schemas.

use serde_json::{Value, json};

use crate::support::Fixture;

const SHOP: &str = r#"
-- package.json --
{
  "name": "shop",
  "scripts": { "test": "vitest run", "build": "next build" },
  "dependencies": { "next": "^15.0.0", "prisma": "6", "pg": "8", "zod": "3.10" },
  "devDependencies": { "vitest": "3", "typescript": "5" }
}
-- package-lock.json --
-- tsconfig.json --
{}
-- vercel.json --
-- .github/workflows/ci.yml --
on: push
-- src/cart/index.ts --
import next from "next";
"#;

/// Names and values that a careless encoder would turn into numbers, lists or nothing.
const AWKWARD: &str = r#"
-- package.json --
{ "name": "true", "version": "01", "workspaces": ["*"], "dependencies": { "react": "1e3", "- a: [b], \"c\"\n": "null" } }
-- a, b|é/package.json --
{ "name": " ", "scripts": { "test": "jest" } }
-- Cargo.toml --
[broken
"#;

fn problems(schema: &Value, report: &Value) -> Option<String> {
    let (mut compiler, mut schemas) = (boon::Compiler::new(), boon::Schemas::new());
    compiler.enable_format_assertions();
    compiler.add_resource("urn:report", schema.clone()).unwrap();
    let index = compiler.compile("urn:report", &mut schemas).unwrap();
    schemas.validate(report, index).err().map(|error| format!("{error:#}"))
}

/// What consumers of the plain stack summary rely on.
fn summary_schema() -> Value {
    let list = |item: Value| json!({ "type": "array", "items": item });
    let text = || json!({ "type": "string" });
    let named = |keys: &[&str]| {
        let properties: Value = keys.iter().map(|&key| (key, text())).collect();
        list(json!({ "type": "object", "properties": properties }))
    };
    let plain =
        ["languages", "build_tools", "databases", "cloud_providers", "ci_cd", "manifests_found"];
    let mut properties: Value = plain.into_iter().map(|key| (key, list(text()))).collect();
    properties["project_root"] = text();
    properties["scanned_at"] = json!({ "type": "string", "format": "date-time" });
    properties["frameworks"] = named(&["name", "version", "category"]);
    properties["test_frameworks"] = named(&["name", "version"]);
    let required: Vec<_> = properties.as_object().unwrap().keys().collect();
    json!({ "type": "object", "properties": properties, "required": required })
}

#[test]
fn reports_validate_against_both_schemas() {
    let committed = include_str!("../../../../docs/report.schema.json");
    let schemas = [serde_json::from_str(committed).unwrap(), summary_schema()];
    for files in ["", SHOP, AWKWARD] {
        let report = Fixture::new(files).ken(&["--verify-usage", "--json", "--detect"]).ok().json();
        let mut spoilt = report.clone();
        spoilt["frameworks"] = json!([{ "name": "a", "category": "backend", "version": 1 }]);
        for schema in &schemas {
            assert_eq!(problems(schema, &report), None);
            assert!(problems(schema, &spoilt).is_some());
        }
    }
}

#[test]
fn toon_decodes_to_the_same_data_as_json() {
    for files in ["", SHOP, AWKWARD] {
        let fixture = Fixture::new(files);
        let run = |format| {
            fixture.command(crate::support::KEN).args(["--detect", "--format", format]).output()
        };
        let toon = String::from_utf8(run("toon").unwrap().stdout).unwrap();
        let json: Value = serde_json::from_slice(&run("json").unwrap().stdout).unwrap();
        assert_eq!(toon_format::decode_default::<Value>(&toon).unwrap(), json);
    }
}

#[test]
fn the_text_view_is_one_screen() {
    let screen = Fixture::new(SHOP).ken(&["--detect"]).ok().stdout;
    assert!(screen.lines().count() <= 24 && screen.lines().all(|it| it.len() <= 80), "{screen}");
    insta::assert_snapshot!(screen.split("  install").next().unwrap(), @r"
    shop  [ROOT]

      languages     typescript
      ecosystems    node (npm)
      profile       typescript-package
      stack         typescript: next, vitest, prisma

      frameworks    next, react
      data          postgresql, prisma
      testing       vitest
      checks        typescript
      build tools   npm
      delivery      github-actions, vercel
      also          zod
    ");
}

#[test]
fn the_markdown_view_is_a_page_of_tables() {
    let page =
        Fixture::new(SHOP).ken(&["--detect", "--verify-usage", "--format", "markdown"]).ok().stdout;
    for line in [
        "# shop",
        "| typescript | next | vitest | prisma |  |",
        "| frontend | next (imported) | ^15.0.0 | `package.json:4` |",
        "| library | zod (only declared) | 3.10 | `package.json:4` |",
        "| cart | `src/cart` |",
    ] {
        assert!(page.lines().any(|it| it == line), "{line}\n{page}");
    }
}

#[test]
fn each_flag_empties_its_view() {
    let fixture = Fixture::new(SHOP);
    let views = [
        ("--no-dev", "test_frameworks"),
        ("--no-test-tools", "test_frameworks"),
        ("--no-frameworks", "frameworks"),
    ];
    for (flag, view) in views {
        assert_ne!(fixture.report()[view], json!([]));
        assert_eq!(fixture.ken(&[flag, "--json", "--detect"]).json()[view], json!([]), "{flag}");
    }
}
