//! Rake's tasks, and the lines that call them.

mod generated;
mod rakefile;

use std::collections::HashSet;

use self::rakefile::Declaration;
use super::{INFO, manifest};
use crate::analysis::{Call, IfMissing, flag_values, positionals};
use crate::command::{Command, quote};
use crate::evidence::Evidence;
use crate::files::Files;
use crate::layout::Walk;
use crate::package::Package;
use crate::tasks::{Origin, Task};
use crate::{limits, path};

const SOURCE: &str = "rake";
const RAKEFILES: &[&str] = &["Rakefile", "rakefile", "Rakefile.rb", "rakefile.rb"];

pub(super) fn of(files: &Files, package: &Package) -> Vec<Task> {
    let Some(rakefile) = files.find(&package.dir, RAKEFILES) else { return Vec::new() };
    tasks(files, &rakefile, &command(files, package), Origin::Manifest)
}

/// The tasks of a Rakefile that serves a project in another language.
pub(crate) fn without_bundle(files: &Files, dir: &str) -> Vec<Task> {
    let rakefile = files.find(dir, RAKEFILES).filter(|_| !INFO.marks(files.folder(dir)));
    let rake = || Command::new(dir, [SOURCE]);
    rakefile.map(|file| tasks(files, &file, &rake(), Origin::Runner)).unwrap_or_default()
}

/// Bundler refuses to run a gem that is not in the bundle.
pub(super) fn command(files: &Files, package: &Package) -> Command {
    let is_locked = |file: &String| files.text(file).is_some_and(|it| it.contains("\n    rake ("));
    let is_bundled =
        [SOURCE, "rails", "railties"].iter().any(|it| package.dependency(it).is_some())
            || package.manager.lock_file.as_ref().is_some_and(is_locked);
    let has_bundle = files.find_upwards(&package.dir, manifest::GEMFILES).is_some();
    let is_part = files.find(&package.dir, manifest::GEMFILES).is_none();
    let launcher =
        if has_bundle && (is_bundled || is_part) { &["bundle", "exec"][..] } else { &[] };
    Command::new(&package.dir, launcher.iter().copied().chain([SOURCE]))
}

fn tasks(files: &Files, rakefile: &str, rake: &Command, origin: Origin) -> Vec<Task> {
    let mut declarations = Vec::new();
    for file in loaded_files(files, rakefile) {
        rakefile::read(files, &file, &mut declarations);
    }
    let declarations = rakefile::merged(declarations);
    let names: HashSet<&str> = declarations.iter().map(|it| it.name.as_str()).collect();
    declarations.iter().take(limits::TASKS + 1).map(|it| task(it, &names, rake, origin)).collect()
}

/// The Rakefile, then what Rake itself loads, and what Rails or a loop over a folder does.
fn loaded_files(files: &Files, rakefile: &str) -> Vec<String> {
    let text = files.text(rakefile).unwrap_or_default();
    let folders = ["rakelib", "lib/tasks", "tasks"].into_iter().filter(|&folder| match folder {
        "rakelib" => true,
        "lib/tasks" => text.contains("load_tasks") || text.contains(folder),
        _ => text.matches("tasks/").count() > text.matches("lib/tasks/").count(),
    });
    let folders =
        folders.map(|it| path::join(path::parent(rakefile), it)).filter(|it| files.is_dir(it));
    let visits = folders.flat_map(|folder| Walk::new(files, &folder, |_| true));
    let loaded = visits.flat_map(|visit| {
        let names = visit.folder.files().filter(|name| path::extension(name) == Some(SOURCE));
        names.map(move |name| path::join(&visit.dir, name))
    });
    [rakefile.to_owned()].into_iter().chain(loaded.take(limits::INCLUDED_FILES)).collect()
}

fn task(declared: &Declaration, names: &HashSet<&str>, rake: &Command, origin: Origin) -> Task {
    let name = &declared.name;
    let evidence =
        Evidence::at(&declared.file, declared.line, format!("declares the task `{name}`"));
    let mut task = Task::new(origin, SOURCE, name, rake.clone().args([name]), evidence)
        .described(declared.description.as_deref());
    task.opaque = declared.has_code;
    // A namespace mostly holds chores, such as the steps of a deployment.
    task.needs_witness = name.contains(':');
    for need in declared.needs.iter().filter(|need| *need != "environment") {
        // A name is looked up in the task's own namespace first, and then further out.
        let namespaces = name.rmatch_indices(':').map(|(end, _)| &name[..=end]).chain([""]);
        let mut candidates = namespaces.map(|namespace| format!("{namespace}{need}"));
        match candidates.find(|it| it != name && names.contains(it.as_str())) {
            Some(found) => task.needs.push(found),
            // A gem may declare it, as Rails does `test` and `db:migrate`.
            None => task = task.running(format!("rake {}", quote(need)), declared.line),
        }
    }
    declared.scripts.iter().fold(task, |task, (text, line)| task.running(text, *line))
}

/// `rails` passes on to Rake whatever is not a command of its own.
pub(super) fn call(words: &[String]) -> Option<Call> {
    let (program, args) =
        words.split_first().filter(|(it, _)| matches!(it.as_str(), SOURCE | "rails"))?;
    let names = positionals(args, &["-C", "-f", "--rakefile", "-I", "-r", "-j", "-e"]);
    let names =
        names.filter(|(_, word)| !word.contains('=')).filter_map(|(_, it)| it.split('[').next());
    let mut names: Vec<String> = names.map(str::to_owned).collect();
    if names.is_empty() && program == SOURCE {
        names.push("default".to_owned());
    }
    let call = Call { if_missing: IfMissing::Tool, ..Call::new(SOURCE, names) };
    (!call.names.is_empty()).then(|| call.in_dir(flag_values(args, &["-C"]).first().copied()))
}
