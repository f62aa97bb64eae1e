//! Licences, summed up and told apart by what they ask of the project.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;
use spdx::{Expression, LicenseReq, ParseMode};

use super::Finding;

/// A package and its licence, as a tool reports them.
#[derive(Clone)]
pub(crate) struct Licensed {
    pub package: String,
    pub licence: String,
}

/// A licence, and the packages under it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Licence {
    /// The expression as the packages write it.
    pub licence: String,
    /// What it asks.
    pub terms: Terms,
    /// Their names.
    pub packages: BTreeSet<String>,
}

/// What a licence expression asks, going by the SPDX list.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Terms {
    /// It cannot be met without a copyleft licence.
    Copyleft,
    /// It is missing, or not on the list.
    Unknown,
    /// It can be met with listed licences that are not copyleft.
    Other,
}

impl Terms {
    fn of(licence: &str) -> Self {
        let Ok(expression) = Expression::parse_mode(licence, ParseMode::LAX) else {
            return Self::Unknown;
        };
        let id = |it: &LicenseReq| it.license.id().filter(|id| id.name != "NOASSERTION");
        if expression.evaluate(|it| id(it).is_some_and(|id| !id.is_copyleft())) {
            Self::Other
        } else if expression.evaluate(|it| id(it).is_some()) {
            Self::Copyleft
        } else {
            Self::Unknown
        }
    }
}

pub(super) fn summarise(packages: Vec<Licensed>) -> Vec<Finding> {
    let mut by_licence: BTreeMap<String, BTreeSet<String>> = BTreeMap::new();
    for Licensed { package, licence } in packages {
        let is_absent = licence.is_empty() || licence.eq_ignore_ascii_case("unknown");
        by_licence
            .entry(if is_absent { "none given".into() } else { licence })
            .or_default()
            .insert(package);
    }
    let mut licences: Vec<Licence> = by_licence
        .into_iter()
        .map(|(licence, packages)| Licence { terms: Terms::of(&licence), licence, packages })
        .collect();
    licences.sort_by_key(|it| (it.terms, Reverse(it.packages.len())));
    licences.into_iter().map(Finding::Licence).collect()
}

#[cfg(test)]
mod tests {
    use super::Terms::{self, Copyleft, Other, Unknown};

    #[test]
    fn a_choice_of_licences_counts_as_its_mildest() {
        let licences = [
            "MIT/Apache-2.0",
            "MIT OR GPL-2.0",
            "MIT AND LGPL-3.0-only",
            "SEE LICENSE IN x",
            "UNLICENSED",
        ];
        assert_eq!(licences.map(Terms::of), [Other, Other, Copyleft, Unknown, Unknown]);
    }
}
