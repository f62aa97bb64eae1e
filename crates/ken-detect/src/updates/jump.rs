//! How far apart two versions are, in any ecosystem's spelling.

use serde::Serialize;

/// The size of a step between versions, the smallest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Jump {
    /// Only fixes.
    Patch,
    /// New features.
    Minor,
    /// The first number that is not zero changes, or the versions cannot be compared.
    Breaking,
}

impl Jump {
    /// `None` if `to` is no newer than `from`.
    pub(super) fn between(from: &str, to: &str) -> Option<Self> {
        let (Some((old, old_suffix)), Some((new, new_suffix))) = (split(from), split(to)) else {
            return (from != to).then_some(Self::Breaking);
        };
        match old.iter().zip(&new).position(|(old, new)| old != new) {
            _ if new < old => None,
            Some(place) if old[..place].iter().all(|&number| number == 0) => Some(Self::Breaking),
            Some(1) => Some(Self::Minor),
            Some(_) => Some(Self::Patch),
            None if old_suffix == new_suffix => None,
            // A pre-release promises nothing about what follows it.
            None if is_early(old_suffix) => Some(Self::Breaking),
            None => (!is_early(new_suffix) && !new_suffix.is_empty()).then_some(Self::Patch),
        }
    }
}

/// The leading numbers, and what follows them up to any build metadata.
fn split(version: &str) -> Option<([u64; 4], &str)> {
    let version = version.trim_start_matches('v').split('+').next()?;
    let suffix = version.trim_start_matches(|it: char| it.is_ascii_digit() || it == '.');
    let written = version[..version.len() - suffix.len()].trim_end_matches('.').split('.');
    let mut numbers = [0; 4];
    for (number, text) in numbers.iter_mut().zip(written) {
        *number = text.parse().ok()?;
    }
    Some((numbers, suffix))
}

fn is_early(suffix: &str) -> bool {
    !suffix.is_empty() && !suffix.starts_with("post")
}

#[cfg(test)]
mod tests {
    use super::Jump::{self, Breaking, Minor, Patch};

    #[test]
    fn the_first_number_that_is_not_zero_breaks() {
        for (from, to, jump) in [
            ("1.2.3", "1.2.10", Some(Patch)),
            ("v1.9", "v1.10.0", Some(Minor)),
            ("1.2.3", "2.0.0", Some(Breaking)),
            ("0.1.0", "0.1.1", Some(Patch)),
            ("0.1.9", "0.2.0", Some(Breaking)),
            ("0.0.1", "0.0.2", Some(Breaking)),
            ("2.0.0rc1", "2.0.0", Some(Breaking)),
            ("1.0", "1.0.post1", Some(Patch)),
            ("1.0.0", "next", Some(Breaking)),
            ("2.0.0-beta.1", "1.9.0", None),
            ("2.0.0", "2.0.0-beta.1", None),
            ("1.0.0+a", "1.0.0+b", None),
        ] {
            assert_eq!(Jump::between(from, to), jump, "{from} to {to}");
        }
    }
}
