//! A command line that runs other tasks.

use super::variables::assignment;
use super::words::positionals;
use crate::files::Files;
use crate::package::Package;
use crate::project::Project;
use crate::tasks::Task;
use crate::{ecosystems, glob, path, runners};

#[derive(Clone, Debug)]
pub(crate) struct Call {
    /// The [`Task::family`] in which the names are looked up.
    pub family: &'static str,
    /// The manager that the line names, where a family has several.
    pub manager: Option<&'static str>,
    /// The tasks' names, which may be patterns with `*`. None means the first task, as for Make.
    pub names: Vec<String>,
    pub place: Place,
    /// Arguments for the tasks.
    pub args: Vec<String>,
    /// The `NAME=value` words that set the tasks' variables.
    pub variables: Vec<String>,
    /// Whether the line succeeds although a task fails, or runs nothing at all.
    pub ignores_failure: bool,
    /// Whether further arguments on the line would reach the tasks too.
    pub forwards: bool,
    pub if_missing: IfMissing,
    /// Whether it leaves out the members in which nothing has changed.
    pub only_changed: bool,
    /// The further calls that the calling tool's configuration adds, for a line run in a folder.
    pub implied: fn(&Files, &str, &Self) -> Vec<Self>,
}

/// Where the called tasks are declared.
#[derive(Clone, Debug)]
pub(crate) enum Place {
    /// In the current folder, or the nearest above it with tasks of the family.
    Here,
    /// In a folder, as the line writes it.
    Dir(String),
    /// In the workspace's members that these names, folders or globs select; all, if there are none.
    /// A leading `!` excludes.
    Members(Vec<String>),
}

/// What happens where no task has the name.
#[derive(Clone, Debug)]
pub(crate) enum IfMissing {
    Fail,
    Skip,
    /// Something runs that ken cannot see, such as a plugin's or a built-in task.
    Unseen,
    /// These words run as a program.
    Run(Vec<String>),
    /// The line is no call after all, but a tool with a row of its own.
    Tool,
}

impl Call {
    pub(crate) fn new(family: &'static str, names: Vec<String>) -> Self {
        Self {
            family,
            manager: None,
            names,
            place: Place::Here,
            args: Vec::new(),
            variables: Vec::new(),
            ignores_failure: false,
            forwards: false,
            if_missing: IfMissing::Fail,
            only_changed: false,
            implied: |_, _, _| Vec::new(),
        }
    }

    /// Looks in `dir`, if the line names one.
    pub(crate) fn in_dir(self, dir: Option<&str>) -> Self {
        Self { place: dir.map_or(self.place, |dir| Place::Dir(dir.to_owned())), ..self }
    }

    /// Takes the variables that `args` set among their flags and names.
    pub(crate) fn setting(self, args: &[String]) -> Self {
        let variables = positionals(args, &[]).filter(|(_, it)| assignment(it).is_some());
        Self { variables: variables.map(|(_, it)| it.to_owned()).collect(), ..self }
    }

    /// Reads a line whose first word is a bare program name.
    pub(super) fn read(words: &[String]) -> Option<Self> {
        runners::call(words).or_else(|| ecosystems::ALL.iter().find_map(|it| it.call(words)))
    }

    /// The folders whose tasks are meant, for a line that runs in `dir`.
    pub(super) fn folders(&self, project: &Project, dir: &str) -> Vec<String> {
        let has_family =
            |dir: &str| project.tasks_in(dir).iter().any(|it| it.family == self.family);
        match &self.place {
            Place::Here => {
                let stops =
                    |it: &&str| has_family(it) || project.workspaces_at(it).next().is_some();
                vec![path::ancestors(dir).find(stops).unwrap_or(dir).to_owned()]
            }
            Place::Dir(written) => path::resolve(dir, written).into_iter().collect(),
            Place::Members(filters) => {
                let workspaces = path::ancestors(dir).flat_map(|dir| project.workspaces_at(dir));
                let members = workspaces.flat_map(|workspace| &workspace.members);
                let filters = filters.iter().map(|written| Filter::read(written, dir));
                let (excluding, including): (Vec<_>, Vec<_>) = filters.partition(|it| it.excludes);
                let selected = members.filter(|member| {
                    (including.is_empty() || including.iter().any(|it| it.matches(member)))
                        && !excluding.iter().any(|it| it.matches(member))
                });
                selected.map(|member| member.dir.clone()).collect()
            }
        }
    }
}

/// The tasks of one family that `name` means: those so named, or else those whose pattern fits.
/// `None` once the project's limit of work is reached.
pub(super) fn find<'a>(
    project: &Project,
    tasks: &'a [Task],
    family: &str,
    name: &str,
) -> Option<Vec<&'a Task>> {
    let each = if name.contains('*') { 40 + name.len() } else { 2 };
    project.may_take(each * tasks.len()).then(|| named(tasks, family, name))
}

fn named<'a>(tasks: &'a [Task], family: &str, name: &str) -> Vec<&'a Task> {
    let of_family = || tasks.iter().filter(|task| task.family == family && task.is_declared());
    if name.contains('*') {
        let pattern = name.replace(':', "/");
        return of_family()
            .filter(|it| glob::matches(&pattern, &it.name.replace(':', "/")))
            .collect();
    }
    let fits = |task: &&Task| {
        let stem = task.name.split_once('%').filter(|(start, _)| !start.is_empty());
        stem.is_some_and(|(start, end)| name.starts_with(start) && name.ends_with(end))
    };
    of_family()
        .find(|task| task.name == name)
        .or_else(|| of_family().filter(|task| task.hidden).find(fits))
        .into_iter()
        .collect()
}

/// One of [`Place::Members`].
struct Filter {
    excludes: bool,
    /// As a pattern for a name, in which `*` also matches the slash after a scope.
    name: String,
    dir: Option<String>,
}

impl Filter {
    fn read(written: &str, dir: &str) -> Self {
        // The dots and carets that add dependencies or dependents are left out of account.
        let filter =
            written.trim_start_matches('!').trim_start_matches("...").trim_end_matches("...");
        let filter = filter.trim_matches(['^', '{', '}']);
        let excludes = written.starts_with('!');
        let is_unknown = filter.contains(['$', '[']) && !excludes;
        let name = if is_unknown { "*" } else { filter }.to_owned();
        Self { excludes, name, dir: path::resolve(dir, filter) }
    }

    fn matches(&self, member: &Package) -> bool {
        let is_named = |name: &str| match self.name.split_once('*') {
            Some((start, _)) => name.starts_with(start) && glob::matches_any_text(&self.name, name),
            None => name == self.name,
        };
        let is_placed = |dir: &String| {
            if dir.contains('*') { glob::matches(dir, &member.dir) } else { *dir == member.dir }
        };
        is_named(&member.name)
            || is_named(path::name(&member.name))
            || self.dir.as_ref().is_some_and(is_placed)
    }
}
