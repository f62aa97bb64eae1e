//! The user's optional `ken.yaml`.

mod blocks;
mod reader;

use std::path::Path;

use self::reader::Reader;
pub use self::reader::unknown;
use crate::evidence::{Evidence, Warning};
use crate::files::{self, Files};
use crate::path;
use crate::role::Role;
use crate::tasks::Settings;
use crate::tree::{Node, Syntax};

/// The names that the file may have in the project's root, the usual one first.
pub const FILES: [&str; 2] = ["ken.yaml", "ken.yml"];
/// The newest `schema_version` that is understood.
pub const SCHEMA_VERSION: u32 = 2;
/// A file that sets nothing, and shows each setting in a comment.
pub(crate) const TEMPLATE: &str = include_str!("template.yaml");

/// What the user has set. A setting with a mistake in it is left out.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct Config {
    /// Further paths that cleaning removes, as written.
    pub clean: Vec<Word>,
    /// The user's own workflows.
    pub workflows: Vec<Workflow>,
    /// The names of the checks to leave out.
    pub skip: Vec<Word>,
    /// What is wrong with the file. Each is among the project's warnings too.
    pub mistakes: Vec<Mistake>,
    pub(crate) profile: Option<Word>,
    /// Paths that detection leaves out, in `.gitignore` syntax.
    pub(crate) ignore: Vec<String>,
    pub(crate) overrides: Vec<Override>,
    /// Settings by the name that a task or role has on the command line.
    pub(crate) tasks: Vec<(String, Settings)>,
    pub(crate) rules: Vec<Rule>,
    /// Whether `rules` replace the catalogue instead of adding to it.
    pub(crate) disable_builtin: bool,
}

/// A name or path from the file.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Word {
    /// As written.
    pub text: String,
    /// Where it stands.
    pub evidence: Evidence,
}

/// A named list of steps.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Workflow {
    /// Its name.
    pub name: Word,
    /// The names of its steps, in order.
    pub steps: Vec<Word>,
}

/// Something wrong with the file.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Mistake {
    /// The place and the cause.
    pub warning: Warning,
    /// What it puts in doubt.
    pub harm: Harm,
}

/// What a [`Mistake`] puts in doubt, from least to most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Harm {
    /// Only how the project is described.
    Description,
    /// What runs or is deleted.
    Commands,
    /// Every answer: the file that was asked for is missing, or is for a newer ken.
    Everything,
}

/// A line of shell that replaces one language's commands for a role.
#[derive(Debug)]
pub(crate) struct Override {
    pub language: String,
    pub role: Role,
    pub line: String,
    pub evidence: Evidence,
}

/// A framework that the user teaches ken.
#[derive(Debug)]
pub(crate) struct Rule {
    pub language: String,
    pub name: Word,
    /// Names of dependencies. A trailing `*` makes one a prefix.
    pub signals: Vec<String>,
    pub priority: i64,
}

impl Word {
    /// The scalars of a list, or a lone one, in any file.
    pub(crate) fn all_in(file: &str, list: &Node) -> Vec<Self> {
        let word = |node: &Node| {
            let evidence = Evidence::at(file, node.line, "names it");
            Some(Self { text: node.text()?.to_owned(), evidence })
        };
        list.items().iter().filter_map(word).collect()
    }
}

impl Config {
    /// Reads the file that the caller has `named`, or else the one in the project's root.
    pub(crate) fn load(files: &Files, root: &Path, named: Option<&Path>) -> Self {
        let config = match (named, files.find(path::ROOT, &FILES)) {
            (Some(named), _) => Self::named(root, named),
            (None, Some(file)) => Self::read(files, &file, &file, Harm::Commands),
            (None, None) => Self::default(),
        };
        for Mistake { warning, .. } in &config.mistakes {
            files.warn(Evidence::at(&warning.path, warning.line.unwrap_or(0), &warning.reason));
        }
        config
    }

    fn named(root: &Path, named: &Path) -> Self {
        let real = match files::canonical(named) {
            Ok(real) => real,
            Err(error) => {
                let about = Evidence::of(named.to_string_lossy(), format!("not read: {error}"));
                return Self::unusable(about.into(), Harm::Everything);
            }
        };
        let shown = real.strip_prefix(root).unwrap_or(named).to_string_lossy();
        // An index of its own folder holds the file to the same rules as the project's.
        let files = Files::on_disk(real.parent().unwrap_or(&real));
        let name = real.file_name().unwrap_or_default().to_string_lossy();
        Self::read(&files, &name, &shown.replace(std::path::MAIN_SEPARATOR, "/"), Harm::Everything)
    }

    fn read(files: &Files, file: &str, shown: &str, if_unreadable: Harm) -> Self {
        match files.text(file).map(|text| Syntax::Yaml.parse(text)) {
            Some(Ok(tree)) => Reader::new(shown).document(&tree),
            Some(Err(error)) => {
                let reason = format!("invalid YAML: {}", error.cause);
                Self::unusable(Evidence::at(shown, error.line, reason).into(), Harm::Commands)
            }
            None => {
                let cause = files.warnings().pop().map(|warning| warning.reason);
                let reason = cause.unwrap_or_else(|| "not read: it is a folder".to_owned());
                Self::unusable(Evidence::of(shown, reason).into(), if_unreadable)
            }
        }
    }

    fn unusable(warning: Warning, harm: Harm) -> Self {
        Self { mistakes: vec![Mistake { warning, harm }], ..Self::default() }
    }
}

#[cfg(test)]
mod tests;
