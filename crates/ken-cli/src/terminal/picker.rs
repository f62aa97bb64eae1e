//! Lists to choose from. Callers ask [`super::is_available`] first.

use std::io;

use super::{Cursor, Key, Row, Screen, Size};
use crate::output::style;

/// One line of a list.
pub(crate) struct Item {
    pub label: String,
    /// Shown dimly beside the label.
    pub detail: String,
    /// Whether it starts out ticked, in [`several`].
    pub is_ticked: bool,
}

impl Item {
    pub(crate) fn new(label: impl Into<String>, detail: impl Into<String>) -> Self {
        Self { label: label.into(), detail: detail.into(), is_ticked: false }
    }
}

/// Asks for one item and returns its index, or nothing if the user backs out.
pub(crate) fn one(question: &str, items: Vec<Item>) -> io::Result<Option<usize>> {
    let picked = Picker { question, items, has_boxes: false, cursor: Cursor::default() }.run()?;
    Ok(picked.map(|picker| picker.cursor.index))
}

/// Asks for any number of items and returns their indices, or nothing if the user backs out.
pub(crate) fn several(question: &str, items: Vec<Item>) -> io::Result<Option<Vec<usize>>> {
    let picked = Picker { question, items, has_boxes: true, cursor: Cursor::default() }.run()?;
    Ok(picked.map(|it| (0..it.items.len()).filter(|&index| it.items[index].is_ticked).collect()))
}

struct Picker<'a> {
    question: &'a str,
    items: Vec<Item>,
    has_boxes: bool,
    cursor: Cursor,
}

impl Picker<'_> {
    fn run(mut self) -> io::Result<Option<Self>> {
        if self.items.is_empty() {
            return Ok(None);
        }
        let mut screen = Screen::open()?;
        loop {
            match screen.ask(|size| self.layout(size))?.as_command() {
                Key::Enter => return Ok(Some(self)),
                Key::Escape => return Ok(None),
                Key::Letter(' ') => self.items[self.cursor.index].is_ticked ^= true,
                Key::Letter('a') => {
                    let is_any_clear = self.items.iter().any(|item| !item.is_ticked);
                    self.items.iter_mut().for_each(|item| item.is_ticked = is_any_clear);
                }
                key => self.cursor.press(key, self.items.len()),
            }
        }
    }

    fn layout(&mut self, size: Size) -> Vec<Row> {
        let (index, length) = (self.cursor.index, self.items.len());
        let view = self.cursor.view(index..index + 1, length, size.rows.saturating_sub(2).max(1));
        let widths = self.items.iter().map(|item| style::width(&item.label));
        let width = widths.max().unwrap_or(0).min(size.columns * 2 / 3);
        let mut question = Row::of(style::bold, self.question);
        if view.len() < length {
            question = question.and(style::dim, format!("  {}/{length}", index + 1));
        }
        let keys = if self.has_boxes {
            "space tick · a all · enter confirm · esc cancel"
        } else {
            "↑↓ move · enter choose · esc cancel"
        };
        let question = (size.rows > 1).then_some(question);
        let items = view.map(|at| self.row(&self.items[at], at == index, width));
        question.into_iter().chain(items).chain([Row::of(style::dim, keys)]).collect()
    }

    fn row(&self, item: &Item, is_current: bool, width: usize) -> Row {
        let mut row = Row::of(style::name, if is_current { "❯ " } else { "  " });
        if self.has_boxes {
            row = if item.is_ticked {
                row.and(style::good, "◉ ")
            } else {
                row.and(style::dim, "○ ")
            };
        }
        row.and(if is_current { style::bold } else { style::plain }, style::pad(&item.label, width))
            .and(style::dim, format!("  {}", item.detail))
    }
}
