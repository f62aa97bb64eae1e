//! Picks the language profile: one name for the conventions that a repository follows.

use serde::Serialize;

use crate::ecosystems::{self, Info};
use crate::evidence::Evidence;
use crate::layout::{FolderKind, Purpose};
use crate::path;
use crate::project::Project;

const MARKS: &str = "marks the profile";

/// A profile with markers of its own. An ecosystem's other projects get `ECOSYSTEM-project`.
pub(crate) struct Profile {
    pub name: &'static str,
    /// Its place among all profiles, lowest first.
    pub order: u8,
    /// Finds what the project's root must have.
    pub marker: fn(&Project) -> Option<Evidence>,
    /// Files, and folders with a trailing slash, that are cited too where they exist.
    pub supporting: &'static [&'static str],
    /// What a README calls the language, besides its name in the report.
    pub aliases: &'static [&'static str],
}

/// The project's profile, and how it was arrived at.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Selection {
    /// The profile, unless there is none or only the user can tell.
    pub profile: Option<String>,
    /// What settled it.
    pub basis: Basis,
    /// Where the project shows the profile.
    pub evidence: Vec<Evidence>,
    /// The profiles whose markers match. After a tie, only those still level.
    pub candidates: Vec<Candidate>,
}

/// What settles a [`Selection`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Basis {
    /// The user has set it.
    Override,
    /// Only its markers match.
    Markers,
    /// Its language has the most source files.
    SourceCount,
    /// The README names its language most often.
    Readme,
    /// The user has picked it from the candidates.
    Answer,
    /// Nothing does: the candidates are level.
    Tie,
    /// No profile's markers match.
    NoMarkers,
}

/// A profile whose markers match.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Candidate {
    /// Its name.
    pub profile: String,
    /// How many source files its languages have.
    pub source_files: usize,
    /// Its markers, the required one first.
    pub evidence: Vec<Evidence>,
    /// The names of its languages.
    #[serde(skip)]
    words: Vec<&'static str>,
}

impl Selection {
    /// A profile that the user has set, in the place that `evidence` names.
    pub fn set_to(profile: &str, evidence: Evidence) -> Self {
        let profile = Some(profile.to_owned());
        Self { profile, basis: Basis::Override, evidence: vec![evidence], candidates: Vec::new() }
    }

    /// The selection once the user has picked the candidate at `index`.
    pub fn answered(self, index: usize) -> Self {
        match self.candidates.get(index).cloned() {
            Some(picked) => Self::of(&picked, Basis::Answer, self.candidates),
            None => self,
        }
    }

    fn of(winner: &Candidate, basis: Basis, candidates: Vec<Candidate>) -> Self {
        let profile = Some(winner.profile.clone());
        Self { profile, basis, evidence: winner.evidence.clone(), candidates }
    }

    /// One line on the outcome.
    pub fn summary(&self) -> String {
        let why = match self.basis {
            Basis::Override => "the user has set it",
            Basis::Markers => "only its markers match",
            Basis::SourceCount => "its language has the most source files",
            Basis::Readme => "the README names its language most often",
            Basis::Answer => "the user picked it",
            Basis::Tie => "several fit equally well",
            Basis::NoMarkers => "no markers of a profile are in the root",
        };
        format!("{}, since {why}", self.profile.as_deref().unwrap_or("none"))
    }
}

impl Project {
    /// The profile that `ken.yaml` sets, or else the one that the root's markers show.
    pub fn profile(&self) -> Selection {
        if let Some(set) = &self.config().profile {
            return Selection::set_to(&set.text, set.evidence.clone());
        }
        let candidates = self.profile_candidates();
        let mut level = candidates.clone();
        for basis in [Basis::Markers, Basis::SourceCount, Basis::Readme] {
            let score = |it: &Candidate| match basis {
                Basis::SourceCount => it.source_files,
                Basis::Readme => self.readme_mentions(&it.words),
                _ => 0,
            };
            let best = level.iter().map(score).max();
            level.retain(|it| Some(score(it)) == best);
            if let [winner] = level.as_slice() {
                return Selection::of(winner, basis, candidates);
            }
        }
        let basis = if level.is_empty() { Basis::NoMarkers } else { Basis::Tie };
        Selection { profile: None, basis, evidence: Vec::new(), candidates: level }
    }

