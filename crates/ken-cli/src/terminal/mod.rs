//! What ken draws and redraws at a terminal. All of it goes to stderr, and leaves no trace.

mod cursor;
pub(crate) mod picker;
mod progress;
mod row;
mod screen;

pub(crate) use self::cursor::Cursor;
pub(crate) use self::progress::Progress;
pub(crate) use self::row::Row;
pub(crate) use self::screen::{Key, Screen, Size};
use crate::output::prompt;

/// Whether there is a terminal that can show a [`Screen`].
pub(crate) fn is_available() -> bool {
    prompt::can_ask() && std::env::var_os("TERM").is_none_or(|name| name != "dumb")
}
