//! Keeps ken's marked section of a Markdown file true, and every other byte as it is.

use std::ops::Range;
use std::path::{Path, PathBuf};
use std::{fs, io};

use ken_detect::{SECTION_END, SECTION_START};

use crate::write;

/// A file as it is and as it should be.
#[derive(Debug)]
pub struct Update {
    /// The section that the file has, markers included; empty if it has none.
    pub old: String,
    /// The section that it should have.
    pub new: String,
    root: PathBuf,
    file: PathBuf,
    content: Vec<u8>,
}

impl Update {
    /// Works out how the file `name` in `root` comes to hold `body` between the markers.
    pub fn plan(root: &Path, name: &str, body: &str) -> io::Result<Self> {
        let file = root.join(name);
        let bytes = read_inside(root, &file)?;
        let new = format!("{SECTION_START}\n{body}{SECTION_END}");
        let (old, content) = splice(&bytes, &new).map_err(io::Error::other)?;
        Ok(Self { old, new, root: root.to_owned(), file, content })
    }

    /// Whether the file needs writing.
    pub fn is_stale(&self) -> bool {
        self.old != self.new
    }

    /// Writes the file.
    pub fn apply(&self) -> io::Result<()> {
        write::replace(&self.root, &self.file, &self.content)
    }
}

fn read_inside(root: &Path, file: &Path) -> io::Result<Vec<u8>> {
    let target = match file.canonicalize() {
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(Vec::new()),
        target => target?,
    };
    if !target.starts_with(root.canonicalize()?) {
        return Err(io::Error::other("it links out of the project"));
    }
    if !target.is_file() {
        return Err(io::Error::other("it is not a regular file"));
    }
    fs::read(target)
}

/// How a file's bytes stand for text, as its byte order mark tells.
#[derive(Clone, Copy)]
enum Encoding {
    Bytes,
    Utf16 { is_big_endian: bool },
}

impl Encoding {
    /// The encoding, and the length of its mark.
    fn of(bytes: &[u8]) -> (Self, usize) {
        match bytes {
            [0xFF, 0xFE, ..] => (Self::Utf16 { is_big_endian: false }, 2),
            [0xFE, 0xFF, ..] => (Self::Utf16 { is_big_endian: true }, 2),
            [0xEF, 0xBB, 0xBF, ..] => (Self::Bytes, 3),
            _ => (Self::Bytes, 0),
        }
    }

    fn encode(self, text: &str) -> Vec<u8> {
        match self {
            Self::Bytes => text.into(),
            Self::Utf16 { is_big_endian: true } => {
                text.encode_utf16().flat_map(u16::to_be_bytes).collect()
            }
            Self::Utf16 { .. } => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        }
    }

    fn decode(self, bytes: &[u8]) -> String {
        let Self::Utf16 { is_big_endian } = self else {
            return String::from_utf8_lossy(bytes).into_owned();
        };
        let unit = if is_big_endian { u16::from_be_bytes } else { u16::from_le_bytes };
        String::from_utf16_lossy(
            &bytes.as_chunks().0.iter().map(|&it| unit(it)).collect::<Vec<_>>(),
        )
    }

    /// Each line with its line break, and where it starts.
    fn lines(self, bytes: &[u8]) -> Vec<(usize, String)> {
        let newline = self.encode("\n");
        let units = bytes.chunks(newline.len()).enumerate();
        let breaks = units.filter(|(_, it)| *it == newline).map(|(at, _)| (at + 1) * newline.len());
        let mut start = 0;
        let line = |end| (start, self.decode(&bytes[std::mem::replace(&mut start, end)..end]));
        breaks.chain([bytes.len()]).map(line).filter(|(_, it)| !it.is_empty()).collect()
    }
}

