//! The tokens of a manifest that is a program, as far as finding its plain declarations needs.

/// A token and the line that it starts on.
pub(crate) type Placed<'a> = (Token<'a>, u32);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Token<'a> {
    /// An identifier, keyword or number.
    Name(&'a str),
    /// What stands between quotes, with its escapes as written.
    Text(&'a str),
    Mark(char),
}

impl<'a> Token<'a> {
    pub(crate) fn text(self) -> Option<&'a str> {
        if let Self::Text(text) = self { Some(text) } else { None }
    }

    pub(crate) fn name(self) -> Option<&'a str> {
        if let Self::Name(name) = self { Some(name) } else { None }
    }
}

/// How a language writes comments, strings and names.
#[derive(Clone, Copy)]
pub(crate) struct Syntax {
    pub line_comments: &'static [&'static str],
    /// Each opener with its closer.
    pub block_comments: &'static [(&'static str, &'static str)],
    /// Longest first.
    pub quotes: &'static [&'static str],
    /// Strings whose opener and closer differ, such as Ruby's `%w[` and `]`.
    pub bracketed_strings: &'static [(&'static str, &'static str)],
    /// Whether a string in one-character quotes may span lines. Where it may not, a stray quote
    /// spoils only its own line.
    pub strings_span_lines: bool,
    /// Whether `${…}` in double quotes is code, which may hold quotes of its own.
    pub interpolates: bool,
    /// What a name may hold besides letters, digits and `_`.
    pub name_marks: &'static str,
}

impl Syntax {
    /// Python, Starlark, Meson and their like.
    pub(crate) const HASH: Self = Self {
        line_comments: &["#"],
        block_comments: &[],
        quotes: &["\"\"\"", "'''", "\"", "'"],
        bracketed_strings: &[],
        strings_span_lines: false,
        interpolates: false,
        name_marks: "",
    };

    /// Groovy, Kotlin, Scala, Swift and their like.
    pub(crate) const SLASHES: Self =
        Self { line_comments: &["//"], block_comments: &[("/*", "*/")], ..Self::HASH };

    /// The tokens of `text`, without comments and white space.
    pub(crate) fn tokens<'a>(&self, mut text: &'a str) -> Vec<Placed<'a>> {
        let mut tokens = Vec::new();
        let mut line = 1;
        let letters = Letters::of(self);
        while let Some(first) = text.chars().next() {
            let (token, length) = self.next(text, first, &letters);
            tokens.extend(token.map(|token| (token, line)));
            line += text[..length].bytes().filter(|&byte| byte == b'\n').count() as u32;
            text = &text[length..];
        }
        tokens
    }

    /// The token that `text` starts with, if it starts with one, and how many bytes to move on.
    fn next<'a>(
        &self,
        text: &'a str,
        first: char,
        letters: &Letters,
    ) -> (Option<Token<'a>>, usize) {
        let is_name = |it: char| {
            letters.in_name.get(it as usize).copied().unwrap_or_else(|| it.is_alphanumeric())
        };
        let may_open = letters.opens.get(first as usize) == Some(&true);
        if first == ' ' {
            (None, text.len() - text.trim_start_matches(' ').len())
        } else if may_open && let Some(length) = self.comment(text) {
            (None, length)
        } else if is_name(first) {
            // Where a name may hold a backslash, that escapes the next letter, as in CMake's `\#`.
            let mut is_escaped = false;
            let ends =
                |it| !std::mem::replace(&mut is_escaped, it == '\\' && is_name(it)) && !is_name(it);
            let end = text.find(ends).unwrap_or(text.len());
            (Some(Token::Name(&text[..end])), end)
        } else if may_open
            && let Some((open, close)) = self.delimiters().find(|it| text.starts_with(it.0))
        {
            let body = &text[open.len()..];
            let spans_lines = self.strings_span_lines || open.len() > 1;
            let (end, closer) = self.string_end(body.as_bytes(), close.as_bytes(), spans_lines);
            (Some(Token::Text(&body[..end])), open.len() + end + closer)
        } else {
            (Some(Token::Mark(first)).filter(|_| !first.is_whitespace()), first.len_utf8())
        }
    }

    fn delimiters(&self) -> impl Iterator<Item = (&'static str, &'static str)> {
        self.quotes
            .iter()
            .map(|&quote| (quote, quote))
            .chain(self.bracketed_strings.iter().copied())
    }

    fn comment(&self, text: &str) -> Option<usize> {
        if let Some((open, close)) = self.block_comments.iter().find(|it| text.starts_with(it.0)) {
            let end = text[open.len()..].find(close);
            return Some(end.map_or(text.len(), |end| open.len() + end + close.len()));
        }
        let is_comment = self.line_comments.iter().any(|open| text.starts_with(open));
        is_comment.then(|| text.find('\n').unwrap_or(text.len()))
    }

    /// Where a string's body ends, and the length of the quote that closes it.
    fn string_end(&self, body: &[u8], quote: &[u8], spans_lines: bool) -> (usize, usize) {
        let mut is_escaped = false;
        let mut open_braces = 0_usize;
        for (index, &byte) in body.iter().enumerate() {
            let opens_code = self.interpolates && quote == b"\"" && body[..index].ends_with(b"$");
            match byte {
                b'{' if opens_code || open_braces > 0 => open_braces += 1,
                b'}' => open_braces = open_braces.saturating_sub(1),
                _ => {}
            }
            if !is_escaped
                && open_braces == 0
                && byte == quote[0]
                && body[index..].starts_with(quote)
            {
                return (index, quote.len());
            }
            if !is_escaped && byte == b'\n' && !spans_lines {
                return (index, 0);
            }
            is_escaped = if is_escaped { byte == b'\r' } else { byte == b'\\' };
        }
        (body.len(), 0)
    }
}

