//! Make's variables, expanded as far as that is possible without running anything.

use std::cell::Cell;
use std::collections::HashMap;

use crate::limits;

#[derive(Default)]
pub(super) struct Variables {
    values: HashMap<String, String>,
    /// How many references the whole file has cost, since each may stand for several more.
    spent: Cell<usize>,
    /// How many bytes all expansions have come to.
    written: Cell<usize>,
    /// The values that hold in one target's recipe, by target and name.
    of_targets: HashMap<String, HashMap<String, String>>,
}

/// Enough for the largest real Makefiles, and done in a blink.
const REFERENCES: usize = 200_000;

/// What even the shortest line costs once it is kept and followed.
const LINE_BYTES: usize = 128;

impl Variables {
    /// `operator` is what stands before the `=`: nothing, `?`, `+` or `!`.
    pub(super) fn assign(&mut self, name: &str, operator: &str, value: &str) {
        match (self.values.get_mut(name), operator) {
            (Some(old), "+") => old.extend([" ", value]),
            // The branches of a conditional are all read, and the first is the usual one.
            (Some(old), _) if !old.is_empty() => {}
            (_, "!") => {}
            _ => drop(self.values.insert(name.to_owned(), value.to_owned())),
        }
    }

    /// Sets a variable anew, as an assignment outside any conditional does.
    pub(super) fn forget(&mut self, name: &str) {
        self.values.remove(name);
    }

    pub(super) fn assign_for(&mut self, target: &str, name: &str, value: &str) {
        let own = self.of_targets.entry(target.to_owned()).or_default();
        own.insert(name.to_owned(), value.to_owned());
    }

    pub(super) fn is_exhausted(&self) -> bool {
        self.written.get() > limits::MAKEFILE_BYTES
    }

    /// What cannot be known stays a shell variable, so that the analyser can tell.
    pub(super) fn expand(&self, text: &str, target: &str) -> String {
        let mut result = String::new();
        if !self.is_exhausted() {
            self.write(text, target, &mut Vec::new(), &mut result);
            self.written.set(self.written.get() + result.len() + LINE_BYTES);
        }
        result
    }

    /// `open` are the references being expanded, outermost first.
    fn write<'a>(
        &'a self,
        mut text: &'a str,
        target: &str,
        open: &mut Vec<&'a str>,
        result: &mut String,
    ) {
        while let Some((before, after)) = text.split_once('$') {
            result.push_str(before);
            let first = after.chars().next().map_or(0, char::len_utf8);
            let (reference, rest) = match &after[..first] {
                "(" | "{" => {
                    let end = find_outside_references(&after[1..], &[')', '}'])
                        .map_or(after.len(), |it| it + 1);
                    (&after[1..end], after.get(end + 1..).unwrap_or_default())
                }
                _ => after.split_at(first),
            };
            self.spent.set(self.spent.get() + 1);
            let is_affordable =
                self.spent.get() < REFERENCES && result.len() < limits::EXPANSION_BYTES;
            if is_affordable && open.len() < limits::CHAIN && !open.contains(&reference) {
                open.push(reference);
                self.reference(reference, target, open, result);
                open.pop();
            }
            text = rest;
        }
        result.push_str(text);
    }

    fn reference<'a>(
        &'a self,
        reference: &'a str,
        target: &str,
        open: &mut Vec<&'a str>,
        result: &mut String,
    ) {
        let (name, args) = reference.split_once([' ', ':']).unwrap_or((reference, ""));
        let last_arg = args.rsplit(',').next().unwrap_or_default();
        let own = self.of_targets.get(target).and_then(|it| it.get(name));
        match (name, own.or(self.values.get(name)).filter(|value| !is_program(value))) {
            ("$", _) => result.push('$'),
            ("@", _) => result.push_str(target),
            ("MAKE", _) => result.push_str("make"),
            ("CURDIR" | "PWD", _) => result.push('.'),
            ("RM", None) => result.push_str("rm -f"),
            ("strip", _) => self.write(args, target, open, result),
            ("foreach", _) => self.write(last_arg, target, open, result),
            ("shell", _) => {
                result.push_str("$(");
                self.write(args, target, open, result);
                result.push(')');
            }
            ("call", _) => {
                let function = args.split(',').next().unwrap_or_default().trim();
                self.write(
                    self.values.get(function).map_or("$(call_)", String::as_str),
                    target,
                    open,
                    result,
                );
            }
            ("info" | "warning" | "error" | "eval" | "if", _) => {}
            // `$(DIRS:%=test/%)` names one target for each folder, and one stands for them all.
            _ if args.starts_with("%=") => result.push_str(&args[2..].replace('%', "${each}")),
            (_, Some(value)) if args.is_empty() => self.write(value, target, open, result),
            _ if name.chars().all(|it| it.is_alphanumeric() || it == '_') => {
                result.extend(["${", name, "}"]);
            }
            _ => result.push_str("${automatic}"),
        }
    }
}

/// Whether a value only looks a program up, so that the variable's name says more than the value.
fn is_program(value: &str) -> bool {
    value.starts_with("$(shell which") || value.starts_with("$(shell command -v")
}

/// The offset of the first of `wanted` that lies in no parentheses or braces.
pub(super) fn find_outside_references(text: &str, wanted: &[char]) -> Option<usize> {
    let mut depth = 0_usize;
    text.char_indices().find_map(|(offset, letter)| {
        if depth == 0 && wanted.contains(&letter) {
            return Some(offset);
        }
        match letter {
            '(' | '{' => depth += 1,
            ')' | '}' => depth = depth.saturating_sub(1),
            _ => {}
        }
        None
    })
}
