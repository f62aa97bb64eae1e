//! Questions. Nothing waits for an answer without a terminal.

use std::io::{self, IsTerminal, Write};

use super::{say, style};

pub(crate) fn can_ask() -> bool {
    io::stdin().is_terminal() && io::stderr().is_terminal()
}

fn ask(question: &str) -> io::Result<String> {
    write!(anstream::stderr(), "{question} ")?;
    let mut answer = String::new();
    io::stdin().read_line(&mut answer)?;
    Ok(answer.trim().to_owned())
}

/// Asks a question whose default answer is no.
pub(crate) fn confirm(question: &str) -> io::Result<bool> {
    let answer = ask(&format!("{} [y/N]", style::bold(question)))?;
    Ok(matches!(answer.to_lowercase().as_str(), "y" | "yes"))
}

/// Asks for one of numbered options, and returns its index unless the answer is none of them.
pub(crate) fn choose(question: &str, options: &[String]) -> io::Result<Option<usize>> {
    say(style::bold(question));
    for (option, number) in options.iter().zip(1..) {
        say(format!("  {} {}", style::name(format!("{number}.")), style::plain(option)));
    }
    let number = ask(&format!("[1-{}]", options.len()))?.parse::<usize>().ok();
    Ok(number.and_then(|it| it.checked_sub(1)).filter(|&index| index < options.len()))
}
