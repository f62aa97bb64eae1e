//! The catalogue as static tables, built from each ecosystem's `technologies.toml` and `shared/`.
//!
//! A row's key is the technology's name. Its fields:
//!
//! | Field | Holds |
//! | --- | --- |
//! | `category` | What it is. The one row that has this defines it; any others add signals. |
//! | `leads`, `priority` | The [`Slot`] of a language's stack that it can fill; from 1 to 10. |
//! | `deps` | Dependencies, in any case. The first gives the version. A trailing `*` makes a prefix: a family, which counts beside a member with its own row. |
//! | `features` | `dependency/feature`. |
//! | `files` | Paths from a package's folder. The last part may start with `*.` or end with `*`. |
//! | `sections` | Dotted tables of a package's manifest. |
//! | `images` | Container images, without registry or tag. The first one's tag gives the version. |
//! | `actions` | GitHub actions, as `owner/name` or `owner/*`. |
//! | `terraform` | Terraform providers. |
//! | `providers` | The names that an ORM's settings give a database. |
//! | `provider_files`, `provider_after` | Where those settings are, and the words that the name follows. |
//! | `implies` | Technologies that come with it. |
//! | `imports` | Modules that source imports, where they differ from the dependency's name. |
//!
//! The binary is position-independent, so each reference in a static costs a relocation at every
//! start. Hence the tables hold offsets into one string.

include!(concat!(env!("OUT_DIR"), "/catalogue.rs"));

/// The start and length of a part of [`TEXT`].
#[derive(Clone, Copy)]
struct Span(u32, u8);

impl Span {
    fn text(self) -> &'static str {
        &TEXT[self.0 as usize..][..self.1.into()]
    }
}

/// A place in a language's stack.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Slot {
    Framework,
    TestFramework,
    Orm,
    Router,
}

/// A technology.
pub(crate) struct Entry {
    name: Span,
    category: Span,
    pub leads: Option<Slot>,
    pub priority: u8,
}

impl Entry {
    #[cfg(test)]
    pub(crate) fn all() -> &'static [Self] {
        ENTRIES
    }

    pub(crate) fn named(name: &str) -> Option<&'static Self> {
        Some(&ENTRIES[ENTRIES.binary_search_by(|entry| entry.name().cmp(name)).ok()?])
    }

    pub(crate) fn name(&self) -> &'static str {
        self.name.text()
    }

    pub(crate) fn category(&self) -> &'static str {
        self.category.text()
    }
}

/// Something that points at a technology.
pub(super) struct Signal {
    /// Where the key holds: an ecosystem, a folder or a technology, depending on the table.
    scope: Span,
    key: Span,
    ecosystem: Span,
    entry: u16,
    /// Whether the version found with it is the technology's.
    pub is_main: bool,
}

impl Signal {
    const fn new(scope: Span, key: Span, ecosystem: Span, entry: u16, is_main: bool) -> Self {
        Self { scope, key, ecosystem, entry, is_main }
    }

    pub(super) fn scope(&self) -> &'static str {
        self.scope.text()
    }

    pub(super) fn key(&self) -> &'static str {
        self.key.text()
    }

    /// The ecosystem whose folder holds its row; empty for a shared row.
    pub(super) fn ecosystem(&self) -> &'static str {
        self.ecosystem.text()
    }

    pub(super) fn entry(&self) -> &'static Entry {
        &ENTRIES[usize::from(self.entry)]
    }
}

/// Signals, sorted by scope and then by key.
#[derive(Clone, Copy)]
pub(super) struct Table(pub &'static [Signal]);

impl Table {
    /// The part for one scope. The lookups below need that, unless all share the empty scope.
    pub(super) fn within(self, scope: &str) -> Self {
        let rest = &self.0[self.0.partition_point(|it| it.scope() < scope)..];
        Self(&rest[..rest.partition_point(|it| it.scope() == scope)])
    }

    pub(super) fn get(self, key: &str) -> Option<&'static Signal> {
        Some(&self.0[self.0.binary_search_by(|it| it.key().cmp(key)).ok()?])
    }

    /// The signals whose keys `text` starts with, the longest first.
    pub(super) fn prefixes_of(self, text: &str) -> impl Iterator<Item = &'static Signal> {
        // Every prefix sorts before the text, the longer ones later.
        let before = &self.0[..self.0.partition_point(|it| it.key() <= text)];
        let near = before.iter().rev().take_while(|it| {
            it.key().is_empty() || it.key().as_bytes().first() == text.as_bytes().first()
        });
        near.filter(|it| text.starts_with(it.key()))
    }
}
