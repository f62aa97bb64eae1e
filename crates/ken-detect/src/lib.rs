//! Tells what a repository is, and which commands install, build, test and check it.
//!
//! Looking is safe on a repository that you don't trust: this crate starts no process, opens no
//! socket, writes nothing, follows no link out of the project and opens no secret-like path. It
//! never fails either. What it cannot read becomes one of the report's
//! [`warnings`](Report::warnings).
//!
//! ```
//! use ken_detect::{Options, Role, detect};
//!
//! let root = tempfile::tempdir()?;
//! let manifest = r#"{
//!     "packageManager": "pnpm@10.4.1",
//!     "scripts": { "test": "vitest" },
//!     "devDependencies": { "vitest": "^3.0.0" }
//! }"#;
//! std::fs::write(root.path().join("package.json"), manifest)?;
//!
//! let report = detect(root.path(), &Options::default());
//! assert_eq!(report.package_manager.as_deref(), Some("pnpm"));
//! // The script alone would watch for ever.
//! assert_eq!(report.commands[&Role::Test][0].run, "pnpm run test --run");
//! # Ok::<(), std::io::Error>(())
//! ```
//!
//! [`detect`] gives the whole [`Report`], and [`detect_capabilities`] a short view of it. A
//! [`Project`] answers single questions, and reads only what each one needs.

mod analysis;
mod capabilities;
mod catalogue;
pub mod checks;
mod ci;
pub mod clean;
mod command;
pub mod config;
pub mod drift;
mod ecosystems;
mod evidence;
mod files;
#[cfg(test)]
mod generated_docs;
mod glob;
mod language;
mod layout;
mod limits;
mod narrowing;
mod options;
mod package;
pub mod path;
pub mod profile;
mod project;
pub mod query;
mod ranking;
pub mod report;
mod role;
mod runners;
mod scope;
pub mod security;
pub mod tasks;
mod template;
#[cfg(test)]
mod testing;
mod threads;
mod tokens;
mod tree;
pub mod updates;

use std::path::Path;

pub use crate::capabilities::Capabilities;
pub use crate::ci::{SECTION_END, SECTION_START};
pub use crate::command::{Command, Environment, Lookup, Step, quote};
pub use crate::evidence::{Evidence, Warning};
#[doc(hidden)]
pub use crate::files::fixture_files;
pub use crate::narrowing::{Affected, AffectedExtent, Narrowed, Selected};
pub use crate::options::Options;
pub use crate::package::{Class, Dependency, Manager, Package, Workspace};
pub use crate::project::Project;
pub use crate::ranking::{Choice, Loser, Ranking};
pub use crate::report::Report;
pub use crate::role::Role;

/// Everything that ken can tell about the project at `root`.
pub fn detect(root: impl AsRef<Path>, options: &Options) -> Report {
    Project::open(root.as_ref(), options).report()
}

/// The primary ecosystem's test, lint and bench commands and its members, as plain strings.
pub fn detect_capabilities(root: impl AsRef<Path>) -> Capabilities {
    Project::open(root.as_ref(), &Options::default()).capabilities()
}
