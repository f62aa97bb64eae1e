//! One line of a frame.

use crate::output::style;

/// One of the functions of [`style`].
pub(crate) type Paint = fn(String) -> String;

/// Pieces of styled text that are shortened, never wrapped, where the terminal is too narrow.
#[derive(Clone, Default)]
pub(crate) struct Row(Vec<(Paint, String)>);

impl Row {
    pub(crate) fn of(paint: Paint, text: impl Into<String>) -> Self {
        Self::default().and(paint, text)
    }

    pub(crate) fn and(mut self, paint: Paint, text: impl Into<String>) -> Self {
        self.0.push((paint, text.into()));
        self
    }

    pub(crate) fn width(&self) -> usize {
        self.0.iter().map(|(_, text)| style::width(text)).sum()
    }

    pub(crate) fn fit(&self, columns: usize, has_styles: bool) -> String {
        let mut line = String::new();
        let mut room = columns;
        for (paint, text) in &self.0 {
            let shown = style::shorten(text, room);
            room = room.saturating_sub(style::width(text));
            line += &if has_styles { paint(shown) } else { shown };
        }
        line
    }
}
