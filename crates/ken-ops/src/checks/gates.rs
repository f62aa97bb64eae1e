//! The questions that workflows put to git. None of them fetches.

use std::collections::HashSet;
use std::path::Path;

use ken_detect::checks::Release;

use super::Verdict;
use crate::git::{self, GitError};

/// An untracked file counts, since the checks may pass only thanks to it.
pub(super) fn clean_tree(root: &Path) -> Verdict {
    match git::text(root, &["status", "--porcelain", "--untracked-files=normal", "--", "."]) {
        Ok(changes) if changes.is_empty() => Verdict::default(),
        Ok(output) => Verdict { output, ..Verdict::findings("there are uncommitted changes") },
        Err(error) => Verdict::could_not_run(error),
    }
}

pub(super) fn up_to_date(root: &Path) -> Verdict {
    behind(root).unwrap_or_else(Verdict::could_not_run)
}

fn behind(root: &Path) -> Result<Verdict, GitError> {
    let upstream = match git::text(root, &["rev-parse", "--abbrev-ref", "@{upstream}"]) {
        Err(GitError::Failed { .. }) => {
            // Anything else that is wrong with the repository shows here.
            git::text(root, &["rev-parse", "--git-dir"])?;
            return Ok(Verdict::not_applicable("the branch has no upstream"));
        }
        answer => answer?,
    };
    Ok(match git::text(root, &["rev-list", "--count", "HEAD..@{upstream}"])?.as_str() {
        "0" => Verdict::default(),
        count => Verdict::findings(format!("the branch is {count} behind {upstream}"))
            .mended_by(Some("git pull")),
    })
}

/// Members with versions of their own are released one by one, so one untagged version is enough.
pub(super) fn untagged(root: &Path, releases: &[Release]) -> Verdict {
    let listed =
        match git::text(root, &["for-each-ref", "--format=%(refname:strip=2)", "refs/tags"]) {
            Ok(listed) => listed,
            Err(error) => return Verdict::could_not_run(error),
        };
    let existing: HashSet<&str> = listed.lines().collect();
    let tags = releases.iter().map(|it| it.tags.iter().find(|tag| existing.contains(tag.as_str())));
    match (releases, tags.collect::<Option<Vec<_>>>().as_deref()) {
        ([], _) => Verdict::not_applicable("no manifest gives a version"),
        ([release], Some([tag])) => {
            Verdict::findings(format!("{} is already tagged as {tag}", release.version))
        }
        (_, Some(_)) => Verdict::findings("every member's version is already tagged"),
        (_, None) => Verdict::default(),
    }
}
