//! Markdown in which a repository's text stays text.

use super::style;

/// Text that can start no link, tag, emphasis or table cell.
pub(crate) fn text(text: &str) -> String {
    let escape = |letter: char| match letter {
        '<' => "&lt;".to_owned(),
        '>' => "&gt;".to_owned(),
        '\\' | '`' | '*' | '_' | '[' | ']' | '|' | '#' | '&' | '~' => format!("\\{letter}"),
        _ => letter.to_string(),
    };
    style::plain(text).chars().map(escape).collect()
}

/// A code span.
pub(crate) fn code(text: &str) -> String {
    let text = style::plain(text);
    let fence = fence(&text, 1);
    let padding = if fence.len() > 1 { " " } else { "" };
    [&fence, padding, &text, padding, &fence].concat()
}

/// A code block of lines that are already plain.
pub(crate) fn block(lines: &str) -> String {
    let fence = fence(lines, 3);
    format!("{fence}text\n{}\n{fence}\n", lines.trim_end())
}

/// A table of cells that have been through [`text`] or [`code`].
pub(crate) fn table<const N: usize>(
    heads: [&str; N],
    rows: impl IntoIterator<Item = [String; N]>,
) -> String {
    // Even inside a code span, a bar ends the cell unless it is escaped.
    let cell = |cell: String| if cell.starts_with('`') { cell.replace('|', r"\|") } else { cell };
    let rows =
        [heads.map(str::to_owned), [(); N].map(|()| "---".to_owned())].into_iter().chain(rows);
    rows.map(|row| format!("| {} |\n", row.map(cell).join(" | "))).collect()
}

/// More backticks than `text` has in a row.
fn fence(text: &str, least: usize) -> String {
    let longest = text.split(|letter| letter != '`').map(str::len).max().unwrap_or(0);
    "`".repeat(least.max(longest + 1))
}

#[cfg(test)]
mod tests {
    use super::{code, table, text};

    #[test]
    fn a_name_cannot_break_a_table() {
        let rows = [[text("a|b\n<!-- [c](d)"), code("x | `y`")]];
        let last = table(["A", "B"], rows).lines().last().unwrap().to_owned();
        assert_eq!(last, r"| a\|b\\n&lt;!-- \[c\](d) | `` x \| `y` `` |");
    }
}
