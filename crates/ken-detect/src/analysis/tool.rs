//! What developer tools do. The rows come from the `tools.toml` files.

use super::words::{is_flag, positionals, program_name};
use crate::files::Files;
use crate::role::Role;
use crate::scope::Scope;
use crate::tree::Syntax;

/// Sorted by key.
static TOOLS: &[Tool] = include!(concat!(env!("OUT_DIR"), "/tools.rs"));

/// One row. A tool with no role and no hazard is known to be harmless.
#[derive(Debug)]
pub(crate) struct Tool {
    /// The program and any subcommands: `cargo nextest run`.
    pub key: &'static str,
    /// The ecosystem whose folder holds the row; empty for a shared one.
    pub ecosystem: &'static str,
    /// A formatter has `format`, and serves `format-check` whenever it does not rewrite.
    pub roles: &'static [Role],
    /// Flags that give it another role instead.
    pub switches: &'static [(&'static str, Role)],
    /// Whether it covers only a side of the role: browser tests, style sheets, spelling.
    pub partial: bool,
    /// Whether it keeps running unless given one of `once`.
    pub watches: bool,
    /// Flags that keep it running.
    pub watch: &'static [&'static str],
    /// Flags that make it end, whatever else it is given. The first is the one that ken adds.
    pub once: &'static [&'static str],
    /// Files, each with a text in it that makes the tool end by default.
    pub once_config: &'static [(&'static str, &'static str)],
    /// Whether it rewrites source unless given one of `check` or `preview`.
    pub writes: bool,
    /// Flags that make it rewrite source. The first is the one that ken adds.
    pub write: &'static [&'static str],
    /// Flags that it needs in order to fail on findings. The first is the one that ken adds.
    pub check: &'static [&'static str],
    /// Whether it rewrites even with `check`, so that a check needs `preview` as well.
    pub check_writes: bool,
    /// Flags that stop it rewriting, but do not make it fail.
    pub preview: &'static [&'static str],
    /// Whether it only lists its findings, even with `check`, and exits 0.
    pub lists: bool,
    /// Flags that make it exit 0 on findings; for a wrapper, on all but one command's.
    pub lenient: &'static [&'static str],
    /// Flags with which it checks only a special part, such as what changed, or nothing at all.
    pub narrow: &'static [&'static str],
    /// Flags whose value picks the tests to run.
    pub filters: &'static [&'static str],
    /// Flags, each with the settings that it overrides. A setting is a file and a dotted key that
    /// makes the tool rewrite when true.
    pub no_fix: &'static [(&'static str, &'static [&'static str])],
    /// Whether it replaces the file that its last argument names, unless given one of `preview`.
    pub replaces: bool,
    pub hazard: Option<Hazard>,
    /// Flags with which it only reads, and so has no hazard. It then does so without arguments too.
    pub reads: &'static [&'static str],
    /// Whether it runs code that could do anything, as an interpreter or an unknown subcommand does.
    pub opaque: bool,
    /// Whether its arguments are another command.
    pub wraps: bool,
    /// Whether each run fetches the newest of something: that command's program, or advisories.
    pub downloads: bool,
    /// Whether it runs each argument, or with `shell_flags` each of their values, as shell text.
    pub shells: bool,
    pub shell_flags: &'static [&'static str],
    /// Flags that make its shell stop at the first failure.
    pub strict: &'static [&'static str],
    /// Flags after which its arguments are another command.
    pub command_flags: &'static [&'static str],
    /// Whether each of its arguments is a goal with a row of its own, as Maven's are.
    pub goals: bool,
    /// What joins a goal to the project that it is for, as in `:app:test`.
    pub qualifier: &'static str,
    /// Flags that take a value, where that matters for finding its subcommand or wrapped command.
    pub valued: &'static [&'static str],
    /// Whether it expands globs in its arguments itself.
    pub globs: bool,
}

/// What a role's command must not do on the side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Hazard {
    Deploys,
    Publishes,
    Commits,
    Database,
    Containers,
    /// Installs programs outside the project.
    System,
    /// Changes which versions the project depends on.
    Upgrades,
    /// Replaces the user's own settings, which git cannot bring back.
    Overwrites,
    /// Waits for a person, or opens a window.
    Interactive,
    /// Works only on what differs from some revision, and so passes on the rest unseen.
    OnlyChanged,
}

