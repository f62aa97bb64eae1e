//! `ken --completions SHELL`, the hidden `--complete SHELL` that its script calls, and `ken --man`.
//!
//! The scripts are ken's own because clap's put a name on bash's command line unquoted, and cut
//! it at a colon.

mod bash;

use std::ffi::OsString;
use std::path::PathBuf;

use clap::CommandFactory;
use clap_complete::engine::{self, ArgValueCandidates, CompletionCandidate};
use ken_detect::{Options, Project};

use super::list;
use crate::args::{Args, Shell};
use crate::failure::Outcome;
use crate::output::{self, style};

const DESCRIPTION_COLUMNS: usize = 60;

pub(super) fn script(shell: Shell) -> Outcome {
    output::print(match shell {
        Shell::Bash => include_str!("ken.bash"),
        Shell::Zsh => include_str!("ken.zsh"),
        Shell::Fish => include_str!("ken.fish"),
    })?;
    Ok(0)
}

pub(super) fn man_page() -> Outcome {
    let mut page = Vec::new();
    clap_mangen::Man::new(Args::command()).render(&mut page)?;
    output::print(&String::from_utf8_lossy(&page))?;
    Ok(0)
}

/// Prints a line for each way to finish the last of `words`, in the form that the script reads.
pub(super) fn answer(shell: Shell, words: &[OsString]) -> Outcome {
    let words: Vec<String> = words.iter().map(|it| it.to_string_lossy().into_owned()).collect();
    let described = |line: fn(&str, &str) -> String| -> Vec<String> {
        candidates(&words).iter().map(|(name, about)| line(name, about)).collect()
    };
    let lines = match shell {
        Shell::Bash => bash::replacements(&words),
        Shell::Zsh => described(|name, about| {
            format!("{}:{about}", name.replace('\\', r"\\").replace(':', r"\:"))
        }),
        Shell::Fish => described(|name, about| format!("{name}\t{about}")),
    };
    output::print(&lines.into_iter().map(|line| line + "\n").collect::<String>())?;
    Ok(0)
}

/// Names with their descriptions. With none, the shell completes file names.
fn candidates(words: &[String]) -> Vec<(String, String)> {
    let Some((typed, before)) = words.split_last() else { return Vec::new() };
    let given = Args::command().ignore_errors(true).try_get_matches_from(before).ok();
    let given = given.as_ref();
    if given.is_some_and(|it| it.contains_id("words")) || typed.starts_with(['/', '~']) {
        return Vec::new();
    }
    let start =
        given.and_then(|it| it.get_one::<PathBuf>("directory")).map_or(".".into(), Clone::clone);
    let from_project = |names: fn(&Project, &str) -> Vec<CompletionCandidate>| {
        let (start, typed) = (start.clone(), typed.clone());
        ArgValueCandidates::new(move || {
            names(&Project::discover(&start, &Options::default()), &typed)
        })
    };
    let mut command = Args::command()
        .mut_arg("words", |arg| arg.add(from_project(tasks)))
        .mut_arg("why", |arg| arg.add(from_project(tasks)))
        .mut_arg("check", |arg| arg.add(from_project(workflows)));
    let found =
        engine::complete(&mut command, words.iter().map(Into::into).collect(), before.len(), None);
    let shown = found.into_iter().flatten().filter(|it| !it.is_hide_set()).filter_map(|it| {
        // A name that a terminal would act on cannot be offered.
        let name = it.get_value().to_str().filter(|&name| style::plain(name) == name)?;
        let about = it.get_help().map(ToString::to_string).unwrap_or_default();
        let is_wanted = name.starts_with('-') == typed.starts_with('-');
        is_wanted.then(|| (name.to_owned(), style::shorten(&about, DESCRIPTION_COLUMNS)))
    });
    shown.collect()
}

/// The listing, and after `MEMBER/` also that member's names which the root's hide.
fn tasks(project: &Project, typed: &str) -> Vec<CompletionCandidate> {
    if typed.starts_with('-') {
        return Vec::new();
    }
    let entries = project.listing().entries;
    let listed = entries
        .iter()
        .map(|it| CompletionCandidate::new(&it.name).help(Some(list::about(it).into())));
    let hidden = typed.rsplit_once('/').into_iter().flat_map(|(member, _)| {
        let own = entries.iter().filter(|it| !it.name.contains('/'));
        own.map(move |it| format!("{member}/{}", it.name))
    });
    let hidden = hidden.filter(|name| {
        name.starts_with(typed)
            && entries.iter().all(|it| it.name != *name)
            && project.resolve(name).is_ok()
    });
    listed.chain(hidden.map(CompletionCandidate::new)).collect()
}

fn workflows(project: &Project, _typed: &str) -> Vec<CompletionCandidate> {
    project.workflow_names().into_iter().map(CompletionCandidate::new).collect()
}
