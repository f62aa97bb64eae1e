//! The secret scanner that a project uses. Only places and rules are taken from its output, even
//! when it fails, so that a secret's value cannot get through.

use std::collections::HashSet;
use std::fmt;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::command::Command;
use crate::project::Project;
use crate::query::{self, Gap, Output, Parsed, Query};
use crate::scope::Scope;
use crate::{ci, path};

/// Where a scanner found a credential.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Secret {
    /// The file, from the project's root.
    #[serde(alias = "File", alias = "path")]
    pub file: String,
    /// The line, counted from 1.
    #[serde(alias = "StartLine")]
    pub line: u32,
    /// The scanner's name for this kind of credential.
    #[serde(alias = "RuleID", alias = "rule_id")]
    pub rule: String,
}

#[derive(Debug)]
struct Scanner {
    line: &'static str,
    /// The files whose presence shows that the project uses it.
    files: &'static [&'static str],
    /// The dependencies that bring it.
    packages: &'static [&'static str],
    parse: fn(&Output) -> Option<Vec<Secret>>,
}

static SCANNERS: [Scanner; 3] = [
    Scanner {
        line: "gitleaks dir . --redact --no-banner --report-format json --report-path -",
        files: &[".gitleaks.toml", ".gitleaksignore"],
        packages: &[],
        parse: |output| output.json().ok(),
    },
    // Its JSON holds the whole text of every file.
    Scanner {
        line: "secretlint --format unix --maskSecrets --no-color --no-terminalLink **/*",
        files: &[".secretlintrc*"],
        packages: &["secretlint"],
        parse: |output| Some(output.stdout.lines().filter_map(secretlint_line).collect()),
    },
    Scanner {
        line: "nosecrets scan --format json .",
        files: &[".nosecrets.toml", ".nosecretsignore"],
        packages: &["@casoon/nosecrets", "nosecrets"],
        parse: |output| output.json().ok(),
    },
];

/// A run of the project's own secret scanner.
#[derive(Clone, Debug)]
pub struct SecretScan {
    /// The scanner's command.
    pub command: Command,
    scanner: &'static Scanner,
    root: PathBuf,
    is_declared: bool,
}

impl Project {
    /// The scan of the project's files, if it uses a secret scanner.
    pub fn secret_scan(&self) -> Option<SecretScan> {
        SCANNERS.iter().find_map(|scanner| {
            let declared = scanner.as_dependency(self);
            let is_declared = declared.is_some();
            let on_path =
                || scanner.is_used(self).then(|| Command::new(path::ROOT, scanner.line.split(' ')));
            Some(SecretScan {
                command: declared.or_else(on_path)?,
                scanner,
                root: self.root().into(),
                is_declared,
            })
        })
    }
}

impl SecretScan {
    /// The scanner's name.
    pub fn tool(&self) -> &'static str {
        self.scanner.program()
    }

    /// Asks for the secrets outside the files that git ignores, which are where they belong.
    pub fn query<'a>(&self) -> Query<'a, Secret> {
        let ignored = "git ls-files -z --others --ignored --exclude-standard --directory";
        let commands = [self.command.clone(), Command::new(path::ROOT, ignored.split(' '))];
        let scan = self.clone();
        Query::of_several(commands, move |[output, ignored]| {
            let names = ignored.stdout.split('\0').map(|it| it.trim_end_matches('/'));
            let ignored: HashSet<&str> = names.filter(|&it| it != path::ROOT).collect();
            let mut secrets = scan.read(output)?;
            secrets.retain(|secret| !path::ancestors(&secret.file).any(|it| ignored.contains(it)));
            secrets.sort();
            Ok(secrets)
        })
    }

    fn read(&self, output: &Output) -> Parsed<Secret> {
        let Some(mut secrets) =
            (self.scanner.parse)(output).and_then(|it| output.explained_by(it).ok())
        else {
            let cause =
                format!("{} gave no report, and exited with status {}", self.tool(), output.status);
            let remedy = self
                .is_declared
                .then(|| format!("{}, or `{}` to see why", query::INSTALL, self.command));
            return Err(Gap { remedy, ..Gap::failed(cause) });
        };
        for secret in &mut secrets {
            let file = Path::new(&secret.file);
            let file = file.strip_prefix(&self.root).unwrap_or(file).to_string_lossy();
            secret.file = path::resolve(path::ROOT, &file).unwrap_or_else(|| file.into_owned());
        }
        Ok(secrets)
    }
}

impl Scanner {
    fn program(&self) -> &'static str {
        self.line.split(' ').next().unwrap_or_default()
    }

    fn as_dependency(&self, project: &Project) -> Option<Command> {
        project.workspaces_at(path::ROOT).find_map(|workspace| {
            let provider = self.packages.iter().find_map(|it| workspace.root.dependency(it))?;
            let words = self.line.split(' ').map(str::to_owned).collect();
            let command =
                workspace.ecosystem.run_tool(Scope::whole(project, workspace), provider, words)?;
            let switches = workspace.ecosystem.check_rules().switches.iter();
            Some(switches.fold(command, |command, (name, value)| command.env(name, value)))
        })
    }

    fn is_used(&self, project: &Project) -> bool {
        let program = self.program();
        let files = project.files();
        let is_named = |text: &str| text.contains(program);
        let in_workflow = || {
            let dir = ".github/workflows";
            let mut workflows =
                files.folder(dir).files().filter_map(|it| files.text(&path::join(dir, it)));
            workflows.any(|text| text.lines().any(|it| it.contains("uses:") && is_named(it)))
        };
        let in_hooks = || {
            let repositories = files.yaml(".pre-commit-config.yaml")["repos"].items().iter();
            repositories
                .flat_map(|it| it["hooks"].items())
                .filter_map(|it| it["id"].text())
                .any(is_named)
        };
        files.find(path::ROOT, self.files).is_some()
            || in_hooks()
            || in_workflow()
            || ci::mentions(files, &[program]) > 0
    }
}

/// Reads `FILE:LINE:COLUMN: MESSAGE [LEVEL/PRESET > RULE]`.
fn secretlint_line(line: &str) -> Option<Secret> {
    let rule =
        line.strip_suffix(']')?.rsplit_once(" [")?.1.split_once('/')?.1.rsplit(' ').next()?;
    line.match_indices(": ").find_map(|(end, _)| {
        let (file, line) = line[..end].rsplit_once(':')?.0.rsplit_once(':')?;
        Some(Secret { file: file.to_owned(), line: line.parse().ok()?, rule: rule.to_owned() })
    })
}

impl fmt::Display for Secret {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}: {}", self.file, self.line, self.rule)
    }
}
