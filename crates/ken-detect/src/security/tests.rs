use super::{Finding, Topic};
use crate::project::Project;
use crate::testing::{answer, told};

const NPM: &str = "-- package.json --\n{\"dependencies\": {\"a\": \"^1.0.0\"}}\n";
const GO: &str = "-- go.mod --\nmodule x\nrequire example.com/a v1.0.0\n";
const PIP: &str = "-- requirements.txt --\na==1.0\n";

fn ask(fixture: &str, topic: Topic, outputs: &[(i32, &str, &str)]) -> Vec<String> {
    let project = Project::in_memory(fixture);
    let section = project.security().into_iter().find(|it| it.subject.topic == topic).unwrap();
    told(&answer(&section.query, outputs), |finding| match finding {
        Finding::Vulnerable(it) => {
            let ids: Vec<_> = it.advisories.keys().collect();
            format!("{} {:?} {ids:?} {:?}", it.package, it.severity, it.remedies).replace('"', "")
        }
        Finding::Secret(secret) => secret.to_string(),
        other => serde_json::to_string(other).unwrap().replace('"', ""),
    })
}

fn audit(fixture: &str, status: i32, stdout: &str) -> Vec<String> {
    ask(fixture, Topic::Dependencies, &[(status, stdout, "")])
}

#[test]
fn output_that_is_no_report_never_passes() {
    let locked = |lock| format!("{NPM}-- {lock} --\n");
    let fixtures = [
        NPM.to_owned(),
        locked("pnpm-lock.yaml"),
        locked("yarn.lock"),
        locked(".yarnrc.yml"),
        locked("bun.lock"),
        GO.to_owned(),
        PIP.to_owned(),
        "-- Cargo.toml --\n[package]\nname = 'x'\n-- Cargo.lock --\n".to_owned(),
        "-- pyproject.toml --\n[project]\ndependencies = ['a']\n-- uv.lock --\n".to_owned(),
        "-- composer.json --\n{}\n-- composer.lock --\n".to_owned(),
    ];
    let deep = "[".repeat(100_000);
    for fixture in &fixtures {
        for (status, stdout) in
            [(0, "<html>"), (0, r#"{"error": "no"}"#), (1, "{}"), (1, ""), (0, "{"), (0, &deep)]
        {
            let told = audit(fixture, status, stdout);
            assert!(
                told.len() == 1 && told[0].starts_with("Failed"),
                "{fixture}{stdout:.20}: {told:?}"
            );
        }
    }
}

#[test]
fn a_broken_manifest_is_not_one_without_dependencies() {
    assert_eq!(
        audit("-- package.json --\n{}", 0, ""),
        ["Unsupported: it declares no dependencies"]
    );
    assert!(audit("-- package.json --\n{", 0, "")[0].starts_with("Failed: package.json"));
}

#[test]
fn npm_names_the_package_whose_update_mends_another() {
    let report = r#"{"vulnerabilities": {
        "a": {"severity": "high", "via": ["b"], "fixAvailable": {"name": "a", "version": "2.0.0"}},
        "b": {"via": [{"source": 1, "severity": "high"}, {"source": 2, "severity": "odd"}], "fixAvailable": false}
    }}"#;
    assert_eq!(
        audit(NPM, 1, report),
        ["b None [2] {}", "a Some(High) [through b] {update a to 2.0.0}", "b Some(High) [1] {}"]
    );
}

#[test]
fn yarn_classic_has_a_mask_for_a_status() {
    let fixture = format!("{NPM}-- yarn.lock --\n");
    let advisory = r#"{"type":"auditAdvisory","data":{"advisory":
        {"id":7,"module_name":"a","severity":"high","patched_versions":"<0.0.0"}}}"#;
    let summary = r#"{"type":"auditSummary","data":{}}"#;
    assert_eq!(
        audit(&fixture, 8, &[advisory, advisory, summary].join("\n")),
        ["a Some(High) [7] {}"]
    );
    assert_eq!(audit(&fixture, 0, summary), [""; 0]);
}

