//! Splits shell text into simple commands. Nothing is expanded, and no text is refused.

use std::iter::Peekable;
use std::str::Chars;

use crate::limits;

/// One program with its arguments, and its place among the others.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Simple {
    /// The words without their quotes and without redirections. Variables stay as written.
    pub words: Vec<String>,
    /// How many lines below the text's first it starts.
    pub line: u32,
    /// The operator that follows it.
    pub then: Operator,
    /// How many subshells it is in. A change of folder ends with its subshell.
    pub depth: usize,
    /// Whether it is in `$(…)`, where its status is usually lost.
    pub substituted: bool,
    /// Whether it is in a function or a `case` arm, and so may never run.
    pub dormant: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Operator {
    /// `;`, a line break or the end.
    #[default]
    Next,
    And,
    Or,
    Pipe,
    Background,
}

/// What stands in a word for the output of `$(…)`.
const SUBSTITUTION: &str = "${_}";

pub(crate) fn parse(text: &str) -> Vec<Simple> {
    let mut lexer = Lexer { chars: text.chars().peekable(), ..Lexer::default() };
    lexer.list(None);
    lexer.commands
}

struct Lexer<'a> {
    chars: Peekable<Chars<'a>>,
    commands: Vec<Simple>,
    line: u32,
    depth: usize,
    substitutions: usize,
    /// The open `{` and `case` blocks, each with whether it is dormant.
    blocks: Vec<bool>,
    /// Whether a function's name has been read, and its body comes next.
    defining: bool,
    /// The words that end the here-documents which start on the next line.
    here_documents: Vec<String>,
}

impl Default for Lexer<'_> {
    fn default() -> Self {
        Self {
            chars: "".chars().peekable(),
            commands: Vec::new(),
            line: 0,
            depth: 0,
            substitutions: 0,
            blocks: Vec::new(),
            defining: false,
            here_documents: Vec::new(),
        }
    }
}