/// What each ASCII letter can be in one syntax, so that most need no comparison of strings.
struct Letters {
    in_name: [bool; 128],
    /// Whether it may start a comment or a string.
    opens: [bool; 128],
}

impl Letters {
    fn of(syntax: &Syntax) -> Self {
        let mut in_name = std::array::from_fn(|code| (code as u8).is_ascii_alphanumeric());
        syntax.name_marks.bytes().chain([b'_']).for_each(|byte| in_name[usize::from(byte)] = true);
        let mut opens = [false; 128];
        let pairs = syntax.delimiters().chain(syntax.block_comments.iter().copied());
        for opener in pairs.map(|(open, _)| open).chain(syntax.line_comments.iter().copied()) {
            opens[usize::from(opener.as_bytes()[0])] = true;
        }
        Self { in_name, opens }
    }
}

/// The tokens inside the bracket that `tokens` start with, each with its depth: 1 directly inside.
/// An opening bracket counts as inside itself, and a closing one as outside.
pub(crate) fn nested<'a>(tokens: &[Placed<'a>]) -> impl Iterator<Item = (usize, Token<'a>, u32)> {
    let mut depth = 0_usize;
    tokens.iter().map_while(move |&(token, line)| {
        match token {
            Token::Mark('[' | '{' | '(') => depth += 1,
            Token::Mark(']' | '}' | ')') => depth = depth.saturating_sub(1),
            _ => {}
        }
        (depth > 0).then_some((depth, token, line))
    })
}

/// The strings inside the bracket that `tokens` start with, each with its depth and line.
pub(crate) fn bracketed<'a>(tokens: &[Placed<'a>]) -> impl Iterator<Item = (usize, &'a str, u32)> {
    nested(tokens).filter_map(|(depth, token, line)| Some((depth, token.text()?, line)))
}

#[cfg(test)]
mod tests {
    use super::Token::{Mark, Name, Text};
    use super::{Syntax, bracketed};

    #[test]
    fn comments_are_left_out_but_not_from_strings() {
        let tokens = Syntax::SLASHES.tokens("a // b\n/* 'c'\n*/ 'd//é' (");
        assert_eq!(tokens, [(Name("a"), 1), (Text("d//é"), 3), (Mark('('), 3)]);
    }

    #[test]
    fn an_escaped_backslash_does_not_escape_the_quote() {
        let tokens = Syntax::HASH.tokens(r#""a\\" "b\"c""#);
        assert_eq!(tokens, [(Text(r"a\\"), 1), (Text(r#"b\"c"#), 1)]);
    }

    #[test]
    fn a_stray_quote_spoils_only_its_line() {
        assert_eq!(Syntax::HASH.tokens("'a\nb"), [(Text("a"), 1), (Name("b"), 2)]);
        assert_eq!(Syntax::HASH.tokens("'''a\nb"), [(Text("a\nb"), 1)]);
    }

    #[test]
    fn a_bracket_ends_at_its_own_closer() {
        let tokens = Syntax::HASH.tokens("['a', ('b')] 'c'");
        assert_eq!(bracketed(&tokens).collect::<Vec<_>>(), [(1, "a", 1), (2, "b", 1)]);
    }
}
