use std::collections::{HashMap, HashSet};

use super::table::{self, ENTRIES, IMPLIES, PROVIDER_AFTER, PROVIDER_FILES, Table};
use crate::options::Options;
use crate::project::Project;
use crate::report::{Report, Technology, Usage};
use crate::testing::report;

/// The technologies as `name version`, between commas.
fn shown(report: &Report) -> String {
    let show = |it: &Technology| format!("{} {}", it.name, it.version.as_deref().unwrap_or(""));
    let all: Vec<_> = report.technologies.iter().map(|it| show(it).trim().to_owned()).collect();
    all.join(", ")
}

fn found(fixture: &str) -> String {
    shown(&report(fixture))
}

fn with(fixture: &str, change: impl Fn(&mut Options)) -> Report {
    let mut options = Options::default();
    change(&mut options);
    Project::in_memory_with(fixture, &options).report()
}

fn stack(fixture: &str, language: &str) -> [String; 4] {
    let it = report(fixture).stack.remove(language).unwrap();
    [it.framework, it.test_framework, it.orm, it.router].map(Option::unwrap_or_default)
}

const SIGNALS: [&Table; 12] = [
    &table::DEPS,
    &table::DEP_PREFIXES,
    &table::FEATURES,
    &table::FILES,
    &table::FILE_PREFIXES,
    &table::FILE_SUFFIXES,
    &table::SECTIONS,
    &table::IMAGES,
    &table::ACTIONS,
    &table::ACTION_PREFIXES,
    &table::TERRAFORM,
    &table::PROVIDERS,
];

#[test]
fn no_signal_is_repeated_or_points_at_two_technologies() {
    let mut clashes = Vec::new();
    for table in SIGNALS {
        let mut seen = HashMap::new();
        for signal in table.0 {
            assert!(!signal.key().contains(['*', ' ']), "{} can never match", signal.key());
            let name = signal.entry().name();
            let other = seen.insert((signal.scope(), signal.key()), name);
            clashes.extend(other.map(|other| format!("{}: {other}, {name}", signal.key())));
        }
    }
    assert_eq!(clashes, [""; 0]);
}

#[test]
fn every_technology_can_be_found_and_has_one_spelling() {
    let signals = SIGNALS.into_iter().chain([&IMPLIES]).flat_map(|table| table.0);
    let mut reachable: HashSet<&str> = signals.map(|it| it.entry().name()).collect();
    reachable.extend(crate::ecosystems::ALL.iter().flat_map(|it| it.info().managers));
    let names = || ENTRIES.iter().map(|entry| entry.name());
    assert_eq!(names().filter(|it| !reachable.contains(it)).collect::<Vec<_>>(), [""; 0]);
    let mut spellings = HashSet::new();
    let repeated = names().filter(|it| !spellings.insert(it.replace(['-', '.', '_'], "")));
    assert_eq!(repeated.collect::<Vec<_>>(), [""; 0]);
    assert!(ENTRIES.len() >= 800);
}

#[test]
fn fields_that_belong_together_come_together() {
    for entry in ENTRIES {
        let name = entry.name();
        assert_eq!(entry.leads.is_some(), (1..=10).contains(&entry.priority), "{name}");
        let [files, words] =
            [PROVIDER_FILES, PROVIDER_AFTER].map(|it| it.within(name).0.is_empty());
        assert_eq!(files, words, "{name}");
    }
}

const APP: &str = r#"
-- package.json --
{
  "dependencies": { "next": "^15.1.0", "pg": "^8.0.0", "drizzle-orm": "latest" },
  "devDependencies": { "vitest": "3", "@testing-library/react": "16", "express": "5" },
  "prettier": {}
}
-- vitest.config.ts --
-- src/page.ts --
import Link from "next/link";
import pg from "./pg";
// import { sql } from "drizzle-orm";
const express = require("express");
"#;

#[test]
fn a_version_comes_only_from_the_main_package() {
    assert_eq!(
        found(APP),
        "drizzle, express 5, next ^15.1.0, npm, postgresql, prettier, react, testing-library 16, vitest 3"
    );
}

#[test]
fn the_highest_priority_leads() {
    assert_eq!(stack(APP, "typescript"), ["next", "vitest", "drizzle", ""]);
    let library = "-- package.json --\n{\"devDependencies\": {\"express\": \"5\"}}\n-- a.js --";
    assert_eq!(stack(library, "javascript")[0], "");
}

#[test]
fn the_short_views_sort_by_category() {
    let report = report(APP);
    let frameworks = report.frameworks.iter().map(|it| format!("{} {}", it.name, it.category));
    assert_eq!(
        frameworks.collect::<Vec<_>>(),
        ["drizzle database", "express backend", "next frontend", "react frontend"]
    );
    assert_eq!(report.test_frameworks[0].name, "vitest");
    assert_eq!([report.build_tools, report.databases], [["npm"], ["postgresql"]]);
}

