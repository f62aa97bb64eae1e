//! The one analyser of shell text, whether it comes from a manifest, a Makefile or a CI step.
//!
//! It follows a task through other tasks, wrappers and scripts to the tools that it ends in, and
//! the rows of `tools.toml` say what each of those does with the flags it is given.

mod behaviour;
mod call;
mod context;
mod follow;
mod shell;
mod status;
mod tool;
mod tool_use;
mod usage;
mod variables;
mod words;

pub(crate) use self::behaviour::{Behaviour, Calls};
pub(crate) use self::call::{Call, IfMissing, Place};
pub(crate) use self::follow::analyse;
pub(crate) use self::shell::{Simple, parse as parse_shell};
pub(crate) use self::tool::{Hazard, Tool};
pub(crate) use self::tool_use::ToolUse;
pub(crate) use self::usage::Usage;
pub(crate) use self::words::{flag_values, has_flag, positionals, program_name};

#[cfg(test)]
mod tests;
