//! Installs and removes the pre-push hook that runs the `push` workflow.

mod script;

use std::path::{Path, PathBuf};
use std::{fs, io};

use ken_detect::{Project, path};
use serde::Serialize;

use self::script::Block;
use crate::git::{self, GitError};
use crate::{platform, write};

const NAME: &str = "pre-push";

/// Why the hook was left alone.
#[derive(Debug, thiserror::Error)]
pub enum HookError {
    /// git could not say where the hooks are.
    #[error(transparent)]
    Git(#[from] GitError),
    /// A hook there would run for other repositories too.
    #[error("the hooks folder {} may be shared with other repositories", .0.display())]
    Shared(PathBuf),
    /// The hook would have to be renamed, and would then no longer do its work.
    #[error("{} depends on its own name, so ken cannot move it aside", .0.display())]
    BoundToName(PathBuf),
    /// ken's lines cannot be told from the others.
    #[error("ken's lines in {} have lost their `# ken: end`", .0.display())]
    Unclosed(PathBuf),
    /// A file could not be read or written.
    #[error("cannot change the hook: {0}")]
    Io(#[from] io::Error),
}

/// What an installation or a removal comes to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Change {
    /// The hook gains the project's check.
    Installed,
    /// It had it already.
    AlreadyInstalled,
    /// The hook loses the project's check.
    Removed,
    /// It never had it.
    NotInstalled,
}

/// The pre-push hook of the repository that holds a project.
pub struct Hook {
    /// The file.
    pub file: PathBuf,
    /// Whether the file lies among those that the repository commits.
    pub is_in_work_tree: bool,
    /// The repository's own folder that the file lies in.
    within: PathBuf,
    /// Husky runs a hook through `sh`, whatever its first line and its permissions.
    is_husky: bool,
    block: Block,
}

impl Hook {
    /// Finds the hook that git would run for the project.
    pub fn find(project: &Project) -> Result<Self, HookError> {
        let root = project.root();
        let ask = |args: &[&str]| git::text(root, &[&["rev-parse"], args].concat());
        let place = |args: &[&str]| Ok::<_, HookError>(resolved(&root.join(ask(args)?)));
        let (top, git_dir) = (place(&["--show-toplevel"])?, place(&["--git-common-dir"])?);
        let mut folder = place(&["--git-path", "hooks"])?;
        // Husky writes this folder anew at each install, and its hooks call those of the one above.
        let is_husky =
            folder.ends_with(".husky/_") || folder.ends_with("_") && folder.join("h").is_file();
        if is_husky {
            folder.pop();
        }
        let is_in_work_tree = !folder.starts_with(&git_dir);
        if is_in_work_tree && !folder.starts_with(&top) || is_set_for_all_repositories(root) {
            return Err(HookError::Shared(folder));
        }
        let prefix = ask(&["--show-prefix"])?;
        let dir = prefix.strip_suffix('/').unwrap_or(path::ROOT);
        // A root below the top need be no package, and then only one of its packages leads to it.
        let start = path::resolve(dir, project.here()).filter(|_| dir != path::ROOT);
        let start = start.unwrap_or_else(|| dir.to_owned());
        Ok(Self {
            file: folder.join(NAME),
            is_in_work_tree,
            within: if is_in_work_tree { top } else { git_dir },
            is_husky,
            block: Block::new(dir, &start),
        })
    }

    /// Adds the project's check. Whatever the hook did before, it does after that has passed.
    pub fn install(&self, dry_run: bool) -> Result<Change, HookError> {
        let current = self.script()?;
        let is_foreign = current.is_none() && self.file.symlink_metadata().is_ok();
        let frame = if is_foreign { script::CHAINED } else { script::EMPTY };
        let wanted = self.block.added_to(current.as_deref().unwrap_or(frame));
        if current.as_ref() == Some(&wanted) {
            return Ok(Change::AlreadyInstalled);
        }
        if is_foreign && self.previous().symlink_metadata().is_ok() {
            let cause = format!("{} is in the way", self.previous().display());
            return Err(io::Error::other(cause).into());
        }
        if is_foreign && self.goes_by_its_name() {
            return Err(HookError::BoundToName(self.file.clone()));
        }
        if !dry_run {
            if is_foreign {
                fs::rename(&self.file, self.previous())?;
            }
            fs::create_dir_all(self.file.parent().unwrap_or(&self.within))?;
            write::replace(&self.within, &self.file, wanted.as_bytes())?;
            if current.is_none() {
                platform::make_executable(&self.file)?;
            }
        }
        Ok(Change::Installed)
    }

    /// Takes the project's check out, and leaves the hook as it was before.
    pub fn remove(&self, dry_run: bool) -> Result<Change, HookError> {
        let rest = self.script()?.and_then(|script| self.block.removed_from(&script));
        let Some(rest) = rest else { return Ok(Change::NotInstalled) };
        match rest.as_str() {
            _ if dry_run => {}
            script::CHAINED if self.previous().symlink_metadata().is_ok() => {
                fs::rename(self.previous(), &self.file)?;
            }
            script::CHAINED | script::EMPTY => fs::remove_file(&self.file)?,
            _ => write::replace(&self.within, &self.file, rest.as_bytes())?,
        }
        Ok(Change::Removed)
    }

    fn script(&self) -> Result<Option<String>, HookError> {
        match self.editable_script() {
            Some(text) if self.block.is_open_in(&text) => {
                Err(HookError::Unclosed(self.file.clone()))
            }
            text => Ok(text),
        }
    }

    fn goes_by_its_name(&self) -> bool {
        let runs =
            fs::metadata(&self.file).is_ok_and(|it| it.is_file() && platform::is_executable(&it));
        runs && fs::read_to_string(&self.file).is_ok_and(|text| script::goes_by_its_name(&text))
    }

    /// The hook's text, if lines of shell can be added to it. A link may stand for other hooks as
    /// well, and a file that is not executable has been turned off.
    fn editable_script(&self) -> Option<String> {
        let metadata = self.file.symlink_metadata().ok().filter(fs::Metadata::is_file)?;
        let text = fs::read_to_string(&self.file).ok()?;
        (self.is_husky || platform::is_executable(&metadata) && script::is_shell(&text))
            .then_some(text)
    }

    fn previous(&self) -> PathBuf {
        self.file.with_extension("before-ken")
    }
}

/// A relative path in the user's own settings still means a folder of each repository.
fn is_set_for_all_repositories(root: &Path) -> bool {
    let setting =
        git::records(root, &["config", "-z", "--show-scope", "--type=path", "core.hooksPath"]);
    matches!(setting.as_deref(), Ok([scope, folder])
        if matches!(scope.as_str(), "global" | "system") && Path::new(folder).is_absolute())
}

/// The path without links, as far as it exists.
fn resolved(path: &Path) -> PathBuf {
    path.canonicalize().unwrap_or_else(|_| match (path.parent(), path.file_name()) {
        (Some(parent), Some(name)) => resolved(parent).join(name),
        // What climbs out of a missing folder lies nowhere, and so in no repository.
        _ => PathBuf::new(),
    })
}
