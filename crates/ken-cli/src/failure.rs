//! Errors as the user sees them: a cause, hints, and an exit status.

use std::fmt::{self, Display};
use std::io;

use crate::output::{self, style};

/// The exit status of an action that ran to its end.
pub(crate) type Outcome = Result<i32, Failure>;

#[derive(Debug)]
pub(crate) struct Failure {
    /// Empty where there is nothing to say.
    message: String,
    hints: Vec<String>,
    status: i32,
}

impl Failure {
    /// Something could not be done. Status 1.
    pub(crate) fn new(message: impl Display) -> Self {
        Self { message: message.to_string(), hints: Vec::new(), status: 1 }
    }

    /// The call itself was wrong. Status 2.
    pub(crate) fn usage(message: impl Display) -> Self {
        Self { status: 2, ..Self::new(message) }
    }

    pub(crate) fn hint(self, hint: impl Display) -> Self {
        self.hints([hint])
    }

    pub(crate) fn hints(mut self, hints: impl IntoIterator<Item = impl Display>) -> Self {
        self.hints.extend(hints.into_iter().map(|hint| hint.to_string()));
        self
    }

    /// Prints the failure and returns its exit status.
    pub(crate) fn report(self) -> i32 {
        if !self.message.is_empty() {
            output::say(format!("{} {}", style::bad("error:"), style::plain(&self.message)));
        }
        for hint in &self.hints {
            output::say(format!("  {} {}", style::dim("hint:"), style::plain(hint)));
        }
        self.status
    }
}

/// The cause and its hints, a line each, for a reader that is no terminal.
impl Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)?;
        self.hints.iter().try_for_each(|hint| write!(f, "\nhint: {hint}"))
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Self::new(error)
    }
}
