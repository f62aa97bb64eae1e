//! Adds sightings up to technologies and to each language's stack.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap, HashSet};

use super::imports::Imports;
use super::table::IMPLIES;
use super::{Entry, Sighting, Sightings, Slot, Source};
use crate::layout::{FolderKind, Purpose};
use crate::options::Options;
use crate::package::Class;
use crate::project::Project;
use crate::report::{Stack, Technology, Usage};
use crate::{limits, path};

/// The category of a user's rule that names nothing in the catalogue.
const CUSTOM: &str = "custom";

/// A technology's priority, and how often it was sighted.
type Score = (i64, usize);

pub(crate) struct Summary {
    /// Sorted by name.
    pub technologies: Vec<Technology>,
    pub stack: BTreeMap<String, Stack>,
}

impl Sightings<'_> {
    pub(crate) fn summary(&self, options: &Options) -> Summary {
        let mut sightings: Vec<&Sighting<'_>> = self.all.iter().collect();
        if !options.dev_dependencies {
            drop_development(&mut sightings);
        }
        let implied = implied(&sightings);
        sightings.extend(&implied);
        sightings.retain(|it| is_wanted(it.name, options));

        let mut by_name: BTreeMap<&str, Vec<&Sighting<'_>>> = BTreeMap::new();
        for sighting in sightings {
            by_name.entry(sighting.name).or_default().push(sighting);
        }
        let imports = options.verify_usage.then(|| Imports::of(self.project));
        Summary {
            technologies: by_name.values().map(|it| technology(it, imports.as_ref())).collect(),
            stack: stack(self.project, &by_name),
        }
    }
}

impl Technology {
    /// The place in a language's stack that it can fill.
    pub(crate) fn slot(&self) -> Option<Slot> {
        slot(&self.name)
    }
}

fn slot(name: &str) -> Option<Slot> {
    Entry::named(name).map_or(Some(Slot::Framework), |entry| entry.leads)
}

fn category(name: &str) -> &'static str {
    Entry::named(name).map_or(CUSTOM, Entry::category)
}

fn is_wanted(name: &str, options: &Options) -> bool {
    let is_test_tool = || matches!(category(name), "testing" | "test-support");
    let is_framework = || Technology::framework_category(category(name), slot(name)).is_some();
    (options.test_tools || !is_test_tool()) && (options.frameworks || !is_framework())
}

impl Sighting<'_> {
    fn is_development(&self) -> bool {
        matches!(self.source, Source::Dependency(it) if it.class == Class::Development)
    }
}

/// Leaves out the development dependencies, and the settings of those that are nothing else.
fn drop_development(sightings: &mut Vec<&Sighting<'_>>) {
    let mut only_development: HashMap<&str, bool> = HashMap::new();
    for sighting in sightings.iter().filter(|it| matches!(it.source, Source::Dependency(_))) {
        *only_development.entry(sighting.name).or_insert(true) &= sighting.is_development();
    }
    sightings.retain(|it| match it.source {
        Source::Settings => only_development.get(it.name) != Some(&true),
        _ => !it.is_development(),
    });
}

/// What comes with the sightings, directly or not.
fn implied<'a>(sightings: &[&Sighting<'a>]) -> Vec<Sighting<'a>> {
    let mut implied = Vec::new();
    let mut seen = HashSet::new();
    for cause in sightings {
        let mut pending = vec![cause.name];
        while let Some(name) = pending.pop() {
            for signal in IMPLIES.within(name).0 {
                let owner = cause.owner.map(|(_, package)| &package.manifest);
                if seen.insert((signal.key(), owner)) {
                    let reason =
                        format!("{}, which implies {}", cause.evidence.reason, signal.key());
                    let sighting =
                        Sighting::of(signal, Source::Mention, cause.evidence.because(reason));
                    // A tool of development may bring the test framework, but not the product's own.
                    let is_for_tests = signal.entry().leads == Some(Slot::TestFramework);
                    let owner = cause.owner.filter(|_| is_for_tests || !cause.is_development());
                    implied.push(Sighting { owner, ..sighting });
                    pending.push(signal.key());
                }
            }
        }
    }
    implied
}

/// `sightings` are all those of one technology.
fn technology(sightings: &[&Sighting<'_>], imports: Option<&Imports>) -> Technology {
    let name = sightings[0].name;
    let mut evidence = Vec::new();
    for sighting in sightings {
        if evidence.len() < limits::EVIDENCE && !evidence.contains(&sighting.evidence) {
            evidence.push(sighting.evidence.clone());
        }
    }
    let import = imports.map(|all| sightings.iter().find_map(|it| all.of_sighting(it)));
    evidence.extend(import.flatten().cloned());
    Technology {
        name: name.to_owned(),
        category: category(name).to_owned(),
        version: sightings.iter().find_map(|it| it.version).map(str::to_owned),
        usage: import.map(|it| if it.is_some() { Usage::Imported } else { Usage::Declared }),
        evidence,
    }
}

/// For each language and slot, the technology with the highest priority, and then the most sightings.
fn stack(
    project: &Project,
    by_name: &BTreeMap<&str, Vec<&Sighting<'_>>>,
) -> BTreeMap<String, Stack> {
    let languages = product_languages(project);
    let mut scores: BTreeMap<(&str, Slot), BTreeMap<&str, Score>> = BTreeMap::new();
    for (&name, sightings) in by_name {
        let (entry, slot) = (Entry::named(name), slot(name));
        for sighting in sightings {
            let Some(slot) = slot.or(sighting.user_priority.map(|_| Slot::Framework)) else {
                break;
            };
            let language = sighting.owner.and_then(|(_, it)| languages.get(it.manifest.as_str()));
            let Some(&language) = language.filter(|_| can_lead(sighting)) else { continue };
            let priority = sighting.user_priority.or(entry.map(|it| it.priority.into()));
            let priority = priority.unwrap_or_default();
            let score =
                scores.entry((language, slot)).or_default().entry(name).or_insert((priority, 0));
            *score = (score.0.max(priority), score.1 + 1);
        }
    }
    let leader = |language, slot| {
        let best = scores.get(&(language, slot))?.iter().min_by_key(|(_, score)| Reverse(*score));
        best.map(|(&name, _)| name.to_owned())
    };
    let stack = |language| Stack {
        framework: leader(language, Slot::Framework),
        test_framework: leader(language, Slot::TestFramework),
        orm: leader(language, Slot::Orm),
        router: leader(language, Slot::Router),
    };
    let distinct: HashSet<&str> = languages.values().copied().collect();
    distinct.into_iter().map(|language| (language.to_owned(), stack(language))).collect()
}

/// A server or ORM that only the tests need is not what the product is built on. Front-end
/// frameworks are compiled in, so they are often listed for development.
fn can_lead(sighting: &Sighting<'_>) -> bool {
    sighting.user_priority.is_some()
        || !sighting.is_development()
        || !matches!(category(sighting.name), "backend" | "database")
}

/// The language of each package that is part of the product, by its manifest.
fn product_languages(project: &Project) -> HashMap<&str, &'static str> {
    let products = project.standings().filter(|(_, it)| it.purpose == Purpose::Product);
    let packages = products.flat_map(|(workspace, _)| {
        let own = workspace.packages().filter(|package| {
            let below = path::strip(&workspace.root.dir, &package.dir).unwrap_or(&package.dir);
            FolderKind::along(below) <= FolderKind::Tests
        });
        own.map(|package| (package.manifest.as_str(), project.language_of(workspace, package)))
    });
    packages.collect()
}
