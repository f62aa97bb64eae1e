//! A Markdown file in which one field is read or set, and every other byte stays as it is.
//!
//! A field is a line such as `Profile: a`, `- **Profile:** a` or `| Profile | a |`.

use std::ops::Range;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

/// What stands around a label or value without being part of it.
const DECORATION: [char; 7] = [' ', '\t', '\r', '*', '`', '"', '\''];

pub(super) struct Page {
    bytes: Vec<u8>,
    encoding: &'static Encoding,
    /// The length of the byte order mark.
    start: usize,
    /// One ASCII letter for each code unit, so that an offset here gives one in `bytes`, whatever
    /// else the file holds. Comments are blanked.
    outline: String,
}

impl Page {
    pub(super) fn new(bytes: Vec<u8>) -> Self {
        let (encoding, start) = Encoding::for_bom(&bytes).unwrap_or((UTF_8, 0));
        let units = bytes[start..].chunks_exact(unit_bytes(encoding));
        let outline = units.map(|unit| match *unit {
            [byte] if byte.is_ascii() => char::from(byte),
            [low, 0] if encoding == UTF_16LE && low.is_ascii() => char::from(low),
            [0, low] if encoding == UTF_16BE && low.is_ascii() => char::from(low),
            _ => '?',
        });
        let mut outline = without_comments(&outline.collect::<String>());
        if !outline.contains('\n') {
            outline = outline.replace('\r', "\n");
        }
        Self { bytes, encoding, start, outline }
    }

    /// A field's value and line, unless it is absent, empty or a template's placeholder.
    pub(super) fn value(&self, label: &str) -> Option<(String, u32)> {
        let (range, line) = self.find(label)?;
        let (text, _) =
            self.encoding.decode_without_bom_handling(&self.bytes[self.in_bytes(&range)]);
        let text = text.trim();
        let is_placeholder = text.starts_with(['<', '[', '{', '(', '_'])
            || !text.contains(char::is_alphanumeric)
            || ["none", "null", "unknown", "tbd", "todo", "n/a"].contains(&&*text.to_lowercase());
        (!is_placeholder).then(|| (text.to_owned(), line))
    }

    /// The file with the field set. A field that it lacks goes at its end.
    pub(super) fn with_value(self, label: &str, value: &str) -> Vec<u8> {
        let Some((range, _)) = self.find(label) else {
            return self.with_line(&format!("{label}: {value}"));
        };
        let before = if self.outline[..range.start].ends_with([':', '|']) { " " } else { "" };
        let after = if self.outline[range.end..].starts_with('#') { " " } else { "" };
        self.spliced(&range, &[before, value, after].concat())
    }

    pub(super) fn with_line(self, line: &str) -> Vec<u8> {
        let end = if self.outline.contains("\r\n") { "\r\n" } else { "\n" };
        let is_open = !self.outline.is_empty() && !self.outline.ends_with('\n');
        let length = self.outline.len();
        self.spliced(&(length..length), &[if is_open { end } else { "" }, line, end].concat())
    }

    fn find(&self, label: &str) -> Option<(Range<usize>, u32)> {
        let mut offset = 0;
        self.outline.split('\n').zip(1..).find_map(|(text, line)| {
            let start = offset;
            offset += text.len() + 1;
            let value = value_in(text, label)?;
            Some((start + value.start..start + value.end, line))
        })
    }

    fn in_bytes(&self, range: &Range<usize>) -> Range<usize> {
        let at = |unit| self.start + unit * unit_bytes(self.encoding);
        at(range.start)..at(range.end)
    }

    fn spliced(mut self, range: &Range<usize>, text: &str) -> Vec<u8> {
        let encoded: Vec<u8> = match self.encoding {
            it if it == UTF_16LE => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            it if it == UTF_16BE => text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            _ => text.into(),
        };
        self.bytes.splice(self.in_bytes(range), encoded);
        self.bytes
    }
}

fn unit_bytes(encoding: &'static Encoding) -> usize {
    if encoding == UTF_8 { 1 } else { 2 }
}

fn without_comments(text: &str) -> String {
    let mut pieces = text.split("<!--");
    let first = pieces.next().unwrap_or_default().to_owned();
    pieces.fold(first, |mut result, piece| {
        let end = piece.find("-->").map_or(0, |end| end + "-->".len());
        let comment = "<!--".chars().chain(piece[..end].chars());
        result.extend(comment.map(|it| if matches!(it, '\r' | '\n') { it } else { ' ' }));
        result + &piece[end..]
    })
}

/// Where the value lies, if the line is the field called `label`.
fn value_in(line: &str, label: &str) -> Option<Range<usize>> {
    let start = line.find(|it: char| it.is_ascii_alphabetic())?;
    let separator = start + line[start..].find([':', '|'])?;
    let letters =
        |text: &str| text.replace(|it: char| !it.is_ascii_alphanumeric(), "").to_lowercase();
    if letters(&line[start..separator]) != letters(label) {
        return None;
    }
    let rest = line[separator + 1..].trim_start_matches(['*', ':']);
    let start = line.len() - rest.len();
    let cell = rest.split(['|', '#']).next().unwrap_or(rest);
    let value = cell.trim_matches(DECORATION);
    let lead = if value.is_empty() {
        // Between a pair of quotes, or else after the first space.
        cell.find(['"', '\'', '`']).map_or(usize::from(cell.starts_with(' ')), |quote| quote + 1)
    } else {
        cell.len() - cell.trim_start_matches(DECORATION).len()
    };
    Some(start + lead..start + lead + value.len())
}

#[cfg(test)]
mod tests {
    use super::Page;

    #[test]
    fn each_form_keeps_its_other_bytes_and_reads_back() {
        let cases = [
            ("", "Profile: a\n"),
            ("x\r\ny", "x\r\ny\r\nProfile: a\r\n"),
            ("Active Profile: b\nprofile:\r\n", "Active Profile: b\nprofile: a\r\n"),
            ("\u{feff}Profile: \"\" # why\n", "\u{feff}Profile: \"a\" # why\n"),
            ("x\rProfile:\ry", "x\rProfile: a\ry"),
            ("Profile: # why", "Profile: a # why"),
            ("é\n- **Profile:** `[name]`\n", "é\n- **Profile:** `a`\n"),
            ("| **Profile** | TBD | x |", "| **Profile** | a | x |"),
            (
                "<!--\nProfile: b\n-->\nProfile: <!-- c -->",
                "<!--\nProfile: b\n-->\nProfile: a<!-- c -->",
            ),
        ];
        for (before, after) in cases {
            assert_eq!(Page::new(before.into()).value("Profile"), None, "{before}");
            let bytes = Page::new(before.into()).with_value("Profile", "a");
            assert_eq!(String::from_utf8_lossy(&bytes), after);
            assert_eq!(Page::new(bytes).value("Profile").unwrap().0, "a");
        }
    }

    #[test]
    fn other_encodings_stay_as_they_are() {
        let wide = |text: &str| text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>();
        let page = Page::new(wide("\u{feff}日本\nProfile: é\nz"));
        assert_eq!(page.value("Profile"), Some(("é".to_owned(), 2)));
        assert_eq!(page.with_value("Profile", "a"), wide("\u{feff}日本\nProfile: a\nz"));
        let latin = Page::new(b"caf\xe9\nProfile:\n".into());
        assert_eq!(latin.with_value("Profile", "a"), b"caf\xe9\nProfile: a\n");
    }
}