#[test]
fn govulncheck_counts_what_the_code_calls() {
    let stream = r#"{"config": {"protocol_version": "v1.0.0"}}
        {"osv": {"id": "GO-1", "summary": "Flaw"}}
        {"finding": {"osv": "GO-2", "trace": [{"module": "example.com/b"}]}}
        {"finding": {"osv": "GO-1", "fixed_version": "v1.0.1",
            "trace": [{"module": "example.com/a", "function": "F"}, {"module": "x", "function": "main"}]}}"#;
    assert_eq!(audit(GO, 0, stream), ["example.com/a None [GO-1] {update to v1.0.1}"]);
    assert_eq!(audit(GO, 0, r#"{"config": {}}"#), [""; 0]);
}

#[test]
fn a_skipped_dependency_is_no_pass() {
    let report = r#"{"dependencies": [{"name": "a", "skip_reason": "not found"}]}"#;
    assert_eq!(audit(PIP, 0, report), ["Failed: pip-audit skipped a: not found"]);
}

#[test]
fn findings_do_not_hide_what_was_skipped() {
    let report = r#"{"dependencies": [{"name": "a", "skip_reason": "not found"},
        {"name": "b", "vulns": [{"id": "X", "fix_versions": []}]}, {"name": "c", "skip_reason": ""}]}"#;
    let told = ["b None [X] {}", "Failed: pip-audit skipped a and 1 more: not found"];
    assert_eq!(audit(PIP, 1, report), told);
}

#[test]
fn dependencies_that_ken_cannot_name_are_still_audited() {
    for fixture in [
        "-- pyproject.toml --\n[project]\nname = 'a'\ndynamic = ['dependencies']\n-- uv.lock --",
        "-- requirements.txt --\ngit+https://example.com/a.git",
    ] {
        assert_eq!(audit(fixture, 2, ""), ["Failed: the tool exited with status 2"]);
    }
    assert_eq!(
        audit("-- requirements.txt --\n# none", 2, ""),
        ["Unsupported: it declares no dependencies"]
    );
}

#[test]
fn an_old_uv_gives_way_to_osv_scanner() {
    let fixture = "-- pyproject.toml --\n[project]\ndependencies = ['a']\n-- uv.lock --\n";
    let old = (2, "", "error: unrecognized subcommand 'audit'");
    assert_eq!(ask(fixture, Topic::Dependencies, &[old, (0, r#"{"results": []}"#, "")]), [""; 0]);
    assert_eq!(
        ask(fixture, Topic::Dependencies, &[old]),
        ["ToolMissing: this version of uv cannot audit"]
    );
}

#[test]
fn signatures_fail_where_a_signing_registry_has_none() {
    let signatures = |audit, sample| ask(NPM, Topic::Signatures, &[audit, (0, sample, "")]);
    let report = r#"{"invalid": [], "missing": [{"name": "a", "version": "1.0.0"}]}"#;
    assert_eq!(signatures((1, report, ""), "[{}]"), ["{package:a@1.0.0,signature:missing}"]);
    assert_eq!(signatures((0, r#"{"invalid": [], "missing": []}"#, ""), "[{}]"), [""; 0]);
    assert!(signatures((1, "", "error"), "[{}]")[0].starts_with("Failed"));
    assert!(signatures((1, "", "error"), "")[0].starts_with("Unsupported"));
}

#[test]
fn scanners_give_places_and_never_values() {
    let scan = |file, status, stdout| {
        ask(
            &format!("-- {file} --\n"),
            Topic::Secrets,
            &[(status, stdout, "error: VALUE"), (0, ".env\0", "")],
        )
    };
    let gitleaks = r#"[{"RuleID": "r", "File": "a.txt", "StartLine": 3, "Secret": "VALUE"},
        {"RuleID": "r", "File": ".env", "StartLine": 1, "Secret": "VALUE"}]"#;
    assert_eq!(scan(".gitleaks.toml", 1, gitleaks), ["a.txt:3: r"]);
    let nosecrets = r#"[{"rule_id": "r", "path": "./a.txt", "line": 3, "preview": "VALUE"}]"#;
    assert_eq!(scan(".nosecrets.toml", 1, nosecrets), ["a.txt:3: r"]);
    let secretlint =
        "project/a: b.txt:3:9: [ID] found: VALUE [Error/@s/preset > @s/rule]\n\n1 problem";
    assert_eq!(scan(".secretlintrc.json", 1, secretlint), ["a: b.txt:3: @s/rule"]);
    assert_eq!(
        scan(".secretlintrc.json", 2, "VALUE"),
        ["Failed: secretlint gave no report, and exited with status 2"]
    );
    assert_eq!(scan("a.txt", 0, ""), ["Unsupported: the project uses no secret scanner"]);
}