impl Hazard {
    pub(crate) fn describe(self) -> &'static str {
        match self {
            Self::Deploys => "deploys",
            Self::Publishes => "publishes",
            Self::Commits => "changes the git repository",
            Self::Database => "migrates or seeds a database",
            Self::Containers => "works on containers",
            Self::System => "installs outside the project",
            Self::Upgrades => "changes the project's dependencies",
            Self::Overwrites => "overwrites your own settings",
            Self::OnlyChanged => "covers only what changed",
            Self::Interactive => "needs someone at the screen",
        }
    }
}

impl Tool {
    const PLAIN: Self = Self {
        key: "",
        ecosystem: "",
        roles: &[],
        switches: &[],
        partial: false,
        watches: false,
        watch: &[],
        once: &[],
        once_config: &[],
        writes: false,
        write: &[],
        check: &[],
        check_writes: false,
        preview: &[],
        lists: false,
        lenient: &[],
        narrow: &[],
        filters: &[],
        no_fix: &[],
        replaces: false,
        hazard: None,
        reads: &[],
        opaque: false,
        wraps: false,
        downloads: false,
        shells: false,
        shell_flags: &[],
        strict: &[],
        command_flags: &[],
        goals: false,
        qualifier: "",
        valued: &[],
        globs: false,
    };

    /// Stands for a program without a row, since these flags mean the same to nearly all.
    pub(super) const UNKNOWN: Self = Self {
        watch: &["--watch", "--watchAll"],
        write: &["--fix", "fix", "--write"],
        ..Self::PLAIN
    };

    /// Stands for the shell's `>`.
    pub(super) const REDIRECTION: Self = Self { replaces: true, ..Self::PLAIN };

    /// Stands for a line that runs tasks only in the members that changed.
    pub(super) const WHERE_CHANGED: Self =
        Self { hazard: Some(Hazard::OnlyChanged), ..Self::PLAIN };