#[test]
fn each_option_leaves_its_part_out_but_keeps_the_fingerprint() {
    let reports = [
        with(APP, |it| it.dev_dependencies = false),
        with(APP, |it| it.frameworks = false),
        with(APP, |it| it.test_tools = false),
    ];
    assert_eq!(
        reports.each_ref().map(shown),
        [
            "drizzle, next ^15.1.0, npm, postgresql, prettier, react",
            "npm, postgresql, prettier, testing-library 16, vitest 3",
            "drizzle, express 5, next ^15.1.0, npm, postgresql, prettier, react",
        ]
    );
    assert_eq!(reports[0].packages[0].dependencies[&crate::Class::Development], []);
    assert!(reports.iter().all(|it| it.fingerprint == report(APP).fingerprint));
}

fn imported(fixture: &str) -> Vec<String> {
    let technologies = with(fixture, |it| it.verify_usage = true).technologies;
    assert!(technologies.iter().all(|it| it.usage.is_some()));
    technologies
        .into_iter()
        .filter(|it| it.usage == Some(Usage::Imported))
        .map(|it| it.name)
        .collect()
}

#[test]
fn comments_and_local_modules_are_no_imports() {
    assert_eq!(imported(APP), ["express", "next"]);
    let python = "-- requirements.txt --\nflask\nscikit-learn\ncelery\nredis\n-- a.py --
import os, flask\nfrom sklearn.svm import SVC\nfrom .tasks import celery\n# import redis";
    assert_eq!(imported(python), ["flask", "scikit-learn"]);
    let go = "-- go.mod --\nmodule a\nrequire github.com/labstack/echo/v4 v4.1.0\nrequire gorm.io/gorm v1.0.0
-- a.go --\nimport (\n\t\"fmt\"\n\te \"github.com/labstack/echo/v4/middleware\"\n)";
    assert_eq!(imported(go), ["echo"]);
    let rust = "-- Cargo.toml --\n[dependencies]\ntokio = '1'\nactix-web = '4'\naxum = '1'
-- src/main.rs --\nuse actix_web::App;\nuse crate::axum::x;\n#[tokio::main]";
    assert_eq!(imported(rust), ["actix-web", "tokio"]);
}

#[test]
fn features_and_go_paths_find_their_rows() {
    let rust =
        "-- Cargo.toml --\n[dependencies]\nsqlx = { version = '0.8', features = ['sqlite'] }";
    assert_eq!(found(rust), "cargo, sqlite, sqlx 0.8");
    let go = "-- go.mod --\nmodule a\nrequire github.com/labstack/echo/v4 v4.1.0
tool github.com/golangci/golangci-lint/v2/cmd/golangci-lint";
    assert_eq!(found(go), "echo v4.1.0, golangci-lint");
}

#[test]
fn deno_uses_the_rows_of_both_registries() {
    let imports = r#"{"imports": {"a": "jsr:@oak/oak@17", "b": "npm:zod@3"}}"#;
    assert_eq!(found(&format!("-- deno.json --\n{imports}")), "deno, oak 17, zod 3");
}

#[test]
fn a_plugin_shows_its_family_and_a_test_starter_its_framework() {
    let gradle = "-- build.gradle --\ndependencies {
    implementation 'org.springframework.boot:spring-boot-starter-data-redis'
    testImplementation 'org.springframework.boot:spring-boot-starter-test'
}";
    assert_eq!(report(gradle).databases, ["redis"]);
    assert_eq!(stack(gradle, "java"), ["spring-boot", "junit", "", ""]);
}

#[test]
fn a_member_is_no_technology_and_neither_is_a_losers_lock_file() {
    let fixture = r#"
-- package.json --
{ "packageManager": "yarn@4.0.0", "workspaces": ["a"], "dependencies": { "express": "*" } }
-- package-lock.json --
-- a/package.json --
{ "name": "express" }
"#;
    assert_eq!(found(fixture), "yarn 4.0.0");
}

#[test]
fn ignored_files_and_examples_show_nothing() {
    let fixture =
        "-- .gitignore --\nfly.toml\n-- fly.toml --\n-- examples/Dockerfile --\n-- vercel.json --";
    assert_eq!(found(fixture), "vercel");
}

#[test]
fn images_count_without_registry_and_tag() {
    let fixture = "\
-- Dockerfile --
FROM --platform=linux/amd64 docker.io/library/nginx:1.27-alpine AS caddy
FROM caddy
# FROM traefik
-- compose.yaml --
services:
  db: { image: 'postgis/postgis:16-3.4' }
  cache: { image: '${CACHE:-redis:7}' }
  mine: { image: ghcr.io/me/mysql, environment: { image: mongo } }
";
    assert_eq!(found(fixture), "docker, docker-compose, nginx 1.27, postgis, postgresql, redis 7");
}

