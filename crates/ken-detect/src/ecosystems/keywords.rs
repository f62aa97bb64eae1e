//! Argument lists as Ruby and Elixir write them: strings and symbols, then keywords with values.

use crate::tokens::Token::{Mark, Name, Text};
use crate::tokens::{Placed, Token};

/// With these in names, `:test`, `only:` and `Rake::TestTask.new` are one token each.
pub(super) const NAME_MARKS: &str = ":.?!";

/// The literal arguments of a call, a tuple or a keyword list. Nested lists are flattened.
#[derive(Default)]
pub(super) struct Arguments<'a> {
    /// The strings and symbols before the first keyword.
    pub plain: Vec<&'a str>,
    pub keywords: Vec<Keyword<'a>>,
}

pub(super) struct Keyword<'a> {
    pub key: &'a str,
    pub line: u32,
    /// Its strings, symbols and booleans.
    pub values: Vec<&'a str>,
    /// Whether its value also holds what only running the program would tell.
    pub has_code: bool,
}

impl<'a> Arguments<'a> {
    /// Reads up to the end of `tokens`, a block, or a trailing condition.
    pub(super) fn read(mut tokens: &[Placed<'a>]) -> Self {
        let mut arguments = Self::default();
        while let Some(&(first, line)) = tokens.first() {
            let (value, rest) =
                literal(tokens).map_or((None, &tokens[1..]), |(it, rest)| (Some(it), rest));
            let (key, rest) = match (first, rest) {
                (Name("do" | "if" | "unless"), _) => break,
                (Text(_), [(Name(":"), _), rest @ ..])
                | (_, [(Mark('='), _), (Mark('>'), _), rest @ ..]) => (value.or(Some("")), rest),
                (Name(name), _) if value.is_none() => (name.strip_suffix(':'), rest),
                _ => (None, rest),
            };
            tokens = rest;
            match (key, value, arguments.keywords.last_mut()) {
                (Some(key), ..) => {
                    arguments.keywords.push(Keyword {
                        key,
                        line,
                        values: Vec::new(),
                        has_code: false,
                    });
                }
                (_, Some(value), Some(keyword)) => keyword.values.push(value),
                (_, Some(value), None) => arguments.plain.push(value),
                (_, None, Some(keyword)) => keyword.has_code |= matches!(first, Name(_)),
                (_, None, None) => {}
            }
        }
        arguments
    }

    pub(super) fn has(&self, key: &str) -> bool {
        self.keywords.iter().any(|keyword| keyword.key == key)
    }

    pub(super) fn values(&self, key: &str) -> &[&'a str] {
        self.keywords.iter().find(|it| it.key == key).map_or(&[], |it| &it.values)
    }

    /// The version requirements after the first argument, joined as a lock file would.
    pub(super) fn requirement(&self) -> Option<String> {
        let is_requirement = |text: &&str| {
            text.starts_with(|it: char| it.is_ascii_digit() || "~<>=!".contains(it))
                && !text.contains("#{")
        };
        let parts: Vec<&str> = self.plain.iter().skip(1).copied().filter(is_requirement).collect();
        (!parts.is_empty()).then(|| parts.join(", "))
    }
}

/// The string, symbol or boolean that `tokens` start with, and the tokens after it.
pub(super) fn literal<'a, 't>(tokens: &'t [Placed<'a>]) -> Option<(&'a str, &'t [Placed<'a>])> {
    match *tokens {
        [(Name(":"), _), (Text(text), _), ref rest @ ..]
        | [(Text(text) | Name(text @ ("true" | "false")), _), ref rest @ ..] => Some((text, rest)),
        [(Name(name), _), ref rest @ ..] => Some((name.strip_prefix(':')?, rest)),
        _ => None,
    }
}

/// Whether a token is the `end` of a block, which a method call may follow.
pub(super) fn is_end(token: Token<'_>) -> bool {
    token.name().is_some_and(|name| name == "end" || name.starts_with("end."))
}
