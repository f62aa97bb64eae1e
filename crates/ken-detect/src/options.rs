//! What a caller may vary about detection.

use std::path::PathBuf;

/// How deep detection looks, and what its report includes.
///
/// ```
/// let mut options = ken_detect::Options::default();
/// options.depth = 5;
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Options {
    /// How many folders below the root a manifest counts that no workspace declares.
    pub depth: usize,
    /// A file to read in place of the root's `ken.yaml`. It may lie outside the project.
    pub config: Option<PathBuf>,
    /// Whether development dependencies, and the technologies that only they show, are reported.
    pub dev_dependencies: bool,
    /// Whether application frameworks and ORMs are reported.
    pub frameworks: bool,
    /// Whether test frameworks and their helpers are reported.
    pub test_tools: bool,
    /// Whether to read the source, and mark each technology as imported or only declared.
    pub verify_usage: bool,
    /// Whether a large project may be read on several threads. The report is the same either way.
    pub threads: bool,
}

impl Options {
    pub(crate) fn leaves_out_technologies(&self) -> bool {
        !(self.dev_dependencies && self.frameworks && self.test_tools)
    }
}

impl Default for Options {
    fn default() -> Self {
        Self {
            depth: 3,
            config: None,
            dev_dependencies: true,
            frameworks: true,
            test_tools: true,
            verify_usage: false,
            threads: true,
        }
    }
}
