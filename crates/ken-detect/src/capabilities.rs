//! A short view of the report, as plain strings.

use serde::Serialize;

use crate::project::Project;
use crate::report::{self, Member};
use crate::role::Role;
use crate::scope::Scope;
use crate::{ecosystems, path};

/// The primary ecosystem's textbook commands, such as `pytest` and `cargo test`, for a caller that
/// offers them as defaults. The [`Report`](crate::Report) adds what makes them work: the
/// environment, the manager, every member and denied warnings.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Capabilities {
    /// Every ecosystem found, the primary one first.
    pub ecosystems: Vec<String>,
    /// The ecosystem that the commands and members are for.
    pub primary: Option<String>,
    /// The test command; empty if there is none.
    pub test: String,
    /// The lint command; empty if there is none.
    pub lint: String,
    /// The benchmark command; empty if there is none.
    pub bench: String,
    /// Whether the primary ecosystem is a workspace with members.
    pub is_monorepo: bool,
    /// Those members, sorted by path.
    pub members: Vec<Member>,
    /// One line for each decision.
    pub notes: Vec<String>,
}

impl Project {
    /// The short view of the report.
    pub fn capabilities(&self) -> Capabilities {
        let Some(primary) = self.primary() else {
            let notes = vec!["no markers of any ecosystem found".to_owned()];
            return Capabilities { notes, ..Capabilities::default() };
        };
        let manager = &primary.root.manager;
        let mut notes =
            vec![format!("package manager: {}, since {}", manager.name, manager.evidence)];
        let scope = Scope::whole(self, primary);
        let [test, lint, bench] = [Role::Test, Role::Lint, Role::Bench].map(|role| {
            let Some((mut line, why)) = primary.ecosystem.plain_command(scope, role) else {
                return String::new();
            };
            if scope.dir() != path::ROOT && !line.starts_with("cd ") {
                line = format!("cd {} && {line}", crate::quote(&path::as_argument(scope.dir())));
            }
            notes.push(format!("{role}: `{line}`, since {why}"));
            line
        });
        let others = ecosystems::ALL.iter().map(|it| it.info().name).filter(|&name| {
            name != primary.ecosystem() && self.workspaces().iter().any(|it| it.ecosystem() == name)
        });
        Capabilities {
            ecosystems: [primary.ecosystem()]
                .into_iter()
                .chain(others)
                .map(str::to_owned)
                .collect(),
            primary: Some(primary.ecosystem().to_owned()),
            test,
            lint,
            bench,
            is_monorepo: !primary.members.is_empty(),
            members: report::members(primary),
            notes,
        }
    }
}
