//! Finds the project that a folder belongs to.

use std::path::{MAIN_SEPARATOR, Path};

use super::open_folder;
use crate::files::{self, Files};
use crate::options::Options;
use crate::project::Project;

/// The project around `start`, a canonical path, standing in the package that holds `start`.
pub(crate) fn find_root(start: &Path, home: Option<&Path>, options: &Options) -> Project {
    let mut chain: Vec<&Path> = Vec::new();
    let mut in_repository = false;
    for dir in start.ancestors().take_while(|&dir| dir == start || Some(dir) != home) {
        chain.push(dir);
        in_repository = files::is_repository(dir);
        if in_repository || Some(dir) == home {
            break;
        }
    }
    let top = chain.last().copied().filter(|_| in_repository);
    // Some files mark a package only at a root, so a folder is judged from the repository's.
    let has_package = |dir: &Path| {
        let base = top.unwrap_or(dir);
        let below = below(base, dir).filter(|it| !it.is_empty());
        let (base, below) = below.as_deref().map_or((dir, "."), |below| (base, below));
        !open_folder(&Files::on_disk(base), below).is_empty()
    };
    // At the repository's root the answer is the same with a package and without.
    let Some(nearest) = chain.iter().position(|&dir| Some(dir) == top || has_package(dir)) else {
        return Project::at(start, options);
    };
    let package = chain[nearest];
    let claims = |&dir: &&Path| {
        let below = below(dir, package)?;
        if !in_repository && !has_package(dir) {
            return None;
        }
        let project = Project::at(dir, options);
        let claimed = project.workspaces_at(&below).any(|it| in_repository || it.root.dir == ".");
        claimed.then(|| project.standing_in(below))
    };
    let outer = chain[nearest + 1..].iter().rev().find_map(claims);
    outer.unwrap_or_else(|| Project::at(package, options))
}

fn below(base: &Path, dir: &Path) -> Option<String> {
    Some(dir.strip_prefix(base).ok()?.to_str()?.replace(MAIN_SEPARATOR, "/"))
}
