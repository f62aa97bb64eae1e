use crate::role::Role;
use crate::testing::{dependencies, lines, report};

const MODULE: &str = "
-- go.mod --
module example.com/app // the service
tool honnef.co/go/tools/cmd/staticcheck
require (
	github.com/spf13/cobra v1.8.1
	github.com/spf13/pflag v1.0.5 // indirect
)
-- main.go --
";

#[test]
fn only_direct_requirements_and_tools_count() {
    assert_eq!(
        dependencies(MODULE),
        [
            "Production github.com/spf13/cobra v1.8.1",
            "Development honnef.co/go/tools/cmd/staticcheck"
        ]
    );
}

#[test]
fn a_broken_module_file_names_its_line() {
    let warning = &report("-- go.mod --\nmodule a\nrequire (\n b v1").warnings[0];
    assert_eq!(warning.to_string(), "go.mod:2: invalid Go module file: the block is never closed");
}

#[test]
fn gofmt_is_made_to_fail_and_spares_vendored_code() {
    let fixture = format!("{MODULE}-- vendor/a/a.go --\n-- api/api.go --");
    assert_eq!(
        lines(&fixture, Role::FormatCheck),
        [r#"test -z "$(gofmt -l api main.go 2>&1 | tee -a /dev/stderr)""#]
    );
}

#[test]
fn a_linter_that_is_configured_to_fix_is_told_not_to() {
    let fixture = format!("{MODULE}-- .golangci.yml --\nissues: {{fix: true}}");
    assert_eq!(lines(&fixture, Role::Lint), ["golangci-lint run --fix=false ./..."]);
}

#[test]
fn every_module_is_covered_with_and_without_a_workspace() {
    let nested = format!("{MODULE}-- api/go.mod --\nmodule example.com/api\n-- api/api.go --\n");
    assert_eq!(lines(&nested, Role::Test), ["go test ./...", "cd api && go test ./..."]);
    let used = format!(
        "{nested}-- go.work --\nuse (\n.\n./api\n)\n-- Makefile --\ntest:\n\tgo test ./..."
    );
    assert_eq!(lines(&used, Role::Test), ["go test ./... ./api/..."]);
}

#[test]
fn a_tool_of_the_module_is_not_on_the_path() {
    let fixture = "-- go.mod --\nmodule x\ntool honnef.co/go/tools/cmd/staticcheck\n\
        -- Makefile --\nlint:\n\tstaticcheck ./...";
    assert_eq!(lines(fixture, Role::Lint), ["go tool staticcheck ./..."]);
}