    /// The profiles that match, in their order.
    fn profile_candidates(&self) -> Vec<Candidate> {
        let infos = ecosystems::ALL.iter().map(|it| it.info());
        let mut marked: Vec<(u8, Candidate)> = infos.filter_map(|it| self.marked(it)).collect();
        marked.sort_by_key(|&(order, _)| order);
        let mut candidates: Vec<Candidate> = marked.into_iter().map(|(_, it)| it).collect();
        for (workspace, standing) in self.standings() {
            let info = workspace.ecosystem.info();
            // A second way to build the same language is no rival profile.
            let language = standing.languages.first().map_or(info.name, |&(name, _)| name);
            if workspace.root.dir == path::ROOT
                && standing.purpose == Purpose::Product
                && (info.profiles.is_empty() || standing.size() > 0)
                && !candidates.iter().any(|it| it.words.contains(&language))
            {
                candidates.push(Candidate {
                    profile: general_name(info),
                    source_files: standing.size(),
                    evidence: vec![Evidence::of(&workspace.root.manifest, MARKS)],
                    words: standing
                        .languages
                        .iter()
                        .map(|&(it, _)| it)
                        .chain([info.name])
                        .collect(),
                });
            }
        }
        candidates
    }

    /// The first of an ecosystem's profiles whose marker is there, with its place in the order.
    fn marked(&self, info: &Info) -> Option<(u8, Candidate)> {
        let (profile, marker) =
            info.profiles.iter().find_map(|it| Some((it, (it.marker)(self)?)))?;
        let languages = || info.languages.iter().map(|it| it.name);
        let candidate = Candidate {
            profile: profile.name.to_owned(),
            source_files: languages().map(|it| self.source_files(it)).sum(),
            evidence: [marker].into_iter().chain(self.supporting(profile.supporting)).collect(),
            words: languages().chain(profile.aliases.iter().copied()).collect(),
        };
        Some((profile.order, candidate))
    }

    fn supporting(&self, markers: &'static [&'static str]) -> impl Iterator<Item = Evidence> {
        let found = markers.iter().filter_map(|marker| match marker.strip_suffix('/') {
            Some(dir) => self.files().is_dir(dir).then(|| dir.to_owned()),
            None => self.files().find(path::ROOT, &[marker]),
        });
        found.map(|it| Evidence::of(it, "supports the profile"))
    }

    /// The first of `names` in the root, as a profile's marker.
    pub(crate) fn marker(&self, names: &[&str]) -> Option<Evidence> {
        Some(Evidence::of(self.files().find(path::ROOT, names)?, MARKS))
    }

    /// How many files of the product are written in `language`.
    pub(crate) fn source_files(&self, language: &str) -> usize {
        let tallies =
            self.census().tallies().filter_map(|(dir, it)| Some((dir, it.counts.get(language)?)));
        tallies
            .filter(|(dir, _)| FolderKind::along(dir) == FolderKind::Product)
            .map(|(_, it)| it)
            .sum()
    }

    fn readme_mentions(&self, names: &[&str]) -> usize {
        let readme = self.files().find(path::ROOT, &["README.md", "README*", "Readme*", "readme*"]);
        let text = readme.and_then(|file| self.files().text(&file)).unwrap_or_default();
        let words = text.split(|it: char| !it.is_alphanumeric() && !matches!(it, '+' | '#'));
        // In lower case, `go`, `r` and `c` are far more often something else.
        let can_be_name = |word: &&str| word.len() > 2 || word.starts_with(char::is_uppercase);
        let is_name = |word: &&str| names.iter().any(|name| name.eq_ignore_ascii_case(word));
        words.filter(can_be_name).filter(is_name).count()
    }
}

fn general_name(info: &Info) -> String {
    format!("{}-project", info.name)
}

/// The names of the profiles that an ecosystem's projects can have.
pub(crate) fn names(info: &Info) -> Vec<String> {
    let mut names: Vec<String> = info.profiles.iter().map(|it| it.name.to_owned()).collect();
    names.push(general_name(info));
    names.dedup();
    names
}

#[cfg(test)]
mod tests;
