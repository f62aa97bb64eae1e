//! The menu as rows, for a terminal of any size.

use ken_detect::tasks::{Entry, Group};

use super::state::{HOTKEYS, Menu, Tab, is_package};
use crate::output::{counted, style};
use crate::terminal::{Row, Size};

/// With fewer rows than this, the blank ones go.
const ROOMY: usize = 16;
/// The packages' tab can be of any length, and makes the other tabs no taller than this.
const PACKAGE_ROWS: usize = 10;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Line {
    /// The heading of the group that this entry starts.
    Heading(usize),
    Entry(usize),
}

impl Menu<'_> {
    pub(super) fn layout(&mut self, size: Size) -> Vec<Row> {
        // Each part stays only while the list keeps a few rows.
        let fits = |rows: usize| size.rows >= rows;
        let gap = || fits(ROOMY).then(Row::default);
        let bar = match &self.query {
            Some(query) => Some(self.search_bar(query)).filter(|_| fits(2)),
            None => (self.tabs.len() > 1 && fits(3)).then(|| self.tab_bar(size.columns)),
        };
        let title = Row::of(style::bold, &self.name).and(style::dim, format!("  {}", self.summary));
        let after_bar = gap().filter(|_| bar.is_some());
        let above = [fits(8).then_some(title), gap(), bar, after_bar].into_iter().flatten();
        let below = [fits(5).then(|| self.command()), fits(6).then(|| self.keys(size.columns))];
        let (above, below): (Vec<Row>, Vec<Row>) =
            (above.collect(), below.into_iter().flatten().collect());

        let room = size.rows - above.len() - below.len() - usize::from(fits(ROOMY));
        let height = self.height().min(room);
        let (mut list, has_more) = self.list(height, size.columns);
        list.resize(height, Row::default());
        let more = Row::of(style::dim, format!("  {}/{}", self.cursor.index + 1, self.shown.len()));
        let rule = gap().map(|blank| if has_more { more } else { blank });
        [above, list, rule.into_iter().collect(), below].concat()
    }

    /// As tall as the tallest tab, so that nothing jumps.
    fn height(&self) -> usize {
        let height = |tab: &Tab| {
            let rows = self.lines(tab.entries.clone(), tab.has_headings).len();
            if is_package(&self.entries[tab.entries.start]) { rows.min(PACKAGE_ROWS) } else { rows }
        };
        self.tabs.iter().map(height).max().unwrap_or(1)
    }

    /// Under a package's heading, a name needs no `MEMBER/`.
    fn name(&self, index: usize) -> &str {
        let Entry { name, group, .. } = &self.entries[index];
        let short = match (group, &self.query) {
            (Group::Package(member), None) => name.strip_prefix(member.as_str()),
            _ => None,
        };
        short.and_then(|it| it.strip_prefix('/')).unwrap_or(name)
    }

    fn lines(&self, entries: impl Iterator<Item = usize>, has_headings: bool) -> Vec<Line> {
        let mut group = None;
        let lines = entries.flat_map(|index| {
            let own = Some(&self.entries[index].group);
            let is_first = std::mem::replace(&mut group, own) != own;
            [(has_headings && is_first).then_some(Line::Heading(index)), Some(Line::Entry(index))]
        });
        lines.flatten().collect()
    }

    /// The rows in view, and whether there are others.
    fn list(&mut self, height: usize, columns: usize) -> (Vec<Row>, bool) {
        let Some(&current) = self.shown.get(self.cursor.index) else {
            return (vec![Row::of(style::dim, "  nothing matches")], false);
        };
        let has_headings = self.query.is_none() && self.tabs[self.tab].has_headings;
        let lines = self.lines(self.shown.iter().copied(), has_headings);
        let place = |wanted| lines.iter().position(|&line| line == wanted);
        let at = place(Line::Entry(current)).unwrap_or(0);
        let view = self.cursor.view(
            place(Line::Heading(current)).unwrap_or(at)..at + 1,
            lines.len(),
            height,
        );
        let widths = self.shown.iter().map(|&index| style::width(self.name(index)));
        let width = widths.max().unwrap_or(0).min(columns / 2);
        let row = |&line: &Line| match line {
            Line::Heading(index) => Row::of(style::bold, self.entries[index].group.to_string()),
            Line::Entry(index) => self.entry(index, index == current, width),
        };
        (lines[view.clone()].iter().map(row).collect(), view.len() < lines.len())
    }

    fn entry(&self, index: usize, is_current: bool, width: usize) -> Row {
        let name = style::pad(self.name(index), width);
        let about = format!("  {}", self.abouts[index]);
        if is_current {
            Row::of(style::current, format!("❯ {name}")).and(style::plain, about)
        } else {
            Row::of(style::plain, format!("  {name}")).and(style::dim, about)
        }
    }

    fn command(&self) -> Row {
        let Some(entry) = self.selected() else { return Row::default() };
        let lines: Vec<String> = entry.runnable.commands.iter().map(ToString::to_string).collect();
        let asks =
            if entry.runnable.settings.confirm == Some(true) { "  (asks first)" } else { "" };
        Row::of(style::dim, "$ ").and(style::name, lines.join("; ")).and(style::caution, asks)
    }

    fn search_bar(&self, query: &str) -> Row {
        let found = format!("  {} of {}", self.shown.len(), counted(self.entries.len(), "task"));
        Row::of(style::current, "/ ").and(style::plain, format!("{query}▏")).and(style::dim, found)
    }

    /// As many tabs as fit around the active one. Brackets mark it even without colour.
    fn tab_bar(&self, columns: usize) -> Row {
        let bar = |first: usize, last: usize| {
            let mut row = Row::of(style::dim, if first > 0 { "‹" } else { "" });
            for (index, Tab { title, entries, .. }) in
                self.tabs.iter().enumerate().take(last + 1).skip(first)
            {
                if index > first && is_package(&self.entries[entries.start]) {
                    row = row.and(style::dim, "│");
                }
                row = if index == self.tab {
                    row.and(style::current, format!("[{title}]"))
                } else {
                    row.and(style::plain, format!(" {title} "))
                };
            }
            row.and(style::dim, if last + 1 < self.tabs.len() { "›" } else { "" })
        };
        let fits = |first, last| bar(first, last).width() <= columns;
        let next = (self.tab + 1).min(self.tabs.len() - 1);
        let first = (0..self.tab).rev().take_while(|&it| fits(it, next)).last().unwrap_or(self.tab);
        let last = (self.tab..self.tabs.len()).take_while(|&it| fits(first, it)).last();
        bar(first, last.unwrap_or(self.tab))
    }

    /// The fullest help that fits.
    fn keys(&self, columns: usize) -> Row {
        let row = |keys: &[(String, &str)]| {
            let add = |row: Row, (key, does): &(String, &str)| {
                let gap = if row.width() == 0 { "" } else { "  " };
                row.and(style::plain, format!("{gap}{key}")).and(style::dim, format!(" {does}"))
            };
            keys.iter().fold(Row::default(), add)
        };
        let key = |key: &str, does| vec![(key.to_owned(), does)];
        if self.query.is_some() {
            return row(&[key("↑↓", "move"), key("enter", "run"), key("esc", "back")].concat());
        }
        let tabs = if self.tabs.len() > 1 { key("←→", "group") } else { key("↑↓", "move") };
        let areas = HOTKEYS.map(|(letter, name, _)| (letter.to_string(), name)).to_vec();
        let (search, quit) = (key("/", "search"), key("q", "quit"));
        let full = [tabs, key("↵", "run"), search.clone(), areas.clone(), quit.clone()].concat();
        let shorter = [
            [search.clone(), areas.clone(), quit.clone()].concat(),
            [&search, &areas[..1], &quit].concat(),
        ];
        let fitting = [full]
            .into_iter()
            .chain(shorter)
            .map(|keys| row(&keys))
            .find(|it| it.width() <= columns);
        fitting.unwrap_or_else(|| row(&search))
    }
}
