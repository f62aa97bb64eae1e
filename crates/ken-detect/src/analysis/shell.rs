//! Splits shell text into simple commands. Nothing is expanded, and no text is refused.

use std::collections::{HashMap, HashSet};

use crate::limits;

/// One program with its arguments, and its place among the others.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Simple {
    /// The words without their quotes and without redirections. Variables stay as written.
    pub words: Vec<String>,
    /// The file that `>` puts its output in place of.
    pub replaces: Option<String>,
    /// How many lines below the text's first it starts.
    pub line: u32,
    /// The operator that follows it.
    pub then: Operator,
    /// How many subshells it is in. A change of folder ends with its subshell.
    pub depth: usize,
    /// Whether it is in `$(…)`, where its status is usually lost.
    pub substituted: bool,
    /// Whether it is in a `case` arm, or in a function that nothing plainly calls.
    pub dormant: bool,
    /// The function whose body it is in.
    pub function: Option<usize>,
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
    /// The end of a loop's body.
    Again,
    /// The end of a branch that another follows.
    Otherwise,
}

/// What stands in a word for the output of `$(…)`.
pub(super) const SUBSTITUTION: &str = "${_}";

pub(crate) fn parse(text: &str) -> Vec<Simple> {
    let mut lexer = Lexer { rest: text, ..Lexer::default() };
    lexer.list(None);
    if !lexer.functions.is_empty() {
        wake_called_functions(&mut lexer.commands, &lexer.functions);
    }
    lexer.commands
}

/// Leaves the bodies of the functions that get called to stand for the calls.
fn wake_called_functions(commands: &mut Vec<Simple>, functions: &HashMap<String, usize>) {
    let mut calls: HashMap<Option<usize>, Vec<usize>> = HashMap::new();
    commands.retain(|command| {
        let called = functions.get(&command.words[0]).filter(|_| !command.dormant);
        called.map(|&called| calls.entry(command.function).or_default().push(called)).is_none()
    });
    let mut live = HashSet::new();
    let mut pending = vec![None];
    while let Some(caller) = pending.pop() {
        live.insert(caller);
        pending.extend(calls.remove(&caller).into_iter().flatten().map(Some));
    }
    for command in commands {
        command.dormant |= !live.contains(&command.function);
        command.depth += usize::from(command.function.is_some());
    }
}

/// An open `{` or `case`.
#[derive(Clone, Copy, Default)]
struct Block {
    in_case: bool,
    function: Option<usize>,
}

#[derive(Default)]
struct Lexer<'a> {
    rest: &'a str,
    commands: Vec<Simple>,
    line: u32,
    depth: usize,
    substitutions: usize,
    blocks: Vec<Block>,
    /// Each function's number by its name.
    functions: HashMap<String, usize>,
    /// The function whose name has been read, and whose body comes next.
    defining: Option<usize>,
    /// The words that end the here-documents which start on the next line.
    here_documents: Vec<String>,
}

fn ends_word(letter: char) -> bool {
    matches!(letter, ' ' | '\t' | '\r' | '\n' | ';' | '&' | '|' | '(' | ')' | '<' | '>')
}

impl<'a> Lexer<'a> {
    fn peek(&self) -> Option<char> {
        self.rest.chars().next()
    }

    fn next(&mut self) -> Option<char> {
        let next = self.peek()?;
        self.rest = &self.rest[next.len_utf8()..];
        self.line += u32::from(next == '\n');
        Some(next)
    }

    fn eat(&mut self, wanted: char) -> bool {
        self.rest.starts_with(wanted) && self.next().is_some()
    }

