//! The commands that contributor docs show, in code blocks and code spans.

use super::{Step, Witness};
use crate::files::Files;

/// The line before the section that ken keeps in `AGENTS.md`.
pub const SECTION_START: &str = "<!-- ken:start -->";
/// The line after that section.
pub const SECTION_END: &str = "<!-- ken:end -->";

const GUIDES: &[&str] = &[
    "CONTRIBUTING.md",
    ".github/CONTRIBUTING.md",
    "docs/CONTRIBUTING.md",
    "contributing.md",
    "AGENTS.md",
];

pub(super) fn steps(files: &Files) -> Vec<Step> {
    let mut steps = Vec::new();
    for file in GUIDES {
        // Inside a fenced block: whether it is one of shell.
        let mut block: Option<bool> = None;
        let mut is_ours = false;
        for (text, line) in files.text(file).unwrap_or_default().lines().zip(1..) {
            let text = text.trim();
            // What ken wrote is no evidence for what ken writes.
            is_ours = text == SECTION_START || is_ours && text != SECTION_END;
            if is_ours {
                continue;
            }
            let mut add = |command: &str| {
                let command = command.trim_start_matches(['$', '%', ' ']);
                if command.contains(' ') || command.contains('/') {
                    steps.push(Step::new(Witness::Docs, file, command, line));
                }
            };
            match (text.strip_prefix("```"), block) {
                (Some(_), Some(_)) => block = None,
                (Some(language), None) => {
                    block = Some(matches!(
                        language.trim(),
                        "" | "sh" | "bash" | "shell" | "zsh" | "console" | "shell-session"
                    ));
                }
                (None, Some(true)) => add(text),
                (None, Some(false)) => {}
                (None, None) if text.starts_with("$ ") => add(text),
                (None, None) => text.split('`').skip(1).step_by(2).for_each(add),
            }
        }
    }
    steps
}
