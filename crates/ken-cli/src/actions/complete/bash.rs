//! Bash leaves the splitting and the quoting of words to the completer.

/// `given` is the line up to the cursor, then the end of it that bash will replace. That end starts
/// after a colon, an equals sign or an open quote.
pub(super) fn replacements(given: &[String]) -> Vec<String> {
    let [line, end] = given else { return Vec::new() };
    // A letter at the cursor makes an empty last word count.
    let split = |text: &str, quote| {
        let mut words = shlex::split(&format!("{text}x{quote}"))?;
        words.last_mut()?.pop();
        Some(words)
    };
    let closed = ["", "'", "\""].into_iter().find_map(|quote| Some((split(line, quote)?, quote)));
    let Some((words, quote)) = closed else { return Vec::new() };
    let replaced = split(&format!("{quote}{end}"), quote).map(|it| it.concat()).unwrap_or_default();
    let Some(kept) = words.last().and_then(|it| it.strip_suffix(&replaced)) else {
        return Vec::new();
    };
    let names = super::candidates(&words);
    names.iter().filter_map(|(name, _)| spelled(name.strip_prefix(kept)?, quote)).collect()
}

/// The text as it must be typed after an open `quote`, if it can be.
fn spelled(text: &str, quote: &str) -> Option<String> {
    let escaped = |letter: char| {
        let is_plain =
            !letter.is_ascii() || letter.is_alphanumeric() || "_-+=.,:/@%".contains(letter);
        (!is_plain).then_some('\\').into_iter().chain([letter])
    };
    match quote {
        "" => Some(text.chars().flat_map(escaped).collect()),
        "'" => (!text.contains('\'')).then(|| text.to_owned()),
        _ => (!text.contains(['"', '$', '`', '\\', '!'])).then(|| text.to_owned()),
    }
}
