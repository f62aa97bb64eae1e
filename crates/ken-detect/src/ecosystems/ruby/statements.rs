//! Ruby as a list of statements, each of which knows the block that holds it.

use std::borrow::Cow;

use crate::ecosystems::keywords::{self, Arguments, NAME_MARKS};
use crate::limits;
use crate::tokens::Token::{Mark, Name};
use crate::tokens::{Placed, Syntax};

#[rustfmt::skip]
const RUBY: Syntax = Syntax {
    block_comments: &[("=begin", "\n=end"), ("\n__END__", "\0")],
    quotes: &["\"", "'", "`"],
    bracketed_strings: &[
        ("%w[", "]"), ("%w(", ")"), ("%w{", "}"), ("%W[", "]"), ("%W(", ")"), ("%i[", "]"),
        ("%i(", ")"), ("%q<", ">"), ("%q{", "}"), ("%q(", ")"), ("%Q{", "}"), ("%r{", "}"),
    ],
    name_marks: NAME_MARKS,
    ..Syntax::HASH
};

const BLOCK_KEYWORDS: [&str; 7] = ["if", "unless", "case", "begin", "def", "class", "module"];
/// Their `do` is optional, and opens no second block.
const LOOP_KEYWORDS: [&str; 3] = ["while", "until", "for"];

pub(super) struct Statement<'a> {
    pub tokens: Vec<Placed<'a>>,
    pub line: u32,
    /// The place of the statement that opens the block around it.
    pub parent: Option<usize>,
}

pub(super) struct Program<'a> {
    pub statements: Vec<Statement<'a>>,
    /// The first line at which its blocks don't add up, and how.
    pub fault: Option<(u32, &'static str)>,
}

impl<'a> Program<'a> {
    /// Reads text that has been through [`without_heredocs`].
    pub(super) fn read(text: &'a str) -> Self {
        let mut program = Self { statements: Vec::new(), fault: None };
        let mut open: Vec<usize> = Vec::new();
        for tokens in RUBY.tokens(text).chunk_by(continues) {
            let (line, parent) = (tokens[0].1, open.last().copied());
            let statement = Statement { tokens: tokens.to_vec(), line, parent };
            open.extend(std::iter::repeat_n(program.statements.len(), statement.blocks_opened()));
            for _ in tokens.iter().filter(|&&(token, _)| keywords::is_end(token)) {
                if open.pop().is_none() {
                    program.fault.get_or_insert((line, "this `end` closes nothing"));
                }
            }
            program.statements.push(statement);
        }
        let unclosed =
            open.last().map(|&it| (program.statements[it].line, "this block has no `end`"));
        program.fault = program.fault.or(unclosed);
        program
    }

    /// `index`, and the places of the statements whose blocks hold that one, innermost first.
    pub(super) fn outwards(&self, index: usize) -> impl Iterator<Item = usize> {
        let places = std::iter::successors(Some(index), |&index| self.statements[index].parent);
        places.take(limits::NESTING)
    }
}

impl<'a> Statement<'a> {
    /// The name that it starts with.
    pub(super) fn head(&self) -> &'a str {
        self.tokens[0].0.name().unwrap_or_default()
    }

    /// The arguments of the call that it starts with.
    pub(super) fn arguments(&self) -> Arguments<'a> {
        let rest = &self.tokens[1..];
        let block = rest.iter().position(|&(token, _)| token == Mark('{'));
        Arguments::read(&rest[..block.unwrap_or(rest.len())])
    }

    /// The arguments of its first call of a method that `is_wanted` accepts, if the first of them
    /// is a literal.
    pub(super) fn call(&self, is_wanted: impl Fn(&str) -> bool) -> Option<Arguments<'a>> {
        let start =
            self.tokens.iter().position(|(token, _)| token.name().is_some_and(&is_wanted))?;
        let rest = &self.tokens[start + 1..];
        let rest = if let [(Mark('('), _), rest @ ..] = rest { rest } else { rest };
        keywords::literal(rest).map(|_| Arguments::read(rest))
    }

    /// A keyword opens a block where an expression starts. Elsewhere it is a trailing condition.
    fn blocks_opened(&self) -> usize {
        let tokens = || self.tokens.iter().map(|&(token, _)| token);
        let before = std::iter::once(Mark('=')).chain(tokens());
        let opens = tokens().zip(before).filter(|&(token, before)| match token {
            Name("do") => !LOOP_KEYWORDS.contains(&self.head()),
            Name(name) if BLOCK_KEYWORDS.contains(&name) || LOOP_KEYWORDS.contains(&name) => {
                matches!(
                    before,
                    Mark('=' | '(' | ',' | '[' | '{' | '>') | Name("private" | "then" | "else")
                ) || matches!(name, "case" | "begin")
            }
            _ => false,
        });
        opens.count()
    }
}

/// Whether the second token belongs to the first one's statement. Brackets are not counted, since
/// a regular expression may hold an odd one.
fn continues(&(before, line): &Placed<'_>, &(token, next_line): &Placed<'_>) -> bool {
    let is_unfinished = matches!(before, Mark(',' | '(' | '[' | '\\' | '>' | '=' | '+'))
        || before.name().is_some_and(|name| name.ends_with(':'));
    before != Mark(';') && (line == next_line || is_unfinished || matches!(token, Mark(')' | ']')))
}

/// The text with each heredoc's first line as a string in its opener's place, and its body blank.
pub(super) fn without_heredocs(text: &str) -> Cow<'_, str> {
    if !text.contains("<<") {
        return Cow::Borrowed(text);
    }
    let mut result = String::with_capacity(text.len());
    let mut lines = text.lines();
    while let Some(line) = lines.next() {
        let Some((before, tag, after)) = heredoc(line) else {
            result.extend([line, "\n"]);
            continue;
        };
        let body: Vec<&str> = lines.by_ref().map(str::trim).take_while(|it| *it != tag).collect();
        let first = body.first().map(|it| it.replace(['"', '\\'], "")).unwrap_or_default();
        result.extend([before, "\"", &first, "\"", after, &"\n".repeat(body.len() + 2)]);
    }
    Cow::Owned(result)
}

/// What stands before a line's `<<~TAG`, the tag, and what follows.
fn heredoc(line: &str) -> Option<(&str, &str, &str)> {
    let (before, rest) = line.split_once("<<").filter(|(before, _)| !before.contains('#'))?;
    let is_marked = rest.starts_with(['~', '-']);
    let rest = rest.trim_start_matches(['~', '-']).trim_start_matches(['\'', '"']);
    let length = rest.find(|it: char| !it.is_alphanumeric() && it != '_').unwrap_or(rest.len());
    let (tag, after) = rest.split_at(length);
    let is_tag = tag.starts_with(|it: char| it.is_uppercase() || is_marked && it.is_alphabetic());
    let is_in_string = before.matches('"').count() % 2 == 1;
    (is_tag && !is_in_string).then(|| (before, tag, after.trim_start_matches(['\'', '"'])))
}
