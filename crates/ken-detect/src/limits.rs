//! Bounds on what detection takes in. Each lies far above what real projects have.

/// The largest file that is read, in bytes.
pub(crate) const FILE_BYTES: u64 = 4 << 20;
/// The deepest nesting of a structured file.
pub(crate) const NESTING: usize = 128;
/// The deepest folder that a walk enters.
pub(crate) const FOLDER_DEPTH: usize = 64;
/// How much the aliases of one YAML file may repeat, in bytes.
pub(crate) const ALIAS_BYTES: usize = 8 << 20;
/// How many patterns the braces of one glob may stand for.
pub(crate) const GLOB_ALTERNATIVES: usize = 1024;
/// The longest glob, in bytes.
pub(crate) const GLOB_BYTES: usize = 1024;
/// How much of an unknown name a message repeats, in letters.
pub(crate) const QUOTED_LETTERS: usize = 80;
/// The longest chain of tasks, wrappers or included files that is followed.
pub(crate) const CHAIN: usize = 32;
/// How many calls of tasks and scripts are followed in one project, before the rest go unexamined.
pub(crate) const CALLS: usize = 100_000;
/// How many steps following them may take, where comparing one name or copying one byte is a step.
pub(crate) const STEPS: usize = 100_000_000;
/// How many variables are carried from a command to the tasks and scripts that it runs.
pub(crate) const VARIABLES: usize = 64;
/// How many folders with settings files, and how many instructions to copy one, are looked at.
pub(crate) const SAMPLES: usize = 128;
/// How many further tasks of one folder may join the best one for a role.
pub(crate) const SIBLINGS: usize = 8;
/// How long the rules of one Makefile may become with their variables expanded, in bytes.
pub(crate) const MAKEFILE_BYTES: usize = 8 << 20;
/// How many files one file may include, directly or not.
pub(crate) const INCLUDED_FILES: usize = 256;
/// How long the variables of a task file may make one line, in bytes.
pub(crate) const EXPANSION_BYTES: usize = 16 << 10;
/// How many targets of one Make rule become tasks.
pub(crate) const TARGETS_IN_RULE: usize = 256;
/// How many places a report cites for one technology.
pub(crate) const EVIDENCE: usize = 5;
/// How many tokens one import statement may have.
pub(crate) const IMPORT_TOKENS: usize = 256;
/// How many names of an imported module's path are compared.
pub(crate) const MODULE_DEPTH: usize = 8;
/// How many tokens of one tuple in a manifest are read.
pub(crate) const TOKENS_IN_TUPLE: usize = 128;
/// How much of a tool's complaint is quoted, in bytes.
pub(crate) const QUOTE_BYTES: usize = 300;
/// How long the namespaces before a task's name may be together, in bytes.
pub(crate) const NAMESPACE_BYTES: usize = 256;
/// How many tasks one folder may have. Readers stop one past it, so that the excess shows.
pub(crate) const TASKS: usize = 10_000;
