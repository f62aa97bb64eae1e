//! A line that shows that work is going on.

use std::fmt::Display;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};
use ken_ops::signals::OnSignal;

use crate::output::style;

/// A spinner with the time so far and a message, until it is dropped. Without a terminal on stderr
/// it draws nothing. Threads can share it.
pub(crate) struct Progress {
    bar: ProgressBar,
    _on_signal: Option<OnSignal>,
}

impl Progress {
    pub(crate) fn start(message: impl Display) -> Self {
        let look = ProgressStyle::with_template("{spinner:.cyan} {elapsed:.dim} {wide_msg}");
        let look = look.unwrap_or_else(|_| ProgressStyle::default_spinner());
        let bar = ProgressBar::new_spinner().with_style(look.tick_chars("⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏ "));
        bar.set_message(style::plain(message));
        if bar.is_hidden() {
            return Self { bar, _on_signal: None };
        }
        bar.enable_steady_tick(Duration::from_millis(80));
        let shared = bar.clone();
        Self { bar, _on_signal: OnSignal::new(move || shared.finish_and_clear()).ok() }
    }

    pub(crate) fn set(&self, message: impl Display) {
        self.bar.set_message(style::plain(message));
    }

    /// Takes the line away while `print` writes something that is to stay.
    pub(crate) fn above<T>(&self, print: impl FnOnce() -> T) -> T {
        self.bar.suspend(print)
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.bar.finish_and_clear();
    }
}