impl Lexer<'_> {
    fn next(&mut self) -> Option<char> {
        let next = self.chars.next();
        self.line += u32::from(next == Some('\n'));
        next
    }

    fn eat(&mut self, wanted: char) -> bool {
        self.chars.peek() == Some(&wanted) && self.next().is_some()
    }

    /// Reads commands up to `closer`, or to the end.
    fn list(&mut self, closer: Option<char>) {
        let mut current = Simple::default();
        while let Some(&next) = self.chars.peek() {
            if !" \t\r\n;&|()<>#".contains(next) && Some(next) != closer {
                let line = self.line;
                if let Some(word) = self.word(closer) {
                    self.push_word(&mut current, word, line);
                }
                continue;
            }
            self.next();
            match next {
                _ if Some(next) == closer => break,
                '#' => while self.chars.next_if(|&it| it != '\n').is_some() {},
                '\n' => {
                    self.finish(&mut current, Operator::Next);
                    self.skip_here_documents();
                }
                ';' | ')' => self.finish(&mut current, Operator::Next),
                '&' if self.eat('&') => self.finish(&mut current, Operator::And),
                '&' if self.eat('>') => self.redirection(closer),
                '&' => self.finish(&mut current, Operator::Background),
                '|' if self.eat('|') => self.finish(&mut current, Operator::Or),
                '|' => self.finish(&mut current, Operator::Pipe),
                '(' if self.eat(')') => {
                    current.words.clear();
                    self.defining = true;
                }
                '(' => self.nested(')', !current.words.is_empty()),
                '<' if self.eat('<') && !self.eat('<') => self.here_document(closer),
                '<' | '>' => self.redirection(closer),
                _ => {}
            }
        }
        self.finish(&mut current, Operator::Next);
    }

    fn nested(&mut self, closer: char, substituted: bool) {
        if self.depth < limits::NESTING {
            self.depth += 1;
            self.substitutions += usize::from(substituted);
            self.list(Some(closer));
            self.substitutions -= usize::from(substituted);
            self.depth -= 1;
        }
    }

    fn push_word(&mut self, current: &mut Simple, word: String, line: u32) {
        if current.words.first().is_some_and(|first| first == "function") && word == "{" {
            current.words.clear();
            self.defining = true;
        }
        if current.words.is_empty() {
            current.line = line;
            match word.as_str() {
                "{" => {
                    return self
                        .blocks
                        .push(std::mem::take(&mut self.defining) || self.is_dormant());
                }
                "}" | "esac" => return self.blocks.truncate(self.blocks.len().saturating_sub(1)),
                "case" => self.blocks.push(true),
                "then" | "else" | "fi" | "do" | "done" => return,
                _ => {}
            }
        }
        current.words.push(word);
    }

    fn is_dormant(&self) -> bool {
        self.blocks.last() == Some(&true)
    }

    fn finish(&mut self, current: &mut Simple, then: Operator) {
        if current.words.is_empty() {
            // The operator follows a group, and so its last command.
            if let Some(last) = self.commands.last_mut().filter(|_| then != Operator::Next) {
                last.then = then;
            }
            return;
        }
        self.commands.push(Simple {
            then,
            depth: self.depth,
            substituted: self.substitutions > 0,
            dormant: self.is_dormant(),
            ..std::mem::take(current)
        });
    }

    /// Reads one word; `None` for a line continuation or a file descriptor's number.
    fn word(&mut self, closer: Option<char>) -> Option<String> {
        let mut word = String::new();
        let mut quoted = false;
        while let Some(next) =
            self.chars.next_if(|&it| !" \t\r\n;&|()<>".contains(it) && Some(it) != closer)
        {
            quoted |= matches!(next, '\'' | '"');
            match next {
                '\'' => word.extend(std::iter::from_fn(|| self.next().filter(|&it| it != '\''))),
                '"' => self.double_quoted(&mut word),
                '\\' => word.extend(self.next().filter(|&it| it != '\n')),
                _ => self.expansion(next, &mut word),
            }
        }
        let is_descriptor = matches!(&*word, "1" | "2") && self.chars.peek() == Some(&'>');
        (quoted || !word.is_empty() && !is_descriptor).then_some(word)
    }

    fn double_quoted(&mut self, word: &mut String) {
        while let Some(next) = self.next().filter(|&it| it != '"') {
            match next {
                '\\' => match self.next() {
                    Some('\n') | None => {}
                    Some(escaped @ ('"' | '\\' | '$' | '`')) => word.push(escaped),
                    Some(other) => word.extend(['\\', other]),
                },
                _ => self.expansion(next, word),
            }
        }
    }

    /// Adds `first` to a word, and reads the substitution or variable that it may start.
    fn expansion(&mut self, first: char, word: &mut String) {
        if first == '`' || first == '$' && self.eat('(') {
            self.nested(if first == '`' { '`' } else { ')' }, true);
            word.push_str(SUBSTITUTION);
        } else if first == '$' && self.chars.peek() == Some(&'{') {
            word.push(first);
            let mut open = 0;
            while let Some(next) = self.next() {
                word.push(next);
                open += i32::from(next == '{') - i32::from(next == '}');
                if open == 0 {
                    break;
                }
            }
        } else {
            word.push(first);
        }
    }

    fn operand(&mut self, closer: Option<char>) -> Option<String> {
        while self.eat(' ') {}
        self.word(closer)
    }

    fn redirection(&mut self, closer: Option<char>) {
        while self.eat('>') || self.eat('&') {}
        self.operand(closer);
    }

    fn here_document(&mut self, closer: Option<char>) {
        self.eat('-');
        let end = self.operand(closer);
        self.here_documents.extend(end);
    }

    fn skip_here_documents(&mut self) {
        for end in std::mem::take(&mut self.here_documents) {
            while self.chars.peek().is_some() {
                let line: String =
                    std::iter::from_fn(|| self.next().filter(|&it| it != '\n')).collect();
                if line.trim() == end {
                    break;
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::{Operator, parse};

    fn lines(text: &str) -> Vec<String> {
        parse(text).into_iter().filter(|it| !it.dormant).map(|it| it.words.join("|")).collect()
    }

    #[test]
    fn quotes_comments_and_redirections_leave_the_words() {
        let text = "a 'b c' \"d\\\"\" '' e\\ f 2>&1 >out \\\n g#h # note\ni";
        assert_eq!(lines(text), ["a|b c|d\"||e f|g#h", "i"]);
    }

    #[test]
    fn substitutions_are_commands_too() {
        let commands = parse("test -z \"$(gofmt -l .)\" || exit 1");
        assert!(commands[0].substituted && commands[0].words[0] == "gofmt");
        assert_eq!(commands[1].then, Operator::Or);
    }

    #[test]
    fn functions_cases_and_here_documents_do_not_run() {
        let text =
            "f() {\n a\n}\nfunction g { b; }\ncase $1 in\n x) c;;\nesac\ncat <<EOF\nd\nEOF\ne";
        assert_eq!(lines(text), ["cat", "e"]);
        assert_eq!(parse(text).last().unwrap().line, 10);
    }

    #[test]
    fn endless_nesting_ends() {
        assert_eq!(lines(&("(".repeat(100_000) + "a")), ["a"]);
    }
}
