//! Keeps the profile in the context and status files of an agent's workspace.

mod page;

use std::path::{Path, PathBuf};
use std::{fs, io};

use ken_detect::profile::{Basis, Selection};
use ken_detect::{Evidence, Project};

use self::page::Page;
use crate::write;

const CONTEXT_FIELD: &str = "Profile";
const STATUS_FIELD: &str = "Active Profile";
/// From the context file's folder.
const LOG: &str = "logs/profile-detection.log";

/// A file that could not be read or written.
#[derive(Debug, thiserror::Error)]
#[error("cannot {verb} {}: {source}", file.display())]
pub struct Error {
    verb: &'static str,
    file: PathBuf,
    source: io::Error,
}

/// The files that hold the profile. Neither need exist yet.
#[derive(Clone, Copy, Debug)]
pub struct Notes<'a> {
    /// Its `Profile` field overrides detection, and is filled in where it is empty.
    pub context: Option<&'a Path>,
    /// Its `Active Profile` field is set.
    pub status: Option<&'a Path>,
}

/// A file's new content.
#[derive(Debug)]
pub struct Edit {
    /// The file.
    pub file: PathBuf,
    /// The folder that no link may lead out of.
    within: PathBuf,
    content: Vec<u8>,
}

impl Notes<'_> {
    /// The profile that the context file sets, or else the project's own.
    pub fn select(&self, project: &Project) -> Result<Selection, Error> {
        let Some(file) = self.context else { return Ok(project.profile()) };
        Ok(match read(file)?.value(CONTEXT_FIELD) {
            Some((value, line)) => {
                let evidence = Evidence::at(file.to_string_lossy(), line, "sets the profile");
                Selection::set_to(profile_name(&value), evidence)
            }
            None => project.profile(),
        })
    }

    /// The edits that record a selection. A project without a profile gets a line in the log.
    pub fn edits(&self, project: &Project, selection: &Selection) -> Result<Vec<Edit>, Error> {
        let Some(profile) = &selection.profile else {
            let context = self.context.filter(|_| selection.basis == Basis::NoMarkers);
            return context.map(|it| log(it, project, selection)).into_iter().collect();
        };
        let mut edits: Vec<Edit> = Vec::new();
        for (file, field) in [(self.context, CONTEXT_FIELD), (self.status, STATUS_FIELD)] {
            let Some(file) = file else { continue };
            // One file may serve as both.
            let earlier = edits.pop_if(|edit| edit.file == file);
            let page = earlier
                .as_ref()
                .map_or_else(|| read(file), |it| Ok(Page::new(it.content.clone())))?;
            if page.value(field).is_some_and(|(value, _)| profile_name(&value) == profile) {
                edits.extend(earlier);
            } else {
                let content = page.with_value(field, profile);
                edits.push(Edit { file: file.to_owned(), within: folder_of(file), content });
            }
        }
        Ok(edits)
    }
}

impl Edit {
    /// Writes the file, and any folders that it needs.
    pub fn apply(&self) -> Result<(), Error> {
        fs::create_dir_all(folder_of(&self.file))
            .and_then(|()| write::replace(&self.within, &self.file, &self.content))
            .map_err(|source| Error { verb: "write", file: self.file.clone(), source })
    }
}

fn log(context: &Path, project: &Project, selection: &Selection) -> Result<Edit, Error> {
    let file = context.with_file_name(LOG);
    let root = project.root().to_string_lossy();
    let line = format!("{} {root:?}: profile {}", ken_detect::report::now(), selection.summary());
    Ok(Edit { content: read(&file)?.with_line(&line), within: folder_of(context), file })
}

/// `r-package` for `profiles/r-package.md`.
fn profile_name(value: &str) -> &str {
    value.strip_prefix("profiles/").unwrap_or(value).trim_end_matches(".md")
}

fn folder_of(file: &Path) -> PathBuf {
    Path::new(".").join(file.parent().unwrap_or(file))
}

fn read(file: &Path) -> Result<Page, Error> {
    let bytes = match fs::metadata(file) {
        Ok(metadata) if metadata.is_file() => fs::read(file),
        Ok(_) => Err(io::Error::other("it is not a regular file")),
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(Vec::new()),
        Err(error) => Err(error),
    };
    bytes.map(Page::new).map_err(|source| Error { verb: "read", file: file.to_owned(), source })
}
