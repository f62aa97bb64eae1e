//! `ken --init` and `ken --drift`.

use crate::support::Fixture;

const APP: &str = "-- package.json --\n{\"dependencies\": {\"vue\": \"3\"}}\n-- src/a.js --\n";

#[test]
fn drift_is_named_until_it_is_recorded_again() {
    let fixture = Fixture::new(APP);
    assert_eq!(fixture.ken(&["--init"]).ok().stdout, "wrote ken.lock\nwrote ken.yaml\n");
    fixture.ken(&["--drift"]).ok();
    fixture.add(&APP.replace("vue", "react"));
    insta::assert_snapshot!(fixture.ken(&["--drift"]), @r"
    status: 1
    --- stdout
    ✗ The project has drifted from ken.lock.

    frameworks
      - vue
      + react

    If that is intended, run `ken --init` again.
    --- stderr
    ");
    fixture.write("ken.yaml", "# mine\n");
    assert_eq!(fixture.ken(&["--init"]).ok().stdout, "wrote ken.lock\n");
    assert_eq!(fixture.read("ken.yaml"), "# mine\n");
    assert_eq!(fixture.ken(&["--drift", "--json"]).ok().json()["drifted"], false);
}

#[test]
fn a_moved_checkout_has_not_drifted() {
    let mut fixture = Fixture::new(APP);
    fixture.ken(&["--init"]).ok();
    let moved = fixture.root.with_file_name("elsewhere");
    std::fs::rename(&fixture.root, &moved).unwrap();
    fixture.root = moved;
    fixture.ken(&["--drift"]).ok();
}

#[test]
fn a_dry_run_writes_nothing() {
    let fixture = Fixture::new("");
    assert!(fixture.ken(&["--init", "--dry-run"]).ok().stdout.starts_with("would write ken.lock"));
    assert_eq!(fixture.git(&["status", "--short"]), "");
}

#[test]
fn a_record_that_cannot_be_used_is_no_pass() {
    let fixture = Fixture::new(APP);
    let fails_with = |flag, cause| {
        let run = fixture.ken(&[flag]);
        assert!(run.status == 1 && run.stderr.contains(cause), "{run}");
    };
    fails_with("--drift", "there is no ken.lock");
    fixture.write("ken.lock", "<<<<<<< ours");
    fails_with("--drift", "ken.lock cannot be read");
    fixture.write("ken.lock", "{\"format_version\": 2}");
    fails_with("--drift", "needs a newer ken");
    fails_with("--init", "needs a newer ken");
}
