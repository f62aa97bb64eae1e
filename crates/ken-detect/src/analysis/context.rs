//! Where and how a command runs.

use std::rc::Rc;

use super::behaviour::{Called, TaskId, id_of};
use super::tool::Tool;
use super::variables::assignment;
use crate::tasks::Task;
use crate::{limits, path};

/// The circumstances in which a command runs.
#[derive(Clone)]
pub(super) struct Context<'a> {
    pub file: &'a str,
    pub line: u32,
    pub dir: Rc<str>,
    pub roams: bool,
    pub takes_arguments: bool,
    pub counts: bool,
    pub output_is_tested: bool,
    /// Whether the next script stops at a failure, as one does that `sh -e` runs.
    pub is_strict: bool,
    /// Whether it runs only while the user's own settings file is missing.
    pub is_guarded: bool,
    pub wrappers: Vec<(&'static Tool, Vec<String>)>,
    pub variables: Vec<String>,
    pub depth: usize,
    /// The task whose text this is.
    pub task: Option<TaskId>,
}

impl<'a> Context<'a> {
    pub(super) fn at(dir: &str, file: &'a str) -> Self {
        Self {
            file,
            line: 0,
            dir: dir.into(),
            roams: dir.contains('$'),
            takes_arguments: false,
            counts: true,
            output_is_tested: false,
            is_strict: false,
            is_guarded: false,
            wrappers: Vec::new(),
            variables: Vec::new(),
            depth: 0,
            task: None,
        }
    }

    pub(super) fn deeper(&self) -> Self {
        Self { depth: self.depth + 1, ..self.clone() }
    }

    /// About what it costs to copy this context and `words`, in the unit of [`limits::STEPS`].
    pub(super) fn cost(&self, words: &[String]) -> usize {
        const ALLOCATION: usize = 40;
        let wrapped = self.wrappers.iter().flat_map(|(_, args)| args);
        let all = words.iter().chain(&self.variables).chain(wrapped);
        ALLOCATION + self.dir.len() + all.map(|word| ALLOCATION + word.len()).sum::<usize>()
    }

    pub(super) fn calling(&self, task: &Task, by_wrong_manager: bool) -> Called {
        Called {
            id: id_of(task),
            directly: self.task.is_none(),
            wrong_manager: by_wrong_manager.then(|| task.name.clone()),
            file: self.file.to_owned(),
            line: self.line,
        }
    }

    /// Sets the variables of the `NAME=value` words for all that runs from here.
    pub(super) fn export(&mut self, words: &[String]) {
        for word in words.iter().take(limits::VARIABLES) {
            let Some((name, _)) = assignment(word) else { continue };
            self.variables.retain(|old| assignment(old).is_none_or(|(old, _)| old != name));
            if self.variables.len() < limits::VARIABLES {
                self.variables.push(word.clone());
            }
        }
    }

    pub(super) fn change_dir(&mut self, written: &str) {
        let is_known = |dir: &String| {
            !written.contains(['$', '*']) && path::segments(dir).count() <= limits::FOLDER_DEPTH
        };
        match path::resolve(&self.dir, written).filter(is_known) {
            Some(dir) => self.dir = dir.into(),
            // A script that finds its own folder does so to get back to the root.
            None if written.contains("${_}") => {}
            None => self.roams = true,
        }
    }
}
