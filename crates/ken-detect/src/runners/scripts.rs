//! Committed entry scripts, such as `scripts/test` and `bin/setup`.

use super::Runner;
use crate::analysis::program_name;
use crate::command::Command;
use crate::evidence::Evidence;
use crate::files::{Files, is_secret};
use crate::path;
use crate::tasks::{Origin, Script, Task};

/// The analyser follows a script by its path, so no program calls these.
pub(super) const RUNNER: Runner = Runner { tasks, programs: &[], call: |_| None };

/// Script folders hold much else, so only the customary names are tasks.
#[rustfmt::skip]
const ENTRY_NAMES: &[&str] = &[
    "bench", "bootstrap", "build", "check", "ci", "cibuild", "clean", "console", "coverage", "dev",
    "fmt", "format", "install", "lint", "rails", "rake", "run-tests", "run_tests", "runtests",
    "server", "setup", "start", "test", "tests", "typecheck", "update",
];

fn tasks(files: &Files, dir: &str) -> Vec<Task> {
    let mut tasks: Vec<Task> = Vec::new();
    for folder in ["script", "scripts", "bin", path::ROOT] {
        for file_name in files.folder(&path::join(dir, folder)).files() {
            let name = file_name.trim_end_matches(".sh");
            if !ENTRY_NAMES.contains(&name) || tasks.iter().any(|task| task.name == name) {
                continue;
            }
            let file = path::join(dir, &path::join(folder, file_name));
            // A compiled program in `bin/` is no script.
            if files.head(&file, 2).is_none_or(|start| start != "#!") || !files.is_executable(&file)
            {
                continue;
            }
            let command = Command::new(dir, [format!("{folder}/{file_name}")]);
            let task = Task::new(
                Origin::Runner,
                "script",
                name,
                command,
                Evidence::of(&file, "is an entry script"),
            );
            let scripts: Vec<Script> = shell_script(files, &file).into_iter().collect();
            tasks.push(Task { opaque: scripts.is_empty(), scripts, needs_witness: true, ..task });
        }
    }
    tasks
}

/// A file's text, if it is a shell script.
pub(crate) fn shell_script(files: &Files, file: &str) -> Option<Script> {
    let is_named_so = match path::extension(file) {
        Some("sh" | "bash") => true,
        Some(_) => return None,
        None => false,
    };
    if is_secret(file) || !is_named_so && files.head(file, 2)? != "#!" {
        return None;
    }
    let text = files.text(file)?;
    as_shell(text.lines().next().filter(|it| it.starts_with("#!")).unwrap_or("#!sh"), text, 1)
}

/// `text` as a script, if its `#!` line names a shell.
pub(super) fn as_shell(shebang: &str, text: &str, line: u32) -> Option<Script> {
    let words = || shebang.trim_start_matches("#!").split_whitespace();
    words().find(|word| matches!(&*program_name(word), "sh" | "bash" | "zsh" | "dash"))?;
    let script = Script::new(text, line);
    Some(if words().any(|word| word.starts_with('-') && word.contains('e')) {
        script.strict()
    } else {
        script
    })
}