#[test]
fn ci_files_show_services_and_actions() {
    let fixture = "\
-- .github/workflows/ci.yml --
jobs:
  test:
    services: { db: { image: 'mysql:8' } }
    steps: [{ uses: github/codeql-action/init@v3 }, { uses: AWS-Actions/login@v1 }]
-- .gitlab-ci.yml --
test: { services: [{ name: 'mongo:7' }] }
";
    assert_eq!(found(fixture), "aws, codeql, github-actions, gitlab-ci, mongodb 7, mysql 8");
    assert_eq!(report(fixture).ci_cd, ["github-actions", "gitlab-ci"]);
}

#[test]
fn terraform_shows_its_providers() {
    let fixture = r#"
-- go.mod --
module a
-- infra/prod/main.tf --
terraform { required_providers { cf = { source = "cloudflare/cloudflare" } } }
# provider "azurerm" {}
resource "google_storage_bucket" "a" {}
module "b" { source = "./aws" }
"#;
    assert_eq!(found(fixture), "cloudflare, gcp, terraform");
}

#[test]
fn an_orms_settings_show_its_database() {
    let prisma = "-- package.json --\n{}\n-- prisma/schema.prisma --
datasource db {\n  // provider = \"sqlite\"\n  provider = \"mysql\"\n}";
    let django = "-- requirements.txt --\ndjango\n-- shop/settings/base.py --
DATABASES = {'default': {'ENGINE': 'django.db.backends.postgresql'}}";
    let rails = "-- Gemfile --\ngem 'rails'\n-- config/database.yml --
default:\n  # adapter: mysql2\n  adapter: sqlite3\n  pool: <%= 5 %>";
    let ecto = "-- mix.exs --\ndefp deps do\n[{:ecto, \"3.0\"}]\nend\n-- lib/shop/repo.ex --
use Ecto.Repo, adapter: Ecto.Adapters.MyXQL";
    let drizzle = "-- package.json --\n{}\n-- drizzle.config.ts --\nconfig({ dialect: 'turso' })";
    let spring = "-- build.gradle --\nplugins { id 'org.springframework.boot' }
-- src/main/resources/application.properties --\n#a=jdbc:h2:mem\nurl=jdbc:mariadb://db/shop";
    assert_eq!(
        [prisma, django, rails, ecto, drizzle, spring].map(|it| report(it).databases.join(" ")),
        ["mysql", "postgresql", "sqlite", "mysql", "turso", "mariadb"]
    );
}

const RULES: &str = r#"
-- requirements.txt --
fastapi
FastAPI_Extensions==2
-- a.py --
-- ken.yaml --
detection:
  rules:
    python:
      my-custom-framework:
        signals: ["fastapi-extensions", "my-internal-deps"]
        priority: 50
    typescript:
      my-trpc-fork:
        signals: ["@myorg/trpc"]
        priority: 150
  disable_builtin: false
"#;

#[test]
fn a_users_rule_competes_by_priority() {
    assert_eq!(report(RULES).warnings, []);
    assert_eq!(stack(RULES, "python")[0], "my-custom-framework");
    assert_eq!(stack(&RULES.replace("priority: 50", ""), "python")[0], "my-custom-framework");
    assert_eq!(stack(&RULES.replace("priority: 50", "priority: 1"), "python")[0], "fastapi");
}

#[test]
fn the_catalogue_is_disabled_at_either_place() {
    for setting in ["  disable_builtin: true", "    disable_builtin: true"] {
        let report = report(&RULES.replace("  disable_builtin: false", setting));
        assert_eq!(report.technologies.len(), 1);
        assert_eq!(report.frameworks[0].name, "my-custom-framework");
    }
}

#[test]
fn a_technology_is_explained_by_its_evidence() {
    let explanation = Project::in_memory(APP).explain("React").unwrap();
    assert_eq!(
        explanation.winners[0].evidence[0].to_string(),
        "package.json:2: depends on next, which implies react"
    );
}

#[test]
fn domains_are_the_members_or_else_the_folders_of_the_source() {
    let domains =
        |fixture| report(fixture).domains.into_iter().map(|it| it.path).collect::<Vec<_>>();
    let single =
        "-- package.json --\n{}\n-- a.js --\n-- src/cart/a.js --\n-- src/__tests__/a.js --";
    assert_eq!(domains(single), ["src/cart"]);
    let java = "-- pom.xml --\n<project/>\n-- src/main/java/org/shop/App.java --
-- src/main/java/org/shop/cart/A.java --";
    assert_eq!(domains(java), ["src/main/java/org/shop/cart"]);
    let workspace =
        "-- go.work --\nuse ./api\n-- api/go.mod --\nmodule api\n-- api/internal/a/a.go --";
    assert_eq!(domains(workspace), ["api"]);
}
