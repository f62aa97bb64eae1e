//! `ken NAME`: runs a role or a task.

use std::ffi::OsString;

use ken_detect::tasks::{Runnable, Unresolved};
use ken_detect::{Command, Project, Role, quote};
use ken_ops::launch::LaunchError;
use serde::Serialize;

use crate::args::Args;
use crate::failure::{Failure, Outcome};
use crate::output::{self, View, counted, prompt, style};

pub(super) fn by_name(
    args: &Args,
    project: &Project,
    name: &str,
    forwarded: &[OsString],
) -> Outcome {
    let resolved = project.resolve(name);
    output::warn(&project.warnings());
    start(args, project, name, resolved.map_err(|it| unresolved(project, it))?, forwarded)
}

pub(super) fn start(
    args: &Args,
    project: &Project,
    name: &str,
    mut runnable: Runnable,
    forwarded: &[OsString],
) -> Outcome {
    let is_several = runnable.commands.len() > 1;
    let takes_arguments = |command: &Command| !is_several || !command.prepares;
    let takers = runnable.commands.iter().filter(|it| takes_arguments(it)).count();
    if is_several && runnable.role == Some(Role::Dev) && !args.dry_run {
        runnable.commands = vec![choose_one(project, name, &runnable.commands)?];
    } else if takers != 1 && !forwarded.is_empty() {
        let message = format!(
            "`{name}` runs {}, so it cannot pass arguments on",
            counted(runnable.commands.len(), "command")
        );
        return Err(Failure::usage(message).hints(narrower_calls(
            project,
            name,
            &runnable.commands,
        )));
    }
    let lossy = || forwarded.iter().map(|arg| arg.to_string_lossy());
    let with_arguments =
        |command: &Command| command.clone().forward(lossy().filter(|_| takes_arguments(command)));
    let shown: Vec<Command> = runnable.commands.iter().map(with_arguments).collect();
    if args.dry_run {
        output::show(&Plan::of(name, &shown), args.format())?;
        return Ok(0);
    }
    if runnable.settings.confirm == Some(true) && !args.yes && !confirmed(&quote(name), &shown)? {
        return Ok(1);
    }
    let unchecked = project.unchecked_by(&runnable);
    if !unchecked.is_empty() {
        run_all(project, &Runnable { commands: shown, ..runnable });
        let failure = Failure::new(format!("`{name}` could not cover every package"));
        return Err(failure.hints(unchecked.iter().map(|it| format!("mend {it}"))));
    }
    match runnable.commands.as_slice() {
        [command] => {
            announce(&shown[0]);
            ken_ops::run::hand_over(project.root(), command, forwarded)
                .map_err(|it| not_started(project, &runnable, &it))
        }
        _ => Ok(run_all(project, &Runnable { commands: shown, ..runnable })),
    }
}

pub(super) fn announce(command: &Command) {
    output::say(format!("{} {}", style::dim("$"), style::bold(command)));
}

/// Check roles run every command and sum up; the others stop at the first failure.
fn run_all(project: &Project, runnable: &Runnable) -> i32 {
    let is_check = runnable.role.is_some_and(Role::is_check);
    let mut statuses = Vec::new();
    for command in &runnable.commands {
        announce(command);
        let status = ken_ops::run::wait(project.root(), command);
        let status = status.unwrap_or_else(|error| not_started(project, runnable, &error).report());
        if status != 0 && !is_check {
            return status;
        }
        statuses.push(status);
    }
    if is_check {
        output::say("");
        for (command, status) in runnable.commands.iter().zip(&statuses) {
            let verdict =
                if *status == 0 { style::good("✓ passed") } else { style::bad("✗ failed") };
            output::say(format!("{verdict}  {}", style::plain(command)));
        }
    }
    i32::from(statuses.iter().any(|&status| status != 0))
}

fn choose_one(project: &Project, name: &str, commands: &[Command]) -> Result<Command, Failure> {
    let lines: Vec<String> = commands.iter().map(Command::to_string).collect();
    let chosen =
        if prompt::can_ask() { prompt::choose("Which one should run?", &lines)? } else { None };
    chosen.map(|index| commands[index].clone()).ok_or_else(|| {
        let message =
            format!("`{name}` has {}, and only one can run", counted(commands.len(), "command"));
        Failure::usage(message).hints(narrower_calls(project, name, commands))
    })
}

