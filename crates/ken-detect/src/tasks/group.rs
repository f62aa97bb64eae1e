//! The headings under which tasks are listed.

use std::fmt;

use crate::role::Role;

/// A heading in the task list. Groups sort in the order of the variants.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Group {
    /// Tasks that the project marks as favourites.
    Favorites,
    /// `dev`, `start`, `serve`, `watch`.
    Development,
    /// `build`, `bundle`, `compile`.
    Build,
    /// `preview`.
    Preview,
    /// Tests, linters, formatters and type checkers.
    Quality,
    /// `deploy`, `release`, `publish`, `ship`.
    Deploy,
    /// `clean`, `setup`, `bootstrap`, `upgrade`.
    Maintenance,
    /// Any other prefix, or a group that the project names.
    Named(String),
    /// Everything else.
    Other,
    /// The tasks of one package below the root.
    Package(String),
}

impl Group {
    const FIXED: [Self; 8] = [
        Self::Favorites,
        Self::Development,
        Self::Build,
        Self::Preview,
        Self::Quality,
        Self::Deploy,
        Self::Maintenance,
        Self::Other,
    ];

    /// The group that a word implies, where it is one that ken knows.
    pub(crate) fn of_word(word: &str) -> Option<Self> {
        Some(match (word, Role::named(word)) {
            ("start" | "serve" | "watch" | "run", _) | (_, Some(Role::Dev)) => Self::Development,
            ("bundle" | "compile", _) | (_, Some(Role::Build)) => Self::Build,
            ("preview", _) => Self::Preview,
            ("deploy" | "release" | "publish" | "ship", _) => Self::Deploy,
            ("clean" | "setup" | "bootstrap" | "upgrade", _) | (_, Some(Role::Install)) => {
                Self::Maintenance
            }
            ("check" | "fmt" | "audit" | "types" | "clippy", _) | (_, Some(_)) => Self::Quality,
            _ => return None,
        })
    }

    /// The group that the project's configuration names. A known one keeps its place.
    pub(crate) fn titled(title: &str) -> Self {
        let fixed = Self::FIXED.into_iter().find(|it| it.to_string().eq_ignore_ascii_case(title));
        fixed.or_else(|| Self::of_word(title)).unwrap_or_else(|| Self::Named(title.to_owned()))
    }
}

impl fmt::Display for Group {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Favorites => "Favorites",
            Self::Development => "Development",
            Self::Build => "Build",
            Self::Preview => "Preview",
            Self::Quality => "Quality",
            Self::Deploy => "Deploy",
            Self::Maintenance => "Maintenance",
            Self::Other => "Other",
            Self::Named(title) | Self::Package(title) => title,
        })
    }
}
