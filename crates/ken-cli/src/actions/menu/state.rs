//! What the menu shows, and what each key does to that.

use std::cmp::Reverse;
use std::ops::Range;

use ken_detect::tasks::{Entry, Group, Listing};
use nucleo_matcher::pattern::{AtomKind, CaseMatching, Normalization, Pattern};
use nucleo_matcher::{Matcher, Utf32Str};

use crate::actions::list;
use crate::terminal::{Cursor, Key};

/// Up to this many entries and groups, the menu is one list.
const FLAT_ENTRIES: usize = 15;
const FLAT_GROUPS: usize = 5;

pub(super) enum Choice<'a> {
    Entry(&'a Entry),
    Area(Area),
    Nothing,
}

#[derive(Clone, Copy)]
pub(super) enum Area {
    Health,
    Security,
    Updates,
    Clean,
}

pub(super) const HOTKEYS: [(char, &str, Area); 4] = [
    ('H', "health", Area::Health),
    ('S', "security", Area::Security),
    ('U', "updates", Area::Updates),
    ('C', "clean", Area::Clean),
];

pub(super) struct Tab {
    pub title: String,
    pub entries: Range<usize>,
    /// Whether it holds several groups, each under its heading.
    pub has_headings: bool,
}

pub(super) struct Menu<'a> {
    pub name: String,
    pub summary: String,
    pub entries: &'a [Entry],
    /// What stands beside each entry's name.
    pub abouts: Vec<String>,
    /// A menu that is one list has one tab, and does not show it.
    pub tabs: Vec<Tab>,
    pub tab: usize,
    /// What has been typed since `/`.
    pub query: Option<String>,
    /// The entries of the tab, or those that match the query.
    pub shown: Vec<usize>,
    pub cursor: Cursor,
}

impl<'a> Menu<'a> {
    pub(super) fn new(name: String, listing: &'a Listing) -> Self {
        let mut menu = Self {
            name,
            summary: list::summary(listing),
            entries: &listing.entries,
            abouts: listing.entries.iter().map(list::about).collect(),
            tabs: tabs(listing),
            tab: 0,
            query: None,
            shown: Vec::new(),
            cursor: Cursor::default(),
        };
        menu.refill();
        menu
    }

    pub(super) fn selected(&self) -> Option<&'a Entry> {
        self.shown.get(self.cursor.index).map(|&index| &self.entries[index])
    }

    /// Returns the user's choice once the key has made one.
    pub(super) fn press(&mut self, key: Key) -> Option<Choice<'a>> {
        let key = if self.query.is_some() { key } else { key.as_command() };
        let tabs = self.tabs.len();
        match (key, &mut self.query) {
            (Key::Enter, _) => return self.selected().map(Choice::Entry),
            (Key::Escape, None) => return Some(Choice::Nothing),
            (Key::Letter('/'), None) => self.query = Some(String::new()),
            (Key::Letter(letter), None) => {
                return HOTKEYS.iter().find(|it| it.0 == letter).map(|it| Choice::Area(it.2));
            }
            (Key::Left, None) if tabs > 1 => self.tab = (self.tab + tabs - 1) % tabs,
            (Key::Right, None) if tabs > 1 => self.tab = (self.tab + 1) % tabs,
            (Key::Letter(letter), Some(query)) => query.push(letter),
            (Key::ClearLine, Some(query)) => query.clear(),
            (Key::Backspace, Some(query)) if !query.is_empty() => drop(query.pop()),
            (Key::Backspace | Key::Escape, Some(_)) => self.query = None,
            _ => {
                self.cursor.press(key, self.shown.len());
                return None;
            }
        }
        self.refill();
        None
    }

    fn refill(&mut self) {
        self.cursor = Cursor::default();
        self.shown = match &self.query {
            Some(query) => self.matches(query),
            None => self.tabs[self.tab].entries.clone().collect(),
        };
    }

    /// Names match loosely and come first. A description is long enough to hold almost any letters
    /// in order, so it must have the words themselves.
    fn matches(&self, query: &str) -> Vec<usize> {
        let (mut matcher, mut letters) = (Matcher::default(), Vec::new());
        let [loose, exact] = [AtomKind::Fuzzy, AtomKind::Substring]
            .map(|kind| Pattern::new(query, CaseMatching::Ignore, Normalization::Smart, kind));
        let mut score = |pattern: &Pattern, text| {
            pattern.score(Utf32Str::new(text, &mut letters), &mut matcher)
        };
        let scored = self.entries.iter().zip(&self.abouts).enumerate().filter_map(
            |(index, (entry, about))| {
                let by_name = score(&loose, &entry.name);
                let best = by_name.or_else(|| score(&exact, about))?;
                let length = if query.is_empty() { 0 } else { entry.name.len() };
                Some((Reverse((by_name.is_some(), best)), length, index))
            },
        );
        let mut scored: Vec<_> = scored.collect();
        scored.sort_unstable();
        scored.into_iter().map(|(.., index)| index).collect()
    }
}

pub(super) fn is_package(entry: &Entry) -> bool {
    matches!(entry.group, Group::Package(_))
}

/// A tab for each of the folder's own groups, and one that all packages share.
fn tabs(listing: &Listing) -> Vec<Tab> {
    let entries = &listing.entries;
    if entries.len() <= FLAT_ENTRIES && listing.groups().count() <= FLAT_GROUPS {
        return vec![Tab { title: String::new(), entries: 0..entries.len(), has_headings: true }];
    }
    let mut end = 0;
    let tab = |chunk: &[Entry]| {
        let has_headings = is_package(&chunk[0]);
        let title = if has_headings { "Packages".to_owned() } else { chunk[0].group.to_string() };
        end += chunk.len();
        Tab { title, entries: end - chunk.len()..end, has_headings }
    };
    entries.chunk_by(|a, b| a.group == b.group || is_package(a) && is_package(b)).map(tab).collect()
}
