//! A place in a list, and the part of the list that is in view.

use std::ops::Range;

use super::Key;

#[derive(Default)]
pub(crate) struct Cursor {
    pub index: usize,
    top: usize,
    page: usize,
}

impl Cursor {
    /// Moves within a list of `length` items, if the key is one that moves. The ends wrap around.
    pub(crate) fn press(&mut self, key: Key, length: usize) {
        let last = length.saturating_sub(1);
        self.index = match key {
            Key::Up => self.index.checked_sub(1).unwrap_or(last),
            Key::Down if self.index < last => self.index + 1,
            Key::Down | Key::Home => 0,
            Key::PageUp => self.index.saturating_sub(self.page),
            Key::PageDown => last.min(self.index + self.page),
            Key::End => last,
            _ => self.index,
        };
    }

    /// Which of `length` rows to show in `height`, scrolling no more than it takes to show `wanted`.
    pub(crate) fn view(
        &mut self,
        wanted: Range<usize>,
        length: usize,
        height: usize,
    ) -> Range<usize> {
        self.page = height;
        let top = self.top.min(wanted.start).max(wanted.end.saturating_sub(height));
        self.top = top.min(length.saturating_sub(height));
        self.top..length.min(self.top + height)
    }
}
