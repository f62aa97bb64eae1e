use crate::project::Project;
use crate::testing::tasks;

/// A task's description, and the tools that it ends in.
fn task(fixture: &str, name: &str) -> (String, Vec<String>) {
    let project = Project::in_memory(fixture);
    let task = project.tasks_in(".").iter().find(|task| task.name == name).unwrap();
    let tools = project.behaviour(task).tools.iter().map(|it| format!("{}: {}", it.dir, it.line()));
    (task.settings.description.clone().unwrap_or_default(), tools.collect())
}

const MAKE: &str = "
-- Makefile --
GO ?= go
FLAGS := -race \\
    -cover
DIRS = $(shell ls)
include mk/*.mk .env

.PHONY: test
test: deps out/app ## Run the suite
\t@$(GO) test $(FLAGS) ./...
\t$(MAKE) -C web check
# Fetch modules
deps: ; go mod download
deps: EXTRA = 1
out/app: main.go
\tgo build -o $@
each: $(DIRS:%=vet/%)
vet/%:
\tgo vet
-- .env --
-- mk/more.mk --
one two:
-- web/Makefile --
check:
\teslint .
";

#[test]
fn make_targets_come_with_includes_and_without_files() {
    assert_eq!(tasks(MAKE), ["make:one", "make:two", "make:test", "make:deps", "make:each"]);
    assert!(Project::in_memory(MAKE).report().warnings.is_empty());
}

#[test]
fn make_variables_prerequisites_and_submakes_are_followed() {
    let (description, tools) = task(MAKE, "test");
    assert_eq!(description, "Run the suite");
    assert_eq!(
        tools,
        [
            ".: go mod download",
            ".: go build -o out/app",
            ".: go test -race -cover ./...",
            "web: eslint ."
        ]
    );
    assert_eq!(task(MAKE, "deps").0, "Fetch modules");
    assert_eq!(task(MAKE, "each").1, [".: go vet"]);
}

#[test]
fn make_variables_cannot_multiply() {
    let doubling = (1..60).map(|n| format!("V{n} = $(V{0})$(V{0})\n", n - 1)).collect::<String>();
    assert_eq!(tasks(&format!("-- Makefile --\nV0 = $(V59)\n{doubling}a:\n\t$(V59)")), ["make:a"]);
}

const JUST: &str = r#"
-- justfile --
set shell := ["bash", "-c"]
paths := "src tests"
import 'more.just'
mod web
alias t := test

# Run the suite
test filter="a:b" *args: _prepare (lint "x")
    @pytest {{paths}} -k {{filter}} {{args}}

[doc("Lint it")]
lint mode:
    #!/usr/bin/env bash
    ruff check

[private]
secret:
_prepare:
-- more.just --
docs:
-- web/mod.just --
build:
    vite build
"#;

#[test]
fn just_recipes_come_with_imports_modules_and_parameters() {
    assert_eq!(tasks(JUST), ["just:docs", "just:web::build", "just:test", "just:lint"]);
    let tools = vec![".: ruff check".to_owned(), ".: pytest src tests -k a:b".to_owned()];
    assert_eq!(task(JUST, "test"), ("Run the suite".to_owned(), tools));
    assert_eq!(task(JUST, "lint").0, "Lint it");
    assert_eq!(task(JUST, "web::build").1, ["web: vite build"]);
}

#[test]
fn taskfiles_come_with_namespaces_and_variables() {
    let fixture = "
        -- Taskfile.yml --
        vars: {PACKAGES: ./...}
        includes:
          web: {taskfile: ./web, dir: ./web}
        tasks:
          test:
            desc: Run the suite
            deps: [prepare]
            cmds: ['go test {{.PACKAGES}} {{.CLI_ARGS}}', {task: 'web:test'}]
          prepare: {internal: true, cmd: go mod download}
        -- web/Taskfile.yml --
        tasks: {test: jest}
    ";
    assert_eq!(tasks(fixture), ["task:test", "task:web:test"]);
    assert_eq!(task(fixture, "test").1, [".: go mod download", "web: jest", ".: go test ./..."]);
}

#[test]
fn mise_tasks_come_from_its_configuration_and_its_folders() {
    let fixture = r#"
        -- mise.toml --
        [tasks.ci]
        depends = ["check:*"]
        run = ["pytest"]
        -- mise-tasks/check/types --
        #!/bin/sh
        #MISE description="Check types"
        mypy
    "#;
    assert_eq!(task(fixture, "ci").1, [".: mypy", ".: pytest"]);
    assert_eq!(task(fixture, "check:types").0, "Check types");
}

#[test]
fn only_customary_scripts_are_tasks() {
    let fixture =
        "-- scripts/test --\n#!/bin/sh\n-- scripts/odd --\n#!/bin/sh\n-- bin/server --\nELF";
    assert_eq!(tasks(fixture), ["script:test"]);
}