    /// Takes the text before the first ASCII letter that `stops` accepts.
    fn until(&mut self, stops: impl Fn(char) -> bool) -> &'a str {
        let stop = self.rest.bytes().position(|byte| {
            let stops = byte.is_ascii() && stops(char::from(byte));
            self.line += u32::from(!stops && byte == b'\n');
            stops
        });
        let taken;
        (taken, self.rest) = self.rest.split_at(stop.unwrap_or(self.rest.len()));
        taken
    }

    /// Reads commands up to `closer`, or to the end.
    fn list(&mut self, closer: Option<char>) {
        let mut current = Simple::default();
        while let Some(next) = self.peek() {
            if !ends_word(next) && next != '#' && Some(next) != closer {
                let line = self.line;
                if let Some(word) = self.word(closer) {
                    self.push_word(&mut current, word, line);
                }
                continue;
            }
            self.next();
            match next {
                _ if Some(next) == closer => break,
                '#' => {
                    self.until(|it| it == '\n');
                }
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
                '(' if self.eat(')') => self.define(&mut current),
                '(' => self.nested(')', !current.words.is_empty()),
                '<' if self.eat('<') && !self.eat('<') => self.here_document(closer),
                '>' if !self.rest.starts_with(['>', '&']) => {
                    current.replaces = self.operand(closer);
                }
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
            self.define(current);
        }
        if current.words.is_empty() {
            current.line = line;
            match word.as_str() {
                "{" => {
                    return self.open_block(false);
                }
                "}" | "esac" => return self.blocks.truncate(self.blocks.len().saturating_sub(1)),
                "case" => self.open_block(true),
                "else" => return self.end_with(Operator::Otherwise),
                "elif" => self.end_with(Operator::Otherwise),
                "done" => return self.end_with(Operator::Again),
                "then" | "fi" | "do" => return,
                _ => {}
            }
        }
        current.words.push(word);
    }

    fn end_with(&mut self, operator: Operator) {
        if let Some(last) = self.commands.last_mut().filter(|last| last.then == Operator::Next) {
            last.then = operator;
        }
    }

    fn define(&mut self, header: &mut Simple) {
        let number = self.functions.len();
        let name = std::mem::take(&mut header.words).pop().filter(|name| !name.ends_with('='));
        self.defining = name.map(|name| *self.functions.entry(name).or_insert(number));
    }

    fn block(&self) -> Block {
        self.blocks.last().copied().unwrap_or_default()
    }

    fn open_block(&mut self, is_case: bool) {
        let outer = self.block();
        let function = self.defining.take().or(outer.function);
        self.blocks.push(Block { in_case: is_case || outer.in_case, function });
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
            dormant: self.block().in_case,
            function: self.block().function,
            ..std::mem::take(current)
        });
    }

    /// Reads one word; `None` for a line continuation or a file descriptor's number.
    fn word(&mut self, closer: Option<char>) -> Option<String> {
        let mut word = String::new();
        let mut quoted = false;
        loop {
            word.push_str(
                self.until(|it| ends_word(it) || matches!(it, '\'' | '"' | '\\' | '$' | '`')),
            );
            let Some(next) = self.peek().filter(|&it| !ends_word(it) && Some(it) != closer) else {
                break;
            };
            self.next();
            quoted |= matches!(next, '\'' | '"');
            match next {
                '\'' => {
                    word.push_str(self.until(|it| it == '\''));
                    self.next();
                }
                '"' => self.double_quoted(&mut word),
                '\\' => word.extend(self.next().filter(|&it| it != '\n')),
                _ => self.expansion(next, &mut word),
            }
        }
        let is_descriptor = matches!(&*word, "1" | "2") && self.rest.starts_with('>');
        (quoted || !word.is_empty() && !is_descriptor).then_some(word)
    }

    fn double_quoted(&mut self, word: &mut String) {
        loop {
            word.push_str(self.until(|it| matches!(it, '"' | '\\' | '$' | '`')));
            let Some(next) = self.next().filter(|&it| it != '"') else { break };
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
        } else if first == '$' && self.rest.starts_with('{') {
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
            while self.until(|it| it == '\n').trim() != end && self.next().is_some() {}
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
    fn a_called_function_runs() {
        assert_eq!(lines("f() { a; }\ng() { f; b; }\nh() { c; }\ng"), ["a", "b"]);
    }

    #[test]
    fn endless_nesting_ends() {
        assert_eq!(lines(&("(".repeat(100_000) + "a")), ["a"]);
    }
}
