//! `ken` at a terminal: the task menu.

mod layout;
mod state;

use std::io::{self, IsTerminal};

use ken_detect::Project;

use self::state::{Area, Choice, Menu};
use super::{checks, clean, list, run, security, updates};
use crate::args::{Args, Format};
use crate::failure::Outcome;
use crate::output;
use crate::terminal::{self, Screen};

/// Whether a person will see the result, rather than a file or another program.
pub(super) fn is_wanted(args: &Args) -> bool {
    let is_seen = io::stdout().is_terminal() && terminal::is_available();
    is_seen && !args.action.list && args.format() == Format::Text
}

pub(super) fn show(args: &Args, project: &Project) -> Outcome {
    let listing = project.listing();
    if listing.entries.is_empty() {
        return list::show(args, project);
    }
    output::warn(&project.warnings());
    match choose(Menu::new(project.name(), &listing))? {
        Choice::Entry(entry) => run::start(args, project, &entry.name, entry.runnable.clone(), &[]),
        Choice::Area(Area::Health) => checks::health(args, project),
        Choice::Area(Area::Security) => security::show(args, project),
        Choice::Area(Area::Updates) => updates::run(args, project),
        Choice::Area(Area::Clean) => clean::run(args, project),
        Choice::Nothing => Ok(0),
    }
}

/// The terminal is as it was by the time this returns.
fn choose(mut menu: Menu<'_>) -> io::Result<Choice<'_>> {
    let mut screen = Screen::open()?;
    loop {
        let key = screen.ask(|size| menu.layout(size))?;
        if let Some(choice) = menu.press(key) {
            return Ok(choice);
        }
    }
}