/// For each command, the name that runs it alone, or else the line itself.
fn narrower_calls(project: &Project, name: &str, commands: &[Command]) -> Vec<String> {
    let role = name.rsplit('/').next().unwrap_or(name);
    let call = |command: &Command| {
        let sources = project.tasks_in(&command.dir).iter().filter(|task| task.command == *command);
        let verbatim = sources.map(|task| format!("{}:{}", task.source, task.name));
        let names = verbatim.chain([format!("{}/{role}", command.dir)]);
        let mut exact = names.filter(|it| {
            project.resolve(it).is_ok_and(|it| it.commands == std::slice::from_ref(command))
        });
        exact
            .next()
            .map_or_else(|| format!("run `{command}`"), |it| format!("run `ken {}`", quote(&it)))
    };
    commands.iter().map(call).collect()
}

/// `call` names what asks: a task, or a workflow's flag.
pub(super) fn confirmed(call: &str, commands: &[Command]) -> Result<bool, Failure> {
    if !prompt::can_ask() {
        let failure = Failure::usage(format!(
            "`{call}` asks for confirmation, and there is no terminal to ask at"
        ));
        // Without the `--changed`, `--for` or `-C` that was typed, the call would do something else.
        let typed = std::env::args_os().skip(1).map(|it| quote(&it.to_string_lossy()).to_string());
        return Err(
            failure.hint(format!("run `ken --yes {}`", typed.collect::<Vec<_>>().join(" ")))
        );
    }
    let lines: Vec<String> = commands.iter().map(|command| format!("`{command}`")).collect();
    Ok(prompt::confirm(&format!("Run {}?", lines.join(" and ")))?)
}

fn not_started(project: &Project, runnable: &Runnable, error: &LaunchError) -> Failure {
    let failure = Failure::new(error);
    match error {
        LaunchError::NotInstalled(program) => {
            let mut managers = project.workspaces().iter().map(|workspace| &workspace.root.manager);
            let evidence = managers
                .find(|it| it.name == program)
                .map(|it| &it.evidence)
                .or(runnable.evidence.first());
            failure.hints(
                evidence.map(|it| format!("it was chosen because {} {}", it.place(), it.reason)),
            )
        }
        LaunchError::NotInEnvironment(_) => failure.hint("run `ken install` first"),
        LaunchError::NotCopied(..) | LaunchError::Refused(..) => failure,
    }
}

pub(super) fn unresolved(project: &Project, why: Unresolved) -> Failure {
    const SHOWN: usize = 20;
    let failure = Failure::usage(&why);
    let failure = match why {
        Unresolved::Ambiguous { choices, .. } => {
            return failure.hints(choices.iter().map(|it| format!("run `ken {}`", quote(it))));
        }
        Unresolved::Unknown { similar, .. } => {
            failure.hints(similar.iter().map(|it| format!("did you mean `ken {}`?", quote(it))))
        }
        Unresolved::EmptyRole { ranking, .. } => {
            failure.hints(ranking.losers.iter().take(SHOWN).map(|it| {
                format!("`{}` {} ({})", it.command, it.evidence.reason, it.evidence.place())
            }))
        }
    };
    let entries = project.listing().entries;
    let names: Vec<&str> = entries.iter().take(SHOWN).map(|entry| entry.name.as_str()).collect();
    match entries.len() {
        0 => failure.hint(format!("{} has no tasks", project.root().display())),
        1..=SHOWN => failure.hint(format!("what exists: {}", names.join(", "))),
        _ => {
            failure.hint(format!("what exists: {}, and more under `ken --list`", names.join(", ")))
        }
    }
}

/// What `--dry-run` prints.
#[derive(Serialize)]
pub(super) struct Plan<'a> {
    name: &'a str,
    commands: Vec<Line>,
}

/// A command as JSON shows it.
#[derive(Serialize)]
pub(super) struct Line {
    pub run: String,
    cwd: String,
}

impl Line {
    pub(super) fn of(command: &Command) -> Self {
        Self { run: command.to_string(), cwd: command.dir.clone() }
    }
}

impl<'a> Plan<'a> {
    pub(super) fn of(name: &'a str, commands: &[Command]) -> Self {
        Self { name, commands: commands.iter().map(Line::of).collect() }
    }
}

impl View for Plan<'_> {
    fn text(&self) -> String {
        self.commands.iter().map(|line| style::plain(&line.run) + "\n").collect()
    }
}
