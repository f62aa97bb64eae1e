//! The small projects in `tests/cases`, each held against its model-labelled answers. Most were
//! prompted by a public bug report against a similar tool, which `source` names.

use std::collections::BTreeSet;
use std::fs;

use base64::prelude::{BASE64_STANDARD, Engine};
use fancy_regex::Regex;
use serde_json::Value;

use crate::support::Fixture;

#[test]
fn every_case_gets_its_labelled_answers() {
    let cases: Vec<_> =
        fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/cases")).unwrap().collect();
    assert!(cases.len() >= 64);
    let mut wrong = Vec::new();
    for file in cases.into_iter().map(|entry| entry.unwrap().path()) {
        let case: Value = serde_json::from_slice(&fs::read(&file).unwrap()).unwrap();
        let report = lay_out(&case)
            .ken(&["-C", case["cwd"].as_str().unwrap_or("."), "--detect", "--json"])
            .ok()
            .json();
        for (key, wanted) in case["expect"].as_object().unwrap() {
            if !holds(key, wanted, &report) {
                wrong.push(format!("{}: {key}", file.file_stem().unwrap().display()));
            }
        }
    }
    assert_eq!(wrong, [""; 0]);
}

fn lay_out(case: &Value) -> Fixture {
    let fixture = Fixture::new("");
    for (name, content) in case["files"].as_object().unwrap() {
        match (content.as_str(), content["base64"].as_str(), content["symlink"].as_str()) {
            (Some(text), ..) => fixture.write(name, text),
            (_, Some(encoded), _) => fixture.write(name, BASE64_STANDARD.decode(encoded).unwrap()),
            (.., target) => {
                std::os::unix::fs::symlink(target.unwrap(), fixture.root.join(name)).unwrap();
            }
        }
    }
    fixture
}

fn holds(key: &str, wanted: &Value, report: &Value) -> bool {
    let is_among = |got: &Value| wanted.as_array().unwrap().contains(got);
    let found = |list: &str, field: &str| names(&report[list], field);
    let wanted_names = || names(wanted, "");
    match key {
        "root" => wanted == "." && report["project_root"] == "[ROOT]",
        "language" => is_among(&report["languages"][0]),
        "primary" | "package_manager" => is_among(&report[key]),
        "monorepo" => is_among(&report[key]["kind"]),
        "members" => found(key, "path") == wanted_names(),
        "ecosystems" | "technologies" => found(key, "name").is_superset(&wanted_names()),
        "not_ecosystems" | "not_technologies" => {
            found(&key[4..], "name").is_disjoint(&wanted_names())
        }
        "warnings" => found(key, "path") == wanted_names(),
        "commands" => {
            let mut labels = wanted.as_object().unwrap().iter();
            labels.all(|(role, label)| is_accepted(report[key][role][0]["run"].as_str(), label))
        }
        _ => panic!("no rule for `{key}`"),
    }
}

/// A list's strings or their `field`, compared without hyphens and dots.
fn names(list: &Value, field: &str) -> BTreeSet<String> {
    let names =
        list.as_array().unwrap().iter().map(|it| it.as_str().or(it[field].as_str()).unwrap());
    names.map(|name| name.replace(['-', '.'], "").trim_end_matches("js").to_owned()).collect()
}

fn is_accepted(line: Option<&str>, label: &Value) -> bool {
    let Some(line) = line else { return label.is_null() };
    let line = line.replace("python3 -m venv .venv && ", "");
    let matches = |key: &str| {
        let mut patterns = label[key].as_array().into_iter().flatten();
        patterns
            .any(|pattern| Regex::new(pattern.as_str().unwrap()).unwrap().is_match(&line).unwrap())
    };
    matches("accept") && !matches("reject")
}
