//! Real auditors, against a service or database that has findings, has none, and refuses.

use serde_json::Value;

use super::registry::{ADDRESS, Locked, assert_unchecked, findings};
use crate::support::Fixture;

const SECURITY: &[&str] = &["--security", "--json"];
const FIELDS: &[&str] = &["package", "severity", "remedies"];

/// Returns the report with findings.
#[track_caller]
fn three_states(project: &Locked, expected: [&str; 2]) -> Value {
    let run = project.ken("findings", SECURITY);
    assert_eq!(
        (run.status, findings(&run.json()["sections"][0], FIELDS)),
        (1, expected.map(String::from).into())
    );
    assert_eq!(project.ken("clean", SECURITY).ok().json()["sections"][0]["outcome"], "clean");
    assert_unchecked(&project.ken("refusing", SECURITY));
    run.json()
}

#[track_caller]
fn assert_licences(report: &Value) {
    let section = report["sections"].as_array().unwrap().last().unwrap();
    assert_eq!(findings(section, &["terms", "packages"]), ["unknown [deep]", "other [alpha,beta]"]);
}

const PATCHED: [&str; 2] = ["beta high [update to >=1.1.0]", "deep low [update to >=1.0.1]"];
const NO_REMEDY: [&str; 2] = ["beta high []", "deep low []"];
const NO_SEVERITY: [&str; 2] = ["beta null [update to 1.1.0]", "deep null [update to 1.0.1]"];

#[test]
#[ignore = "needs scripts/test-live"]
fn npm_audits() {
    let expected = ["beta high [run `npm audit fix`]", "deep low [run `npm audit fix`]"];
    assert_licences(&three_states(&Locked::node("npm", "bin"), expected));
}

#[test]
#[ignore = "needs scripts/test-live"]
fn pnpm_audits() {
    assert_licences(&three_states(&Locked::node("pnpm", "bin"), PATCHED));
}

#[test]
#[ignore = "needs scripts/test-live"]
fn bun_audits() {
    assert_licences(&three_states(&Locked::node("bun", "bin"), NO_REMEDY));
}

#[test]
#[ignore = "needs scripts/test-live"]
fn yarn_audits() {
    three_states(&Locked::node("yarn", "yarn4/bin"), NO_REMEDY);
}

/// Its audit goes to one fixed host, which the namespace does not have.
#[test]
#[ignore = "needs scripts/test-live"]
fn yarn_classic_cannot_reach_its_service() {
    let run = Locked::node("yarn", "yarn1/bin").ken("clean", SECURITY);
    assert_unchecked(&run);
    assert_licences(&run.json());
}

#[test]
#[ignore = "needs scripts/test-live"]
fn uv_audits() {
    three_states(
        &Locked::uv().adding("uv", "audit", &format!("--service-url {ADDRESS}")),
        NO_SEVERITY,
    );
}

#[test]
#[ignore = "needs scripts/test-live"]
fn pip_audit_audits() {
    let project =
        Locked::by(Fixture::new("-- requirements.txt --\nbeta==1.0.0\ndeep==1.0.0"), &["true"]);
    let options = format!("--disable-pip --no-deps -s osv --osv-url {ADDRESS}/v1/query");
    three_states(&project.adding("pip-audit", "--format", &options), NO_SEVERITY);
}

#[test]
#[ignore = "needs scripts/test-live"]
fn cargo_audit_audits() {
    let project = Locked::cargo();
    let audit = |database: &str, patched: &str| {
        let advisory = format!(
            "```toml\n[advisory]\nid = 'RUSTSEC-2020-0001'\npackage = 'beta'\ndate = '2020-01-01'
[versions]\npatched = ['{patched}']\n```\n\n# Flaw\n\nText.\n"
        );
        project.0.write("../db/crates/beta/RUSTSEC-2020-0001.md", advisory);
        project.0.write(
            ".cargo/audit.toml",
            format!("[database]\n{database}\nstale = true\n[yanked]\nenabled = false"),
        );
        project.ken("clean", SECURITY)
    };
    let local = "path = '../db'\nfetch = false";
    let run = audit(local, ">=1.1.0");
    assert_eq!(run.status, 1);
    assert_eq!(findings(&run.json()["sections"][0], FIELDS), ["beta null [update to >=1.1.0]"]);
    assert_licences(&run.json());
    assert_eq!(audit(local, ">=1.0.0").ok().json()["sections"][0]["outcome"], "clean");
    assert_unchecked(&audit(
        "path = '../fetched'\nfetch = true\nurl = 'https://127.0.0.1:4873/db'",
        ">=1.0.0",
    ));
}

#[test]
#[ignore = "needs scripts/test-live"]
fn osv_scanner_audits_other_lock_files() {
    let lock = |version| format!("GEM\n  specs:\n    beta ({version})\n");
    let fixture = Fixture::new(
        r#"-- Gemfile --
gem "beta"
-- ../db/osv-scanner/RubyGems/GHSA-1.json --
{"id": "GHSA-1", "modified": "2020-01-01T00:00:00Z", "database_specific": {"severity": "HIGH"},
 "affected": [{"package": {"name": "beta", "ecosystem": "RubyGems"},
   "ranges": [{"type": "ECOSYSTEM", "events": [{"introduced": "0"}, {"fixed": "1.1.0"}]}]}]}"#,
    );
    let fixture = fixture.env("OSV_SCANNER_LOCAL_DB_CACHE_DIRECTORY", "../db");
    let project = Locked::by(fixture, &["true"]).adding("osv-scanner", "scan", "--offline");
    project.0.write("Gemfile.lock", lock("1.0.0"));
    assert_unchecked(&project.ken("clean", SECURITY));

    let zip = "cd ../db/osv-scanner/RubyGems && python3 -m zipfile -c all.zip GHSA-1.json";
    project.0.run("sh", &["-c", zip]).ok();
    assert_eq!(
        findings(&project.ken("clean", SECURITY).json()["sections"][0], FIELDS),
        ["beta high [update to 1.1.0]"]
    );
    project.0.write("Gemfile.lock", lock("1.1.0"));
    project.ken("clean", SECURITY).ok();
}
