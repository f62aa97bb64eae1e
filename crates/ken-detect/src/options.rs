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
}

impl Default for Options {
    fn default() -> Self {
        Self { depth: 3, config: None }
    }
}
