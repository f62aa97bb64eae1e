//! The indented fields of `*.cabal` and `cabal.project`.

/// One line of a field's value.
pub(super) struct Value<'a> {
    /// The first word of the stanza that holds it, such as `test-suite`; empty at the top.
    pub stanza: &'a str,
    pub field: &'a str,
    pub text: &'a str,
    pub line: u32,
}

impl Value<'_> {
    pub(super) fn is(&self, field: &str) -> bool {
        self.field.eq_ignore_ascii_case(field)
    }
}

pub(super) fn values(text: &str) -> impl Iterator<Item = Value<'_>> {
    let (mut stanza, mut open) = ("", None);
    text.lines().zip(1..).filter_map(move |(whole, line)| {
        let text = whole.trim_start();
        if text.is_empty() || text.starts_with("--") {
            return None;
        }
        let indent = whole.len() - text.len();
        let text = text.split(" --").next()?.trim_end();
        if let Some((field, _)) = open.filter(|&(_, its_indent)| indent > its_indent) {
            return Some(Value { stanza, field, text, line });
        }
        let start = text.split_once(':').filter(|(name, _)| !name.trim_end().contains(' '));
        open = start.map(|(field, _)| (field.trim_end(), indent));
        if indent == 0 {
            stanza = if start.is_some() { "" } else { text.split(' ').next()? };
        }
        start.map(|(field, text)| Value {
            stanza,
            field: field.trim_end(),
            text: text.trim(),
            line,
        })
    })
}

/// The folders, files and globs that a `cabal.project` lists.
pub(super) fn project_packages(text: &str) -> Vec<&str> {
    let lists = values(text).filter(|it| it.is("packages") || it.is("optional-packages"));
    let words =
        lists.flat_map(|it| it.text.split_whitespace()).map(|it| it.trim_matches([',', '"']));
    words.filter(|it| !it.is_empty() && !it.contains("://")).collect()
}
