//! Placeholders between two delimiters, as task files and CI files write them.

/// `text` with each placeholder replaced by what `write` appends for its content.
pub(crate) fn fill(
    text: &str,
    (open, close): (&str, &str),
    write: impl Fn(&str, &mut String),
) -> String {
    let mut pieces = text.split(open);
    let first = pieces.next().unwrap_or_default().to_owned();
    pieces.fold(first, |mut result, piece| {
        let (content, rest) = piece.split_once(close).unwrap_or((piece, ""));
        write(content, &mut result);
        result + rest
    })
}
