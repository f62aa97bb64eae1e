//! Go's part in the health checks.

use crate::checks::{Drift, Kind, Rules, Site, Work};
use crate::command::Command;
use crate::scope::Scope;

pub(super) static RULES: Rules = Rules {
    contained: without_binary,
    // The build cache is safe to share, but golangci-lint refuses to run beside itself.
    takes_turns: |site| site.task.is_some() || site.programs().any(|it| it == "golangci-lint"),
    installers: &[
        ("gofumpt", "go install mvdan.cc/gofumpt@latest"),
        (
            "golangci-lint",
            "go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@latest",
        ),
        ("gotestsum", "go install gotest.tools/gotestsum@latest"),
        ("staticcheck", "go install honnef.co/go/tools/cmd/staticcheck@latest"),
    ],
    error_statuses: &[("golangci-lint run", &[3, 4, 5, 6, 7])],
    errors: &[("go: updates to go.mod needed", "go.mod is out of date")],
    drift,
    ..Rules::USUAL
};

const DRIFT: Drift =
    Drift { ask: "go mod tidy -diff", says: &["diff current/go."], mend: "go mod tidy" };

/// Where the pattern matches one program, `go build` would write it into the project.
fn without_binary(site: &Site<'_>) -> Command {
    let mut command = site.command.clone();
    if site.kind == Some(Kind::BUILD) && site.runs(&["go", "build"]) {
        let nowhere = if cfg!(windows) { "NUL" } else { "/dev/null" };
        command.main.args.insert(1, format!("-o={nowhere}"));
    }
    command
}

/// `tidy` ignores `go.work`, and would look online for a module that only the workspace provides.
fn drift(scope: Scope<'_>) -> Vec<Work> {
    let is_sibling = |name: &str| scope.packages().any(|it| it.name == name);
    let locked = scope.packages().filter(|module| {
        !module.dependencies.is_empty() || scope.files().is_committed(&module.file("go.sum"))
    });
    let work = locked.map(|module| {
        match module.dependencies.iter().find(|it| it.dir.is_none() && is_sibling(&it.name)) {
            Some(sibling) => {
                Work::NotApplicable(format!("only go.work gives {} {}", module.name, sibling.name))
            }
            None => Work::Run(DRIFT.run(&module.dir).into()),
        }
    });
    work.collect()
}
