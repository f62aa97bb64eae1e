//! The text of the hook.

use std::ops::Range;

use ken_detect::{path, quote};

const BEGIN: &str = "# ken: begin ";
const END: &str = "# ken: end\n";

/// What a hook holds besides ken's lines, where there was none before.
pub(super) const EMPTY: &str = "#!/bin/sh\n";
/// The same, where the hook that was there is no shell script and has been moved aside.
pub(super) const CHAINED: &str = "#!/bin/sh\n\
    [ -x \"$0.before-ken\" ] || exit 0\n\
    exec \"$0.before-ken\" \"$@\"\n";

/// The lines that check one project. They leave standard input to the rest of the hook.
pub(super) struct Block {
    begin: String,
    body: String,
}

impl Block {
    /// `start` is a folder from which ken finds the project in `dir`.
    pub(super) fn new(dir: &str, start: &str) -> Self {
        let enter = match start {
            path::ROOT => String::new(),
            _ => format!(" -C {}", quote(&path::as_argument(start))),
        };
        let missing = "echo 'pre-push: ken is not on PATH, so nothing was checked' >&2; exit 1;";
        Self {
            begin: format!("{BEGIN}{}\n", dir.escape_debug()),
            body: format!(
                "command -v ken >/dev/null || {{ {missing} }}\n\
                 ken{enter} --check push </dev/null || exit 1\n"
            ),
        }
    }

    /// `script` with the block. It goes first, where no `exit` or `exec` can bypass it.
    pub(super) fn added_to(&self, script: &str) -> String {
        let place = self.place_in(script).unwrap_or_else(|| opening(script)..opening(script));
        let (before, after) = (&script[..place.start], &script[place.end..]);
        let gap = if before.is_empty() || before.ends_with('\n') { "" } else { "\n" };
        [before, gap, &self.begin, &self.body, END, after].concat()
    }

    pub(super) fn removed_from(&self, script: &str) -> Option<String> {
        let place = self.place_in(script)?;
        Some([&script[..place.start], &script[place.end..]].concat())
    }

    fn place_in(&self, script: &str) -> Option<Range<usize>> {
        let start = script.find(&self.begin)?;
        let rest = &script[start + self.begin.len()..];
        let length = rest.find(END).filter(|&length| !rest[..length].contains(BEGIN))?;
        Some(start..start + self.begin.len() + length + END.len())
    }

    /// Whether the block has lost its last line, so that nothing tells it from the user's own.
    pub(super) fn is_open_in(&self, script: &str) -> bool {
        script.contains(&self.begin) && self.place_in(script).is_none()
    }
}

/// The length of what must stay first: the `#!` line, and the line by which older husky starts
/// the script over.
fn opening(script: &str) -> usize {
    let (mut length, mut opening) = (0, 0);
    for line in script.split_inclusive('\n') {
        let must_lead = length == 0 && line.starts_with("#!") || line.contains("_/husky.sh");
        length += line.len();
        if must_lead {
            opening = length;
        } else if !line.trim().is_empty() {
            break;
        }
    }
    opening
}

/// Whether the script seems to choose its work by the name under which it is called.
pub(super) fn goes_by_its_name(script: &str) -> bool {
    let names_itself = |line: &str| {
        ["$0", "${0", "[0]", "__FILE__", "__file__"].iter().any(|it| line.contains(it))
    };
    let cuts_a_path =
        |line: &str| ["basename", "##*/", ".name", ".stem"].iter().any(|it| line.contains(it));
    script.lines().any(|line| names_itself(line) && cuts_a_path(line))
}

/// Whether a POSIX shell runs the script, as it does one without a `#!` line.
pub(super) fn is_shell(script: &str) -> bool {
    let Some(interpreter) = script.strip_prefix("#!") else { return !script.contains('\0') };
    let mut words = interpreter.lines().take(1).flat_map(str::split_whitespace);
    words.any(|word| matches!(path::name(word), "sh" | "bash" | "dash" | "ksh" | "zsh"))
}

#[cfg(test)]
mod tests {
    use super::Block;

    #[test]
    fn adding_twice_and_removing_gives_the_script_back() {
        let (block, other) = (Block::new("a\nb", "a\nb/it's"), Block::new(".", "."));
        for script in ["", "npm test", "#!/bin/sh\nexit 0\n", &other.added_to("#!/bin/sh\n")] {
            let added = block.added_to(script);
            assert_eq!(block.added_to(&added), added);
            assert_eq!(block.removed_from(&added).unwrap(), script);
        }
    }

    #[test]
    fn older_husky_keeps_its_first_lines() {
        let opening = "#!/usr/bin/env sh\n. \"$(dirname -- \"$0\")/_/husky.sh\"\n";
        let added = Block::new(".", ".").added_to(&format!("{opening}\nnpm test\n"));
        assert!(added.starts_with(&format!("{opening}# ken: begin .\n")), "{added}");
    }
}
