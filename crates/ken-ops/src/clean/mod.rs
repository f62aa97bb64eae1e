//! The only code in ken that deletes. A folder goes only if it passes every guard twice: when it is
//! offered, and just before it is removed.

mod guards;
mod size;

use std::collections::HashMap;
use std::path::Path;
use std::{fs, io, slice};

use ken_detect::clean::{Candidate, Proof};
use ken_detect::path;
use rayon::prelude::*;
use serde::Serialize;

pub use self::guards::Refusal;
use crate::git::GitError;

/// A folder that has passed the guards.
#[derive(Debug, Serialize)]
#[non_exhaustive]
pub struct Folder {
    /// What it is.
    #[serde(flatten)]
    pub candidate: Candidate,
    /// The space that it takes on disk, less that of any folder inside it that is offered too.
    pub bytes: u64,
}

/// What may be removed, and what may not.
#[derive(Debug, Default)]
pub struct Survey {
    /// The folders on offer: output before dependencies, and the largest first.
    pub folders: Vec<Folder>,
    /// The paths that a guard refused, though more than a name spoke for them.
    pub kept: Vec<(String, Refusal)>,
}

/// Why a folder is still there.
#[derive(Debug, thiserror::Error)]
pub enum RemoveError {
    /// It has changed since it was offered.
    #[error(transparent)]
    Refused(#[from] Refusal),
    /// git could not tell whether it has.
    #[error(transparent)]
    Git(#[from] GitError),
    /// The system refused. Part of it may be gone.
    #[error(transparent)]
    Io(#[from] io::Error),
}

/// Checks and measures the candidates, which must be sorted by path.
pub fn survey(root: &Path, candidates: Vec<Candidate>) -> Result<Survey, GitError> {
    let verdicts = measure(root, &candidates)?;
    let mut survey = Survey::default();
    let mut offered: HashMap<String, usize> = HashMap::new();
    for (candidate, verdict) in candidates.into_iter().zip(verdicts) {
        let outer = path::ancestors(&candidate.path).find_map(|it| offered.get(it));
        match (verdict, outer.map(|&index| &mut survey.folders[index])) {
            // A folder inside another is worth a line only if it may go where the other may not.
            (_, Some(outer))
                if outer.candidate.is_proven_output() || !candidate.is_proven_output() => {}
            (Ok(0), _) => {}
            (Ok(bytes), outer) => {
                if let Some(outer) = outer {
                    outer.bytes = outer.bytes.saturating_sub(bytes);
                }
                offered.insert(candidate.path.clone(), survey.folders.len());
                survey.folders.push(Folder { candidate, bytes });
            }
            (Err(_), _) if candidate.proof == Proof::Name => {}
            (Err(refusal), _) => survey.kept.push((candidate.path, refusal)),
        }
    }
    survey.folders.sort_by_key(|it| (it.candidate.kind, std::cmp::Reverse(it.bytes)));
    Ok(survey)
}

/// Removes a folder if it still passes every guard. Links inside it are removed, not followed.
pub fn remove(root: &Path, folder: &Folder) -> Result<(), RemoveError> {
    let place = root.join(&folder.candidate.path);
    if fs::symlink_metadata(&place).is_err_and(|error| error.kind() == io::ErrorKind::NotFound) {
        return Ok(());
    }
    for verdict in measure(root, slice::from_ref(&folder.candidate))? {
        verdict?;
    }
    Ok(fs::remove_dir_all(place)?)
}

/// Each candidate's size, or the guard that refuses it.
fn measure(root: &Path, candidates: &[Candidate]) -> Result<Vec<Result<u64, Refusal>>, GitError> {
    let verdicts = guards::check(root, candidates)?.into_par_iter().zip(candidates);
    Ok(verdicts
        .map(|(verdict, it)| verdict.and_then(|()| size::of(&root.join(&it.path))))
        .collect())
}