/// The section that `bytes` hold, and the bytes with `section` in its place or at their end.
fn splice(bytes: &[u8], section: &str) -> Result<(String, Vec<u8>), String> {
    let (encoding, mark) = Encoding::of(bytes);
    let (mark, bytes) = bytes.split_at(mark);
    let lines = encoding.lines(bytes);
    let is_crlf = lines.first().is_some_and(|(_, it)| it.ends_with("\r\n"));
    let (range, text): (Range<usize>, String) = match markers(&lines).as_slice() {
        [] => {
            let gap = match lines.last() {
                None => "",
                Some((_, last)) if last.ends_with('\n') && last.trim().is_empty() => "",
                Some((_, last)) if last.ends_with('\n') => "\n",
                Some(_) => "\n\n",
            };
            (bytes.len()..bytes.len(), format!("{gap}{section}\n"))
        }
        [(start, SECTION_START), (end, SECTION_END)] => {
            let (at, last) = &lines[*end];
            (lines[*start].0..at + encoding.encode(last.trim_end()).len(), section.to_owned())
        }
        _ => {
            return Err(format!(
                "it must have `{SECTION_START}` and then `{SECTION_END}`, once each"
            ));
        }
    };
    let text = if is_crlf { text.replace('\n', "\r\n") } else { text };
    let old = encoding.decode(&bytes[range.clone()]).replace("\r\n", "\n");
    Ok((old, [mark, &bytes[..range.start], &encoding.encode(&text), &bytes[range.end..]].concat()))
}

/// The lines that are a marker, less those that a closed code block only shows.
fn markers(lines: &[(usize, String)]) -> Vec<(usize, &str)> {
    let mut found = Vec::new();
    // The open block's fence, and how many markers came before it.
    let mut block: Option<(&str, usize)> = None;
    for (index, line) in lines.iter().map(|(_, it)| it.trim()).enumerate() {
        let fence = &line[..line.len() - line.trim_start_matches(['`', '~']).len()];
        match block {
            _ if line == SECTION_START || line == SECTION_END => found.push((index, line)),
            Some((open, before)) if fence == line && fence.starts_with(open) => {
                found.truncate(before);
                block = None;
            }
            None if fence.len() >= 3 => block = Some((fence, found.len())),
            _ => {}
        }
    }
    found
}

#[cfg(test)]
mod tests {
    use super::{Encoding, splice};

    const OLD: &str = "<!-- ken:start -->\nold\n<!-- ken:end -->";
    const NEW: &str = "<!-- ken:start -->\nnéw\n<!-- ken:end -->";

    fn spliced(text: &str) -> String {
        String::from_utf8(splice(text.as_bytes(), NEW).unwrap().1).unwrap()
    }

    #[test]
    fn a_section_is_added_after_one_blank_line() {
        assert_eq!(spliced(""), format!("{NEW}\n"));
        for text in ["a", "a\n", "a\n\n"] {
            assert_eq!(spliced(text), format!("a\n\n{NEW}\n"));
        }
    }

    #[test]
    fn bytes_around_the_section_stay_whatever_they_are() {
        let file = |section: &str| {
            let section = section.replace('\n', "\r\n");
            [b"\xEF\xBB\xBFa \xFF\r\n", section.as_bytes(), b"  \r\nb\n\xE9"].concat()
        };
        assert_eq!(splice(&file(OLD), NEW).unwrap(), (OLD.to_owned(), file(NEW)));
    }

    #[test]
    fn utf16_stays_utf16() {
        for is_big_endian in [false, true] {
            let file =
                |it| Encoding::Utf16 { is_big_endian }.encode(&format!("\u{feff}Ċ\n{it}\nb"));
            assert_eq!(splice(&file(OLD), NEW).unwrap(), (OLD.to_owned(), file(NEW)));
        }
    }

    #[test]
    fn markers_in_a_code_block_or_a_sentence_are_text() {
        let shown = format!("```md\n{OLD}\n```\nSee <!-- ken:start --> below.\n");
        assert_eq!(spliced(&shown), format!("{shown}\n{NEW}\n"));
        assert_eq!(spliced(&format!("```\n{OLD}\n")), format!("```\n{NEW}\n"));
    }

    #[test]
    fn odd_markers_are_refused() {
        let twice = format!("{OLD}\n{OLD}\n");
        for text in ["<!-- ken:start -->\nmine\n", "<!-- ken:end -->\n<!-- ken:start -->", &twice] {
            assert!(splice(text.as_bytes(), NEW).is_err(), "{text}");
        }
    }
}
