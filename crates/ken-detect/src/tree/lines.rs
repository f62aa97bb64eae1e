//! Line numbers for byte offsets.

/// The offsets of a text's line breaks.
pub(crate) struct Lines(Vec<usize>);

impl Lines {
    pub(crate) fn of(text: &str) -> Self {
        Self(memchr::memchr_iter(b'\n', text.as_bytes()).collect())
    }

    /// The line, counted from 1, that holds the byte at `offset`.
    pub(crate) fn at(&self, offset: usize) -> u32 {
        self.0.partition_point(|&line_break| line_break < offset) as u32 + 1
    }
}
