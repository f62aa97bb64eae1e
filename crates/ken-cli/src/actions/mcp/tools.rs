//! The tools. Each is the type of its arguments, whose comments become its schema's descriptions.

use std::path::Path;

use ken_detect::config::Harm;
use ken_detect::{Project, Report, Role, path};
use rmcp::model::{JsonObject, ToolAnnotations};
use schemars::JsonSchema;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value, json};

use crate::actions::list::List;
use crate::actions::narrow::PathCommands;
use crate::actions::{config, run};
use crate::failure::Failure;

/// How many members or commands of one role the compact report names.
const LISTED: usize = 30;

pub(super) static ALL: [Entry; 4] = [
    Entry::of::<Detect>(),
    Entry::of::<CommandsForPath>(),
    Entry::of::<ListTasks>(),
    Entry::of::<Why>(),
];

trait Tool: DeserializeOwned + JsonSchema + 'static {
    const NAME: &str;
    const ABOUT: &str;

    fn answer(self, project: &Project) -> Result<Value, Failure>;
}

pub(super) struct Entry {
    pub name: &'static str,
    pub describe: fn() -> rmcp::model::Tool,
    pub call: fn(&Project, Value) -> Result<Value, Failure>,
}

impl Entry {
    const fn of<T: Tool>() -> Self {
        Self {
            name: T::NAME,
            describe: || {
                let hints =
                    ToolAnnotations::new().read_only(true).idempotent(true).open_world(false);
                let tool = rmcp::model::Tool::new(T::NAME, T::ABOUT, JsonObject::new());
                tool.with_input_schema::<T>().with_annotations(hints)
            },
            call: |project, arguments| {
                let arguments: T = serde_json::from_value(arguments).map_err(Failure::usage)?;
                config::check_for(Harm::Everything, project)?;
                arguments.answer(project)
            },
        }
    }
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Detect {
    /// Return the whole report: every package with its dependencies, and the evidence for each claim.
    #[serde(default)]
    full: bool,
}

impl Tool for Detect {
    const NAME: &str = "detect";
    const ABOUT: &str = "What the project is: its languages, package manager, members and \
        technologies, and the commands that install, build, test, lint, type-check and format it.";

    fn answer(self, project: &Project) -> Result<Value, Failure> {
        let report = project.report();
        Ok(if self.full { json!(report) } else { compact(&report) })
    }
}

/// The report without evidence and dependencies, at a size that does not grow with the project.
fn compact(report: &Report) -> Value {
    fn listed(all: impl ExactSizeIterator<Item = String>) -> Vec<String> {
        let rest = all.len().checked_sub(LISTED).filter(|&rest| rest > 0);
        all.take(LISTED)
            .chain(rest.map(|rest| format!("# and {rest} more in the full report")))
            .collect()
    }
    let commands = report.commands.iter().filter(|(_, all)| !all.is_empty());
    let commands = commands
        .map(|(role, all)| (role.to_string(), json!(listed(all.iter().map(|it| it.run.clone())))));
    let technologies = report.technologies.iter().map(|it| match &it.version {
        Some(version) => format!("{} {version}", it.name),
        None => it.name.clone(),
    });
    json!({
        "name": report.name,
        "project_root": report.project_root,
        "languages": report.languages,
        "ecosystems": report.ecosystems,
        "primary": report.primary,
        "package_manager": report.package_manager,
        "monorepo": report.monorepo,
        "members": listed(report.members.iter().map(|it| it.path.clone())),
        "technologies": technologies.collect::<Vec<_>>(),
        "commands": commands.collect::<Map<_, _>>(),
        "warnings": listed(report.warnings.iter().map(ToString::to_string)),
    })
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct CommandsForPath {
    /// A file or folder of the project, from its root or absolute.
    path: String,
    /// The one role to answer for. Without it, all are answered.
    role: Option<Role>,
}

impl Tool for CommandsForPath {
    const NAME: &str = "commands_for_path";
    const ABOUT: &str = "The narrowest commands for one file or folder, by role: one test file \
        rather than the suite, one package rather than the workspace.";

    fn answer(self, project: &Project) -> Result<Value, Failure> {
        // Only the words are looked at here, so nothing is learned of what lies outside.
        let below = Path::new(&self.path).strip_prefix(project.root()).ok().and_then(Path::to_str);
        let found = path::resolve(path::ROOT, below.unwrap_or(&self.path));
        let found = found.filter(|it| project.holds(it)).ok_or_else(|| {
            Failure::usage(format!(
                "{} is no file or folder in {}",
                self.path,
                project.root().display()
            ))
        })?;
        let roles = self.role.as_ref().map_or(&Role::ALL[..], std::slice::from_ref);
        Ok(json!(PathCommands::of(project, found, roles)))
    }
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct ListTasks {}

impl Tool for ListTasks {
    const NAME: &str = "list_tasks";
    const ABOUT: &str =
        "Every role, script, target and recipe that can be run, with its command line.";

    fn answer(self, project: &Project) -> Result<Value, Failure> {
        Ok(json!(List::of(project, &project.listing())))
    }
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Why {
    /// A role such as `test`, a task's name, or a technology.
    name: String,
}

impl Tool for Why {
    const NAME: &str = "why";
    const ABOUT: &str = "The file and line behind a role, task or technology, and why each other \
        candidate lost.";

    fn answer(self, project: &Project) -> Result<Value, Failure> {
        Ok(json!(project.explain(&self.name).map_err(|it| run::unresolved(project, it))?))
    }
}
