//! Points a command at some paths alone.

use super::work::behaviour;
use crate::analysis::{Behaviour, ToolUse};
use crate::command::{Command, Lookup};
use crate::files::Files;
use crate::layout::{FolderKind, Walk, is_test_file};
use crate::role::Role;
use crate::scope::Scope;
use crate::{glob, path};

/// A file or folder that a role is to cover.
#[derive(Clone, Copy)]
pub(crate) struct Target<'a> {
    /// The package that the command is for.
    pub scope: Scope<'a>,
    pub role: Role,
    pub path: &'a str,
}

/// How one tool is told to work on a [`Target`] alone.
#[derive(Default)]
pub(crate) struct Selector {
    /// The arguments that name the target.
    pub args: Vec<String>,
    /// Whether they take the place of the paths that the tool is given.
    pub replaces_paths: bool,
    /// Flags whose value may look like such a path.
    pub valued: &'static [&'static str],
    /// Arguments that would widen the run again.
    pub drops: Vec<String>,
    /// The tool without any arguments, where it can be started outside the task that runs it.
    pub launcher: Option<Command>,
}

impl Selector {
    /// Arguments that take the place of the tool's paths.
    pub(crate) fn paths(args: impl IntoIterator<Item = String>) -> Self {
        Self { replaces_paths: true, ..Self::flags(args) }
    }

    /// Arguments that join those which the tool has.
    pub(crate) fn flags(args: impl IntoIterator<Item = String>) -> Self {
        Self { args: args.into_iter().collect(), ..Self::default() }
    }

    /// The run's arguments that stay, and the paths that do not.
    fn split<'r>(&self, run: &'r ToolUse, targets: &[Target<'_>]) -> (Vec<String>, Vec<&'r str>) {
        let (mut kept, mut paths) = (Vec::new(), Vec::new());
        let mut flag: Option<&str> = None;
        for arg in run.args() {
            let previous = std::mem::replace(
                &mut flag,
                Some(arg).filter(|it| is_open_flag(it)).map(|it| &**it),
            );
            let is_path = match previous {
                _ if !self.replaces_paths || arg.starts_with('-') => false,
                Some(flag) if self.valued.contains(&flag) || run.tool.valued.contains(&flag) => {
                    false
                }
                // An unknown flag may take a value, which is seldom a folder around the target.
                Some(_) => targets.iter().any(|it| it.lies_in(run, arg)),
                None => true,
            };
            if is_path {
                paths.push(arg.as_str());
            } else if !self.drops.contains(arg) {
                kept.push(arg.clone());
            }
        }
        (kept, paths)
    }
}

fn is_open_flag(word: &str) -> bool {
    word.starts_with('-') && word != "--" && !word.contains('=')
}

impl Target<'_> {
    pub(crate) fn is_folder(self) -> bool {
        self.scope.files().is_dir(self.path)
    }

    /// Whether it is a folder, or a file in one of the ecosystem's languages.
    pub(crate) fn is_source(self) -> bool {
        self.is_folder() || self.scope.builds(self.path)
    }

    /// Its path as an argument for a run.
    pub(crate) fn argument(self, run: &ToolUse) -> String {
        path::as_argument(&path::relative(&run.dir, self.path))
    }

    /// The files that are it or lie in it, and are tests by their name or by their folder's.
    pub(crate) fn test_files(self, test_folders: &[&str]) -> Vec<String> {
        let is_test = |file: &String| {
            let below = path::strip(self.scope.dir(), file).unwrap_or(file);
            let is_placed = path::segments(below).any(|it| test_folders.contains(&it));
            self.scope.builds(file) && (is_placed || is_test_file(path::name(file)))
        };
        let all = if self.is_folder() {
            files_in(self.scope.files(), self.path)
        } else {
            vec![self.path.into()]
        };
        all.into_iter().filter(is_test).collect()
    }

    /// Whether one of a run's arguments is a folder around it or a pattern for it.
    fn lies_in(self, run: &ToolUse, arg: &str) -> bool {
        let Some(written) = path::resolve(&run.dir, arg.trim_end_matches("...")) else {
            return false;
        };
        let fixed = || written.split(['*', '{']).next().unwrap_or_default().trim_end_matches('/');
        let patterns = glob::alternatives(&written).unwrap_or_default();
        path::contains(&written, self.path)
            || patterns.iter().any(|it| glob::matches(it, self.path))
            || self.is_folder() && written.contains('*') && path::contains(fixed(), self.path)
    }
}

