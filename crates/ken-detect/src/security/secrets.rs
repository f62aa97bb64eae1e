//! The secret scanner that a project uses. Only places and rules are taken from its output, even
//! when it fails, so that a secret's value cannot get through.

use std::collections::HashSet;
use std::fmt;
use std::path::Path;

use serde::{Deserialize, Serialize};

use crate::command::Command;
use crate::project::Project;
use crate::query::{self, Gap, Output, Query};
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

struct Scanner {
    line: &'static str,
    /// The files whose presence shows that the project uses it.
    files: &'static [&'static str],
    /// The dependencies that bring it.
    packages: &'static [&'static str],
    parse: fn(&Output) -> Option<Vec<Secret>>,
}

const SCANNERS: [Scanner; 3] = [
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

impl Project {
    /// The scan of the project's files by its own secret scanner. It is unsupported without one.
    pub fn secret_scan(&self) -> Query<'_, Secret> {
        let found = SCANNERS.iter().find_map(|scanner| scanner.query(self));
        found.unwrap_or_else(|| Gap::unsupported("the project uses no secret scanner").into())
    }
}

impl Scanner {
    fn words(&self) -> Vec<String> {
        self.line.split(' ').map(str::to_owned).collect()
    }

    fn query<'a>(&'static self, project: &'a Project) -> Option<Query<'a, Secret>> {
        let declared = project.workspaces_at(path::ROOT).find_map(|workspace| {
            let provider = self.packages.iter().find_map(|it| workspace.root.dependency(it))?;
            workspace.ecosystem.run_tool(Scope::whole(project, workspace), provider, self.words())
        });
        let is_declared = declared.is_some();
        let on_path = || self.is_used(project).then(|| Command::new(path::ROOT, self.words()));
        let ignored = "git ls-files -z --others --ignored --exclude-standard --directory";
        let commands = [declared.or_else(on_path)?, Command::new(path::ROOT, ignored.split(' '))];
        let root = project.root();
        Some(Query::of_several(commands, move |[scan, ignored]| {
            let mut secrets = self.read(scan, root, is_declared)?;
            // A file that git ignores and does not track is where a secret belongs.
            let ignored: HashSet<&str> =
                ignored.stdout.split('\0').map(|it| it.trim_end_matches('/')).collect();
            secrets.retain(|secret| {
                !path::ancestors(&secret.file).any(|it| it != path::ROOT && ignored.contains(it))
            });
            secrets.sort();
            Ok(secrets)
        }))
    }

    fn is_used(&self, project: &Project) -> bool {
        let program = self.line.split(' ').next().unwrap_or_default();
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

    fn read(&self, output: &Output, root: &Path, is_declared: bool) -> Result<Vec<Secret>, Gap> {
        let secrets = (self.parse)(output).and_then(|it| output.explained_by(it).ok());
        let Some(mut secrets) = secrets else {
            let cause =
                format!("the scanner gave no report, and exited with status {}", output.status);
            let gap = Gap::failed(cause);
            return Err(if is_declared {
                gap.remedy(format!("{}, if you have not", query::INSTALL))
            } else {
                gap
            });
        };
        for secret in &mut secrets {
            let file = Path::new(&secret.file);
            let file = file.strip_prefix(root).unwrap_or(file).to_string_lossy();
            secret.file = path::resolve(path::ROOT, &file).unwrap_or_else(|| file.into_owned());
        }
        Ok(secrets)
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
