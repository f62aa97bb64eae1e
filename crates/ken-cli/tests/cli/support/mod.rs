//! A project on disk, and ways to run ken in it.

mod terminal;

use std::ffi::OsStr;
use std::fmt;
use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use tempfile::TempDir;

pub(crate) use self::terminal::Terminal;

pub(crate) const KEN: &str = env!("CARGO_BIN_EXE_ken");

/// A git repository in a scratch folder, with a `PATH` entry of its own for stand-in programs.
pub(crate) struct Fixture {
    scratch: TempDir,
    pub root: PathBuf,
    env: Vec<(String, String)>,
}

impl Fixture {
    /// Files from text, each starting with a line `-- path --`. A `#!` line makes one executable.
    pub(crate) fn new(files: &str) -> Self {
        let scratch = tempfile::tempdir().unwrap();
        let root = scratch.path().canonicalize().unwrap().join("outer/project");
        fs::create_dir_all(&root).unwrap();
        let path =
            format!("{}:{}", scratch.path().join("bin").display(), std::env::var("PATH").unwrap());
        let fixture = Self { scratch, root, env: vec![("PATH".into(), path)] };
        fixture.git(&["init", "-q", "-b", "main"]);
        fixture.add(files);
        fixture
    }

    pub(crate) fn add(&self, files: &str) {
        for (name, text) in ken_detect::fixture_files(files) {
            self.write(&name, text);
        }
    }

    pub(crate) fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        write(&self.root.join(name), content.as_ref());
    }

    pub(crate) fn read(&self, name: &str) -> String {
        fs::read_to_string(self.root.join(name)).unwrap()
    }

    /// Puts a shell script on `PATH` in a real program's place.
    pub(crate) fn stand_in(self, program: &str, script: &str) -> Self {
        write(
            &self.scratch.path().join("bin").join(program),
            format!("#!/bin/sh\n{script}\n").as_bytes(),
        );
        self
    }

    pub(crate) fn env(mut self, name: &str, value: impl Into<String>) -> Self {
        self.env.push((name.to_owned(), value.into()));
        self
    }

    /// Puts ken itself on `PATH`, for hooks and shells.
    pub(crate) fn with_ken(self) -> Self {
        self.stand_in("ken", &format!("exec {} \"$@\"", ken_detect::quote(KEN)))
    }

    /// Puts a folder of the live tools, such as `yarn1/bin`, first on `PATH`.
    pub(crate) fn with_tools(self, folder: &str) -> Self {
        let tools =
            std::env::var("KEN_LIVE_TOOLS").expect("live tests run through scripts/test-live");
        let (_, path) = self.env.iter().rfind(|(name, _)| name == "PATH").unwrap();
        let path = format!("{tools}/{folder}:{path}");
        self.env("PATH", path)
    }

    /// Any program, set up to run in the project apart from the user's own settings.
    pub(crate) fn command(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command.current_dir(&self.root).stdin(Stdio::null());
        for name in
            ["CI", "VIRTUAL_ENV", "CONDA_PREFIX", "NO_COLOR", "CARGO_TARGET_DIR", "MAKEFLAGS"]
        {
            command.env_remove(name);
        }
        command.envs([("GIT_CONFIG_GLOBAL", "/dev/null"), ("SOURCE_DATE_EPOCH", "0")]);
        for who in ["AUTHOR", "COMMITTER"] {
            command
                .env(format!("GIT_{who}_NAME"), "test")
                .env(format!("GIT_{who}_EMAIL"), "test@example.com");
        }
        command.envs(self.env.iter().cloned());
        command
    }

    pub(crate) fn run(&self, program: &str, args: &[impl AsRef<OsStr>]) -> Run {
        self.finish(self.command(program).args(args))
    }

    /// Runs a command to its end. The project's path in its output becomes `[ROOT]`.
    pub(crate) fn finish(&self, command: &mut Command) -> Run {
        let output = command.output().unwrap();
        let text = |bytes: &[u8]| {
            String::from_utf8_lossy(bytes).replace(self.root.to_str().unwrap(), "[ROOT]")
        };
        Run {
            status: output.status.code().unwrap_or(-1),
            stdout: text(&output.stdout),
            stderr: text(&output.stderr),
        }
    }

    pub(crate) fn ken(&self, args: &[&str]) -> Run {
        self.run(KEN, args)
    }

    pub(crate) fn git(&self, args: &[&str]) -> String {
        self.run("git", args).ok().stdout
    }

    pub(crate) fn commit(&self) {
        self.git(&["add", "-A"]);
        self.git(&["commit", "-qm", "change"]);
    }

    /// Commits everything, and pushes it to a new bare repository that becomes the upstream.
    pub(crate) fn publish(&self) {
        self.commit();
        self.git(&["init", "-q", "--bare", "../remote.git"]);
        self.git(&[
            "remote",
            "add",
            "origin",
            self.root.with_file_name("remote.git").to_str().unwrap(),
        ]);
        self.git(&["push", "-qu", "origin", "main"]);
    }

    /// A workflow's exit status, and `label: outcome` for each check that applies.
    pub(crate) fn outcomes(&self, workflow: &str) -> (i32, Vec<String>) {
        let run = self.ken(&["--check", workflow, "--json"]);
        let report = run.json();
        let checks = report["checks"].as_array().unwrap().iter();
        let line =
            |it: &serde_json::Value| format!("{}: {}", it["label"], it["outcome"]).replace('"', "");
        (run.status, checks.filter(|it| it["outcome"] != "not-applicable").map(line).collect())
    }

    pub(crate) fn report(&self) -> serde_json::Value {
        self.ken(&["--detect", "--json"]).ok().json()
    }
}

fn write(file: &Path, content: &[u8]) {
    fs::create_dir_all(file.parent().unwrap()).unwrap();
    fs::write(file, content).unwrap();
    if content.starts_with(b"#!") {
        fs::set_permissions(file, fs::Permissions::from_mode(0o755)).unwrap();
    }
}

/// A finished run. It displays as status, stdout and stderr together, for snapshots.
#[derive(Debug)]
pub(crate) struct Run {
    pub status: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Run {
    #[track_caller]
    pub(crate) fn ok(self) -> Self {
        assert_eq!(self.status, 0, "{self}");
        self
    }

    #[track_caller]
    pub(crate) fn json(&self) -> serde_json::Value {
        serde_json::from_str(&self.stdout).unwrap_or_else(|error| panic!("{error}\n{self}"))
    }
}

impl fmt::Display for Run {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "status: {}\n--- stdout\n{}--- stderr\n{}", self.status, self.stdout, self.stderr)
    }
}