    pub(crate) fn with_key(key: &str) -> Option<&'static Self> {
        TOOLS.binary_search_by(|tool| tool.key.cmp(key)).ok().map(|index| &TOOLS[index])
    }

    /// The rows that a command line means, each with the index at which its own arguments start.
    /// There are several only for a program with goals.
    pub(super) fn matching(program: &str, args: &[String]) -> Vec<(&'static Self, usize)> {
        let rows = &TOOLS[TOOLS.partition_point(|tool| tool.key < program)..];
        let rows = rows.iter().map_while(|tool| Some((tool, tool.key.strip_prefix(program)?)));
        let subcommands =
            || rows.clone().filter_map(|(tool, rest)| Some((tool, rest.strip_prefix(' ')?)));
        let bare = Self::with_key(program);
        let valued = bare.map_or(&[][..], |tool| tool.valued);

        let found: Vec<_> = if let Some(bare) = bare.filter(|tool| tool.goals) {
            let goals = positionals(args, valued).filter_map(|(_, goal)| {
                let goal = goal.rsplit(|it| bare.qualifier.contains(it)).next()?;
                let best = subcommands().filter(|(_, row)| is_goal(goal, row));
                best.max_by_key(|(_, row)| row.len()).map(|(tool, _)| (tool, 1))
            });
            goals.collect()
        } else {
            // A subcommand may be a flag, as in `python -m` and `node --test`.
            let first = positionals(args, valued).next().map_or(args.len(), |(index, _)| index + 1);
            let at = |start: usize| {
                let fits = |row: &str| {
                    row.starts_with(args[start].as_str())
                        && row.split(' ').eq(args[start..].iter().take(row.split(' ').count()))
                };
                let (tool, row) =
                    subcommands().filter(|(_, row)| fits(row)).max_by_key(|(_, row)| row.len())?;
                Some((tool, 1 + start + row.split(' ').count()))
            };
            (0..first).find_map(at).into_iter().collect()
        };
        if found.is_empty() { bare.map(|tool| (tool, 1)).into_iter().collect() } else { found }
    }

    /// The tool by which a conventional command serves `role`, behind whatever launches it.
    pub(crate) fn serving(words: &[String], role: Role) -> Option<&'static Self> {
        let wanted = if role == Role::FormatCheck { [role, Role::Format] } else { [role; 2] };
        let rows = (0..words.len())
            .flat_map(|start| Self::matching(&program_name(&words[start]), &words[start + 1..]));
        rows.map(|(tool, _)| tool).find(|tool| {
            let switched = tool.switches.iter().map(|(_, role)| role);
            tool.roles.iter().chain(switched).any(|it| wanted.contains(it))
        })
    }

    pub(super) fn is_configured_to_end(&self, files: &Files, dir: &str) -> bool {
        self.once_config.iter().any(|&(name, setting)| {
            let text = files.find(dir, &[name]).and_then(|file| files.text(&file));
            text.is_some_and(|text| text.lines().any(|line| line.trim_start().starts_with(setting)))
        })
    }

    /// The flags that it needs in `dir`, so that its configuration does not make it rewrite.
    pub(crate) fn flags_against_fixing(&self, files: &Files, dir: &str) -> Vec<&'static str> {
        let is_on = |(name, key): (&str, &str)| {
            let syntax = if name.ends_with(".toml") { Syntax::Toml } else { Syntax::Yaml };
            let file = files.find_upwards(dir, &[name]);
            file.is_some_and(|it| files.tree(&it, syntax).at(key).is_true())
        };
        let is_needed =
            |settings: &[&str]| settings.iter().any(|it| it.split_once(' ').is_some_and(is_on));
        self.no_fix.iter().filter(|(_, it)| is_needed(it)).map(|&(flag, _)| flag).collect()
    }

    /// `args` with the flags that make the tool serve `role`, and without those that would stop it.
    pub(crate) fn args_for(
        &self,
        role: Role,
        mut args: Vec<String>,
        scope: Scope<'_>,
    ) -> Vec<String> {
        let unwanted = [
            self.watch,
            self.once,
            self.write,
            self.check,
            self.preview,
            self.lenient,
            self.narrow,
        ];
        let is_unwanted = |arg: &String| {
            self.no_fix.iter().any(|(flag, _)| arg == flag)
                || unwanted.concat().iter().any(|flag| is_flag(arg, flag))
        };
        args.retain(|arg| !is_unwanted(arg));
        let switch = self.switches.iter().find(|&&(_, it)| it == role).map(|(flag, _)| flag);
        let switch = switch.filter(|flag| !args.iter().any(|arg| arg == *flag));
        let mode = if role == Role::Format {
            self.write.first().filter(|_| !self.writes)
        } else {
            self.check.first()
        };
        let once = self.once.first().filter(|_| self.watches && role != Role::Dev);
        let no_fix = role.is_check().then(|| self.flags_against_fixing(scope.files(), scope.dir()));
        let flags = [switch, once, mode.filter(|_| mode != switch)].into_iter().flatten().copied();
        let flags = flags.chain(no_fix.into_iter().flatten());
        flags.flat_map(|flag| flag.split(' ')).map(str::to_owned).chain(args).collect()
    }
}

/// Whether a goal such as `testDebugUnitTest` is the one of a row such as `test*`.
fn is_goal(goal: &str, row: &str) -> bool {
    row.strip_suffix('*').map_or(goal == row, |prefix| goal.starts_with(prefix))
}

#[cfg(test)]
mod tests {
    use super::TOOLS;
    use crate::role::Role;

    #[test]
    fn a_formatter_says_how_it_comes_to_rewrite() {
        for tool in TOOLS.iter().filter(|tool| tool.roles.contains(&Role::Format)) {
            assert!(tool.writes || !tool.write.is_empty(), "{}", tool.key);
        }
    }

    #[test]
    fn a_setting_is_a_file_and_a_key() {
        for setting in TOOLS.iter().flat_map(|tool| tool.no_fix).flat_map(|(_, it)| *it) {
            assert_eq!(setting.split(' ').count(), 2, "{setting}");
        }
    }
}
