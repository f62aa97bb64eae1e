//! Text for a terminal. Whatever passes through here can hold no escape sequence of its own.

use std::fmt::Display;

use anstyle::{AnsiColor, Style};
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

/// The text on one line, with control and text-direction characters spelled out.
pub(crate) fn plain(text: impl Display) -> String {
    let text = text.to_string();
    let is_hidden = |it: char| {
        it.is_control() || matches!(it, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
    };
    if !text.contains(is_hidden) {
        return text;
    }
    text.chars()
        .map(|it| if is_hidden(it) { it.escape_default().to_string() } else { it.to_string() })
        .collect()
}

/// JSON or TOON, with the control characters that their encoders let through escaped as well.
pub(crate) fn plain_data(encoded: String) -> String {
    let is_loose = |letter: char| letter.is_control() && letter != '\n';
    // Every such letter starts with one of these bytes, and a fold over bytes is fastest.
    let is_suspect = |byte: u8| byte < b' ' && byte != b'\n' || byte == 0x7f || byte == 0xc2;
    if !encoded.bytes().fold(false, |found, byte| found | is_suspect(byte)) {
        return encoded;
    }
    let escape =
        |it: char| if is_loose(it) { format!("\\u{:04x}", u32::from(it)) } else { it.to_string() };
    encoded.chars().map(escape).collect()
}

/// A program's output as a terminal would leave it, without its styles and its overwritten progress.
pub(crate) fn as_seen(output: &str) -> String {
    let line = |line: &str| {
        let last = line.rsplit('\r').find(|it| !it.is_empty()).unwrap_or_default();
        plain(anstream::adapter::strip_str(&last.replace('\t', "    "))) + "\n"
    };
    output.lines().map(line).collect()
}

fn painted(style: Style, text: impl Display) -> String {
    format!("{style}{}{style:#}", plain(text))
}

pub(crate) fn bold(text: impl Display) -> String {
    painted(Style::new().bold(), text)
}

pub(crate) fn dim(text: impl Display) -> String {
    painted(Style::new().dimmed(), text)
}

/// A name that the user can type.
pub(crate) fn name(text: impl Display) -> String {
    painted(AnsiColor::Cyan.on_default(), text)
}

/// What the cursor is on.
pub(crate) fn current(text: impl Display) -> String {
    painted(AnsiColor::Cyan.on_default().bold(), text)
}

pub(crate) fn good(text: impl Display) -> String {
    painted(AnsiColor::Green.on_default().bold(), text)
}

pub(crate) fn caution(text: impl Display) -> String {
    painted(AnsiColor::Yellow.on_default().bold(), text)
}

pub(crate) fn bad(text: impl Display) -> String {
    painted(AnsiColor::Red.on_default().bold(), text)
}

/// How many columns the text takes once it is [`plain`].
pub(crate) fn width(text: &str) -> usize {
    plain(text).width()
}

/// The [`plain`] text, filled with spaces to at least `columns`.
pub(crate) fn pad(text: &str, columns: usize) -> String {
    plain(text) + &" ".repeat(columns.saturating_sub(width(text)))
}

/// The [`plain`] text, ending in `…` if it would take more than `columns`.
pub(crate) fn shorten(text: &str, columns: usize) -> String {
    let text = plain(text);
    if text.width() <= columns {
        return text;
    }
    let mut used = 0;
    let fits = |letter: &char| {
        used += letter.width().unwrap_or(0);
        used < columns
    };
    text.chars().take_while(fits).chain((columns > 0).then_some('…')).collect()
}

#[cfg(test)]
mod tests {
    use super::{plain, shorten};

    #[test]
    fn escapes_are_spelled_out() {
        assert_eq!(plain("a\x1b[2J\n\u{9b}\u{202e}é"), r"a\u{1b}[2J\n\u{9b}\u{202e}é");
    }

    #[test]
    fn wide_letters_count_double() {
        assert_eq!(shorten("日本語です", 6), "日本…");
    }
}
