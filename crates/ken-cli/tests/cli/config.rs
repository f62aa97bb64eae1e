//! `ken.yaml` and `--config`.

use crate::support::Fixture;

const MAKEFILE: &str = "-- Makefile --\ntest:\n\t@touch ran\n";

#[test]
fn a_mistake_that_could_change_a_command_runs_nothing() {
    let fixture = Fixture::new(&format!("{MAKEFILE}-- ken.yaml --\nverfication: {{}}\n"));
    insta::assert_snapshot!(fixture.ken(&["make:test"]), @r"
    status: 2
    --- stdout
    --- stderr
    error: ken.yaml:1: unknown key `verfication`; the nearest valid one is `verification`
      hint: nothing was done, since this mistake could change what runs
    ");
    assert!(!fixture.root.join("ran").exists());
    assert_eq!(fixture.report()["warnings"][0]["path"], "ken.yaml");
}

#[test]
fn a_mistake_in_a_description_only_warns() {
    let fixture = Fixture::new(&format!("{MAKEFILE}-- ken.yaml --\ndetection: {{rule: }}\n"));
    assert!(
        fixture.ken(&["make:test"]).ok().stderr.contains("warning: ken.yaml:1: unknown key `rule`")
    );
    assert!(fixture.root.join("ran").exists());
}

#[test]
fn a_named_file_replaces_the_projects_and_may_lie_outside() {
    let fixture = Fixture::new("-- go.mod --\nmodule a\n-- ken.yaml --\nbroken: [\n");
    fixture.write("../other.yaml", "\u{feff}verification:\r\n  go:\r\n    test: echo mine\r\n");
    assert_eq!(fixture.ken(&["--config", "../other.yaml", "test"]).ok().stdout, "mine\n");
}

#[test]
fn a_missing_or_newer_file_stops_even_a_report() {
    let fixture = Fixture::new("-- new.yaml --\nschema_version: 3\n-- dir/a --\n");
    let causes = [("gone.yaml", "not read"), ("new.yaml", "newer ken"), ("dir", "a folder")];
    for (file, cause) in causes {
        let run = fixture.ken(&["--config", file, "--detect", "."]);
        assert_eq!((run.status, run.stdout.as_str()), (2, ""), "{run}");
        assert!(run.stderr.contains(file) && run.stderr.contains(cause), "{run}");
    }
}