/// The files in and below a folder, without fixtures, dependencies and output.
pub(crate) fn files_in(files: &Files, dir: &str) -> Vec<String> {
    let enter = |it: &str| FolderKind::of(path::strip(dir, it).unwrap_or(it)) < FolderKind::Foreign;
    let mut found = Vec::new();
    for visit in Walk::new(files, dir, enter) {
        found.extend(visit.folder.files().map(|name| path::join(&visit.dir, name)));
    }
    found
}

/// The commands that do for one path what `command` does for its whole package.
pub(super) fn on_one(command: &Command, target: Target<'_>) -> Option<Vec<Command>> {
    let whole = behaviour(target.scope.project, command);
    let mut runs = serving(&whole, target.role);
    runs.retain(|run| path::contains(&run.dir, target.path));
    if target.role == Role::Test {
        // Of several suites, the one that would have run the file is meant.
        if runs.iter().any(|run| !run.tool.partial) {
            runs.retain(|run| !run.tool.partial);
        }
        let names_it = |run: &&ToolUse| run.args().iter().any(|arg| target.lies_in(run, arg));
        if runs.iter().any(names_it) {
            runs.retain(names_it);
        } else {
            runs.truncate(1);
        }
    }
    let commands = runs.iter().map(|run| rewrite(command, &whole, run, &[target]));
    commands.collect::<Option<Vec<_>>>().filter(|it| !it.is_empty())
}

/// The same for several folders, if the command does nothing but run one tool.
pub(super) fn on_all(command: &Command, targets: &[Target<'_>]) -> Option<Vec<Command>> {
    let first = targets.first()?;
    let whole = behaviour(first.scope.project, command);
    let [run] = whole.tools.as_slice() else { return None };
    let is_alone = whole.unseen.is_empty() && run.dir == first.scope.dir();
    // With paths of its own it runs a part of the suite, which other paths would change.
    let selector = first.scope.workspace.ecosystem.select(*first, run).filter(|_| is_alone)?;
    let has_paths = !selector.split(run, targets).1.is_empty();
    rewrite(command, &whole, run, targets).filter(|_| !has_paths).map(|it| vec![it])
}

fn serving(behaviour: &Behaviour, role: Role) -> Vec<&ToolUse> {
    behaviour.tools.iter().filter(|run| run.serves(role)).collect()
}

fn rewrite(
    command: &Command,
    whole: &Behaviour,
    run: &ToolUse,
    targets: &[Target<'_>],
) -> Option<Command> {
    let Target { scope, role, .. } = *targets.first()?;
    let mut selectors = targets.iter().map(|&it| scope.workspace.ecosystem.select(it, run));
    let mut selector = selectors.next()??;
    for further in selectors {
        selector.args.extend(further?.args);
    }
    let (mut args, _) = selector.split(run, targets);
    let is_unchanged = args == run.args();
    // What follows `--` is for the program that the tool starts.
    let end = args.iter().position(|arg| arg == "--").filter(|_| !selector.replaces_paths);
    let end = end.unwrap_or(args.len());
    args.splice(end..end, selector.args.iter().cloned());

    let is_direct = whole.calls.is_empty()
        && whole.tools.len() == 1
        && command.main.lookup != Lookup::Shell
        && command.main.words().any(|word| word == run.program)
        && command.main.args.ends_with(run.args());
    if is_direct {
        let mut command = command.clone();
        command.main.args.truncate(command.main.args.len() - run.args().len());
        return Some(command.args(args));
    }
    if is_unchanged && serving(whole, role).len() == 1 {
        let forwarded = command.clone().forward(&selector.args);
        let arrived = behaviour(scope.project, &forwarded);
        if serving(&arrived, role).iter().any(|it| it.args() == args) {
            return Some(forwarded);
        }
    }
    // Outside its task the tool would miss what the task prepares for it.
    let before = || whole.tools.iter().take_while(|it| !std::ptr::eq(*it, run));
    let prepares = before().any(|it| it.serves(Role::Build))
        || whole.unseen.iter().any(|it| it.after <= before().count() || role != Role::Test);
    let is_literal = !args.iter().chain(&run.variables).any(|it| it.contains('$'));
    let launcher = selector.launcher.filter(|_| !prepares && is_literal)?;
    let variables = run.variables.iter().filter_map(|it| it.split_once('='));
    Some(variables.fold(launcher, |it, (name, value)| it.env(name, value)).args(args))
}
