//! The calls that a manifest which is a program makes plainly.

use crate::evidence::Evidence;
use crate::files::Files;
use crate::tokens::{Placed, Syntax, Token, nested};

/// `name(…)`.
#[derive(Clone, Copy)]
pub(super) struct Call<'t, 'a> {
    pub name: &'a str,
    pub line: u32,
    /// What stands between its brackets.
    pub args: &'t [Placed<'a>],
}

impl<'t, 'a> Call<'t, 'a> {
    /// The first argument, if it is a string.
    pub(super) fn first_text(self) -> Option<&'a str> {
        self.args.first()?.0.text()
    }

    /// The string after `key =` or `key:`.
    pub(super) fn text_of(self, key: &str) -> Option<&'a str> {
        value_of(self.args, key).first()?.0.text()
    }

    /// Whether `key` is given the bare word `word`, as in `required: false`.
    pub(super) fn sets(self, key: &str, word: &str) -> bool {
        value_of(self.args, key).first().is_some_and(|(it, _)| *it == Token::Name(word))
    }
}

/// The calls of the functions that `is_wanted` accepts, less those inside another's arguments.
pub(super) fn calls<'t, 'a>(
    mut tokens: &'t [Placed<'a>],
    is_wanted: impl Fn(&str) -> bool,
) -> impl Iterator<Item = Call<'t, 'a>> {
    std::iter::from_fn(move || {
        loop {
            let (&(token, line), rest) = tokens.split_first()?;
            tokens = rest;
            if let (Token::Name(name), [(Token::Mark('('), _), ..]) = (token, rest)
                && is_wanted(name)
            {
                let args = inside(rest);
                tokens = &rest[args.len()..];
                return Some(Call { name, line, args });
            }
        }
    })
}

/// What stands inside the bracket that `tokens` start with.
pub(super) fn inside<'t, 'a>(tokens: &'t [Placed<'a>]) -> &'t [Placed<'a>] {
    tokens.get(1..nested(tokens).count()).unwrap_or_default()
}

/// The tokens from the first `key =` or `key:` on, less those two.
pub(super) fn value_of<'t, 'a>(tokens: &'t [Placed<'a>], key: &str) -> &'t [Placed<'a>] {
    let start = tokens.windows(2).position(|pair| {
        pair[0].0 == Token::Name(key) && matches!(pair[1].0, Token::Mark('=' | ':'))
    });
    start.map_or(&[], |start| &tokens[start + 2..])
}

/// Each `name = "text"`.
pub(super) fn assignments<'a>(tokens: &[Placed<'a>]) -> impl Iterator<Item = (&'a str, &'a str)> {
    tokens.windows(3).filter_map(|it| match (it[0].0, it[1].0, it[2].0) {
        (Token::Name(name), Token::Mark('='), Token::Text(text)) => Some((name, text)),
        _ => None,
    })
}

/// A file's tokens, with a warning if its brackets don't pair up.
pub(super) fn read<'a>(files: &'a Files, file: &str, syntax: &Syntax) -> Vec<Placed<'a>> {
    let tokens = syntax.tokens(files.text(file).unwrap_or_default());
    // Regular expression literals and escapes outside strings may hold any bracket.
    let may_quote_brackets = tokens.windows(2).any(|pair| match (pair[0].0, pair[1].0) {
        (Token::Mark('\\'), _) => true,
        (Token::Mark('=' | '~' | '(' | ',' | ':'), Token::Mark('/')) => true,
        (Token::Name(name), Token::Mark(_) | Token::Text(_)) => name.ends_with('\\'),
        _ => false,
    });
    if let Some((line, cause)) = unpaired(&tokens).filter(|_| !may_quote_brackets) {
        files.warn(Evidence::at(file, line, format!("invalid syntax: {cause}")));
    }
    tokens
}

fn unpaired(tokens: &[Placed<'_>]) -> Option<(u32, String)> {
    let mut open = Vec::new();
    for &(token, line) in tokens {
        match token {
            Token::Mark(opener @ ('(' | '[' | '{')) => open.push((opener, line)),
            Token::Mark(closer @ (')' | ']' | '}')) => match (open.last(), closer) {
                (Some(('(', _)), ')') | (Some(('[', _)), ']') | (Some(('{', _)), '}') => {
                    open.pop();
                }
                (Some(_), _) => break,
                (None, _) => return Some((line, format!("`{closer}` closes nothing"))),
            },
            _ => {}
        }
    }
    open.pop().map(|(opener, line)| (line, format!("`{opener}` is never closed")))
}

/// The name of the repository at a URL, in lower case.
pub(super) fn repository_name(url: &str) -> String {
    let last = url.trim_end_matches('/').rsplit(['/', ':']).next().unwrap_or(url);
    last.trim_end_matches(".git").to_lowercase()
}
