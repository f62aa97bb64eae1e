//! The evidence behind a name.

use serde::Serialize;

use super::Unresolved;
use crate::catalogue::Sightings;
use crate::command::Command;
use crate::evidence::Evidence;
use crate::project::Project;
use crate::ranking::Ranking;
use crate::role::Role;

/// Why a name means what it does.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Explanation {
    /// The name as given.
    pub name: String,
    /// `role`, `task` or `technology`.
    pub kind: &'static str,
    /// What the name stands for.
    pub winners: Vec<Finding>,
    /// The other candidates, each with the reason that it lost.
    pub losers: Vec<Finding>,
}

/// A command line or a technology, and what is known about it.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Finding {
    /// The command line, or the technology with its version.
    pub subject: String,
    /// Where the project shows it, and what each place says.
    pub evidence: Vec<Evidence>,
}

impl Project {
    /// The evidence for a role, task or technology.
    pub fn explain(&self, name: &str) -> Result<Explanation, Unresolved> {
        let of_role = |mut ranking: Ranking| {
            let role = Role::named(name).into_iter();
            ranking.losers.extend(role.flat_map(|role| self.stale_candidates(role)));
            Explanation::of_role(name, ranking)
        };
        let runnable = match self.resolve(name) {
            Ok(runnable) => runnable,
            Err(Unresolved::EmptyRole { ranking, .. }) => return Ok(of_role(ranking)),
            Err(unresolved) => return self.explain_technology(name).ok_or(unresolved),
        };
        if let Some(role) = runnable.role {
            return Ok(of_role(self.rank(&runnable.dir, role)));
        }
        let tasks = self
            .tasks_in(&runnable.dir)
            .iter()
            .filter(|it| runnable.commands.contains(&it.command));
        let winners = tasks.take(1).map(|task| {
            let tools =
                self.behaviour(task).tools.iter().map(|it| it.evidence.because(it.describe()));
            let evidence = [task.evidence.clone()]
                .into_iter()
                .chain(tools)
                .chain(self.usage().call_of(task).cloned());
            Finding::new(&task.command, evidence.collect())
        });
        Ok(Explanation {
            name: name.to_owned(),
            kind: "task",
            winners: winners.collect(),
            losers: Vec::new(),
        })
    }

    fn explain_technology(&self, name: &str) -> Option<Explanation> {
        let technologies = Sightings::of(self).summary(self.options()).technologies;
        let found = technologies.into_iter().find(|it| it.name.eq_ignore_ascii_case(name))?;
        let version = found.version.map(|version| format!(" {version}")).unwrap_or_default();
        let subject = format!("{}{version} ({})", found.name, found.category);
        Some(Explanation {
            name: name.to_owned(),
            kind: "technology",
            winners: vec![Finding { subject, evidence: found.evidence }],
            losers: Vec::new(),
        })
    }
}

impl Explanation {
    fn of_role(name: &str, ranking: Ranking) -> Self {
        Self {
            name: name.to_owned(),
            kind: "role",
            winners: ranking
                .chosen
                .into_iter()
                .map(|it| Finding::new(&it.command, it.evidence))
                .collect(),
            losers: ranking
                .losers
                .into_iter()
                .map(|it| Finding::new(&it.command, vec![it.evidence]))
                .collect(),
        }
    }
}

impl Finding {
    fn new(command: &Command, evidence: Vec<Evidence>) -> Self {
        Self { subject: command.to_string(), evidence }
    }
}
