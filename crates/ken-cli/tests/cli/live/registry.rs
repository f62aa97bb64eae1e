//! Projects that are locked against `registry.py`. Whatever may reach for a registry runs in a
//! network namespace that has nothing but that one.

use std::process::Command;

use serde_json::Value;

use crate::support::{Fixture, KEN, Run};

pub(super) const ADDRESS: &str = "http://127.0.0.1:4873";
const SCRIPT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/cli/live/registry.py");

/// A workspace whose root needs `alpha` and `zero`, and whose member needs `beta`.
pub(super) struct Locked(pub Fixture);

impl Locked {
    /// `tools` is the folder of the manager's program.
    pub(super) fn node(manager: &str, tools: &str) -> Self {
        let mut files = r#"-- package.json --
{"name": "root", "private": true, "workspaces": ["member"], "scripts": {"lint": "node lint.js"},
 "dependencies": {"alpha": "^1.0.0"}, "devDependencies": {"zero": "^0.1.0"}}
-- lint.js --
require('fs').writeFileSync('linted', '')
-- member/package.json --
{"name": "member", "version": "1.0.0", "dependencies": {"beta": "^1.0.0"}}
"#
        .to_owned();
        if manager == "pnpm" {
            files += "-- pnpm-workspace.yaml --\npackages: [member]";
        }
        let mut fixture = Fixture::new(&files).with_tools(tools);
        if tools == "yarn1/bin" {
            fixture = fixture.env("YARN_REGISTRY", ADDRESS);
        }
        Self::by(fixture, &[manager, "install"])
    }

    pub(super) fn cargo() -> Self {
        let files = format!(
            "-- Cargo.toml --\n[package]\nname = 'root'\nedition = '2021'\n[workspace]\nmembers = ['member']
[dependencies]\nalpha = '1'\n[dev-dependencies]\nzero = '0.1'
-- member/Cargo.toml --\n[package]\nname = 'member'\nedition = '2021'\n[dependencies]\nbeta = '1'
-- src/lib.rs --\n//! Root.\n-- member/src/lib.rs --\n//! Member.
-- .cargo/config.toml --\n[source.crates-io]\nreplace-with = 'local'
[source.local]\nregistry = 'sparse+{ADDRESS}/cargo/'"
        );
        Self::by(Fixture::new(&files), &["cargo", "generate-lockfile"])
    }

    pub(super) fn uv() -> Self {
        let files = "-- pyproject.toml --\n[project]\nname = 'root'\nversion = '1'\ndependencies = ['alpha>=1']
[dependency-groups]\nlint = ['zero>=0.1,<0.2']\n[tool.uv.workspace]\nmembers = ['member']
-- member/pyproject.toml --\n[project]\nname = 'member'\nversion = '1'\ndependencies = ['beta>=1,<2']";
        Self::by(Fixture::new(files), &["uv", "lock"])
    }

    pub(super) fn poetry() -> Self {
        let files = format!(
            "-- pyproject.toml --\n[tool.poetry]\npackage-mode = false
[tool.poetry.dependencies]\npython = '^3.9'\nalpha = '^1'\nbeta = '^1'\nzero = '^0.1'
[[tool.poetry.source]]\nname = 'local'\nurl = '{ADDRESS}/simple'"
        );
        Self::by(
            Fixture::new(&files).env("POETRY_VIRTUALENVS_OPTIONS_NO_PIP", "true"),
            &["poetry", "lock"],
        )
    }

    pub(super) fn go() -> Self {
        let modules = ["example.com/alpha", "example.com/beta", "example.com/zero"];
        Self::by(
            Fixture::new("-- go.mod --\nmodule x\n\ngo 1.22"),
            &[&["go", "get"], &modules[..]].concat(),
        )
    }

    /// Runs `locker` while only the first versions are published.
    pub(super) fn by(fixture: Fixture, locker: &[&str]) -> Self {
        let home = fixture.root.with_file_name("home").display().to_string();
        let rustup = std::env::var("RUSTUP_HOME")
            .unwrap_or(format!("{}/.rustup", std::env::var("HOME").unwrap()));
        let mut fixture = (fixture.with_tools("pkgs/python/bin").env("RUSTUP_HOME", rustup))
            .env("CARGO_HOME", format!("{home}/cargo"))
            .env("HOME", home)
            .env("UV_DEFAULT_INDEX", format!("{ADDRESS}/simple"))
            .env("GOPROXY", format!("{ADDRESS}/go"))
            .env("GOSUMDB", "off")
            .env("GOFLAGS", "-modcacherw")
            .env("YARN_UNSAFE_HTTP_WHITELIST", "127.0.0.1");
        for name in ["npm_config_registry", "pnpm_config_registry", "YARN_NPM_REGISTRY_SERVER"] {
            fixture = fixture.env(name, ADDRESS);
        }
        let locked = Self(fixture.env("npm_config_fetch_retries", "0"));
        locked.0.finish(&mut locked.command("early", locker)).ok();
        locked
    }

    /// Has `program` take further arguments, where no variable can point it at the registry.
    pub(super) fn adding(self, program: &str, when_first: &str, args: &str) -> Self {
        let tools = std::env::var("KEN_LIVE_TOOLS").unwrap();
        let script = format!(
            "#!/bin/sh\n[ \"$1\" = {when_first} ] && set -- \"$@\" {args}\nexec {tools}/bin/{program} \"$@\""
        );
        self.0.write(&format!("../wrappers/{program}"), script);
        let path = format!(
            "{}/../wrappers:{tools}/pkgs/python/bin:{}",
            self.0.root.display(),
            std::env::var("PATH").unwrap()
        );
        Self(self.0.env("PATH", path))
    }

    /// A command that runs `words` while the registry is in `state`.
    pub(super) fn command(&self, state: &str, words: &[&str]) -> Command {
        let mut command = self.0.command("unshare");
        command.args(["-rn", "python3", SCRIPT, state]).args(words);
        command
    }

    pub(super) fn ken(&self, state: &str, args: &[&str]) -> Run {
        self.0.finish(self.command(state, &[KEN]).args(args))
    }
}

/// The named fields of each finding of a section, as a line.
pub(super) fn findings(section: &Value, fields: &[&str]) -> Vec<String> {
    let all = section["findings"].as_array().unwrap_or_else(|| panic!("{section:#}"));
    let line =
        |it: &Value| fields.iter().map(|field| it[field].to_string()).collect::<Vec<_>>().join(" ");
    all.iter().map(|it| line(it).replace('"', "")).collect()
}

/// Requires that the first section could not be checked, and says why and what to do.
#[track_caller]
pub(super) fn assert_unchecked(run: &Run) {
    let section = &run.json()["sections"][0];
    assert!(run.status == 1 && section["outcome"] == "failed", "{run}");
    assert!(section["cause"].is_string() && section["remedy"].is_string(), "{run}");
}
