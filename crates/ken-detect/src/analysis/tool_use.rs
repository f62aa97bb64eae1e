//! One run of a known tool, and what its flags make of it.

use super::shell::SUBSTITUTION;
use super::tool::{Hazard, Tool};
use super::variables::{asks_to_rewrite, assignment};
use super::words::{flag_values, has_flag, is_flag, positionals};
use crate::ci::Witness;
use crate::evidence::Evidence;
use crate::layout::FolderKind;
use crate::path;
use crate::role::Role;

/// A set of roles, a bit each.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Roles(u16);

#[derive(Clone, Debug)]
pub(crate) struct ToolUse {
    pub tool: &'static Tool,
    pub(super) roles: Roles,
    /// The program's bare name and all its arguments.
    pub words: Vec<String>,
    /// Where the arguments after the subcommands start.
    pub(super) args_start: usize,
    /// The first word as written, such as `.venv/bin/pytest`.
    pub program: String,
    /// The wrappers that it runs through, outermost first, each with its own arguments.
    pub wrappers: Vec<(&'static Tool, Vec<String>)>,
    /// The `NAME=value` words that are set for it along the chain.
    pub variables: Vec<String>,
    pub dir: String,
    /// Whether it runs in folders that cannot be told, as in a loop.
    pub roams: bool,
    /// Whether arguments forwarded to the task reach it.
    pub takes_arguments: bool,
    /// Whether its failure fails the task.
    pub counts: bool,
    /// Whether the script turns its output into a status.
    pub(super) output_is_tested: bool,
    /// Whether it runs only while the user's own settings file is missing.
    pub(super) is_guarded: bool,
    /// The flags that it needs, so that its configuration does not make it rewrite.
    pub(super) flags_against_fixing: Vec<&'static str>,
    pub(super) configured_to_end: bool,
    /// Who runs it, if not a task.
    pub witness: Option<Witness>,
    pub evidence: Evidence,
}

impl ToolUse {
    pub(crate) fn args(&self) -> &[String] {
        &self.words[self.args_start..]
    }

    /// The program and all that comes before its own arguments.
    pub(crate) fn words_before_args(&self) -> &[String] {
        &self.words[..self.args_start]
    }

    pub(crate) fn has(&self, flags: &[&str]) -> bool {
        has_flag(&self.words[1..], flags)
    }

    pub(crate) fn values(&self, flags: &[&str]) -> Vec<&str> {
        flag_values(&self.words[1..], flags)
    }

    pub(crate) fn is_wrapped_by(&self, keys: &[&str]) -> bool {
        self.wrappers.iter().any(|(wrapper, _)| keys.contains(&wrapper.key))
    }

    /// Those of its variables that mean the same anywhere, and leave the source alone.
    pub(crate) fn plain_variables(&self) -> impl Iterator<Item = (&str, &str)> {
        let plain = self.variables.iter().filter(|it| !it.contains('$') && !asks_to_rewrite(it));
        plain.filter_map(|it| assignment(it))
    }

    pub(crate) fn variable(&self, name: &str) -> Option<&str> {
        self.plain_variables().find_map(|(it, value)| (it == name).then_some(value))
    }

    /// Works out the roles that it serves with these flags, which ranking asks for often.
    pub(super) fn with_roles(mut self) -> Self {
        let switched = self.tool.switches.iter().find(|(flag, _)| self.has(&[flag]));
        for &role in switched.map_or(self.tool.roles, |(_, role)| std::slice::from_ref(role)) {
            let only_checks = role == Role::Format && !self.rewrites();
            self.roles.0 |= 1 << if only_checks { Role::FormatCheck } else { role } as u16;
        }
        self
    }

    pub(crate) fn roles(&self) -> impl Iterator<Item = Role> {
        Role::ALL.into_iter().filter(|&role| self.serves(role))
    }

    pub(crate) fn serves(&self, role: Role) -> bool {
        self.roles.0 & 1 << role as u16 != 0
    }

    pub(crate) fn watches(&self) -> bool {
        let once = self.has(self.tool.once);
        let wrapper_watches =
            self.wrappers.iter().any(|(it, args)| it.watches || has_flag(args, it.watch));
        wrapper_watches
            || !once && (self.tool.watches && !self.configured_to_end || self.has(self.tool.watch))
    }

    /// The flag that, forwarded to the task, would make this run end.
    pub(crate) fn flag_to_end(&self) -> Option<&'static str> {
        let reachable = self.takes_arguments && !self.wrappers.iter().any(|(it, _)| it.watches);
        self.tool.once.first().copied().filter(|_| reachable)
    }

    pub(crate) fn rewrites(&self) -> bool {
        let tool = self.tool;
        if self.has(tool.preview) || tool.writes && !tool.check_writes && self.has(tool.check) {
            return false;
        }
        let heeds_variables = tool.key.is_empty() || tool.roles.iter().any(|it| it.is_check());
        tool.writes
            || self.has(tool.write)
            || !self.flags_against_fixing.iter().all(|flag| self.has(&[flag]))
            || heeds_variables && self.variables.iter().any(|it| asks_to_rewrite(it))
    }

    /// What it does on the side that a role's command must not.
    pub(crate) fn hazard(&self) -> Option<Hazard> {
        let is_in_source = |file: &str| {
            let file = path::resolve(&self.dir, file).filter(|it| !it.contains('$'));
            file.is_some_and(|it| FolderKind::along(path::parent(&it)) == FolderKind::Product)
        };
        let overwrites = self.tool.replaces
            && !self.is_guarded
            && !self.has(self.tool.preview)
            && self.args().last().is_some_and(|it| is_own_settings(it) && is_in_source(it));
        let only_reads =
            !self.tool.reads.is_empty() && (self.args().is_empty() || self.has(self.tool.reads));
        self.tool.hazard.filter(|_| !only_reads).or(overwrites.then_some(Hazard::Overwrites))
    }

    /// Whether it rewrites the project's own files, rather than what a build has just made.
    pub(crate) fn rewrites_source(&self) -> bool {
        let is_output = |arg: &str| {
            let first = path::segments(arg).next();
            matches!(first, Some("build" | "dist" | "out" | "target" | "coverage"))
        };
        let files = || {
            positionals(self.args(), self.tool.valued)
                .map(|(_, it)| it)
                .filter(|it| !it.is_empty() && !it.starts_with('/'))
        };
        self.rewrites() && !(files().next().is_some() && files().all(is_output))
    }

    /// Whether its flags limit it to a special part of the work.
    pub(crate) fn is_narrowed(&self) -> bool {
        // A variable is empty by default, and leaving some tests out is the project's choice.
        let picks_some = |it: &&str| {
            !matches!(it.trim_matches(['^', '.', '*']), "" | "Test")
                && !it.starts_with(['$', '-'])
                && !it.starts_with("not ")
                && !it.contains("(?!")
        };
        self.has(self.tool.narrow) || self.values(self.tool.filters).iter().any(picks_some)
    }

    /// Whether its findings fail the task.
    pub(crate) fn can_fail(&self) -> bool {
        let tool = self.tool;
        let by_status = !tool.lists && (tool.check.is_empty() || self.has(tool.check));
        self.counts && !self.has(tool.lenient) && (by_status || self.output_is_tested)
    }

    /// Whether its arguments mean the same outside the script that gives them.
    pub(crate) fn is_portable(&self) -> bool {
        let is_portable =
            |arg: &String| !arg.contains('$') && (self.tool.globs || !arg.contains('*'));
        // Docs show examples, and pre-commit supplies the paths itself.
        matches!(self.witness, None | Some(Witness::Ci))
            && !self.roams
            && !self.is_wrapped_by(&["xargs", "find"])
            && self.args().iter().all(is_portable)
    }

    /// Whether it rewrites one named file, as a task does to tidy what it has generated.
    pub(crate) fn tidies_one_file(&self) -> bool {
        let mut paths = positionals(self.args(), self.tool.valued).map(|(_, it)| it);
        let is_file = |it: &str| {
            !it.contains(['*', '{']) && path::extension(it).is_some_and(|it| !it.is_empty())
        };
        self.rewrites() && paths.next().is_some_and(is_file) && paths.next().is_none()
    }

    /// Its arguments, less those that only shape the output for a CI service.
    pub(crate) fn own_args(&self) -> Vec<String> {
        let reporting =
            ["--output-format", "--out-format", "--format", "--reporter", "--output-file"];
        let mut is_value = false;
        let wanted = self.args().iter().filter(|arg| {
            let was_value = std::mem::replace(&mut is_value, reporting.contains(&arg.as_str()));
            !was_value && !reporting.iter().any(|flag| is_flag(arg, flag))
        });
        wanted.cloned().collect()
    }

    /// The line, and all that is known of what it does.
    pub(crate) fn describe(&self) -> String {
        let mut traits: Vec<&str> = self.roles().map(Role::name).collect();
        traits.extend(self.watches().then_some("never ends"));
        traits.extend(self.rewrites().then_some("rewrites files"));
        traits.extend(
            (self.roles().any(Role::is_check) && !self.can_fail()).then_some("cannot fail"),
        );
        traits.extend(self.hazard().map(Hazard::describe));
        let traits =
            if traits.is_empty() { String::new() } else { format!(" ({})", traits.join(", ")) };
        format!("runs `{}`{traits}", self.line())
    }

    /// The line, with an ellipsis for what is known only when it runs.
    pub(crate) fn line(&self) -> String {
        let switches = self.variables.iter().filter(|it| asks_to_rewrite(it));
        let words: Vec<&str> = switches.chain(&self.words).map(String::as_str).collect();
        words.join(" ").replace(SUBSTITUTION, "$(…)").replace("${expression}", "…")
    }
}

/// Whether a file holds what a developer has filled in by hand, unlike `.env.test`.
pub(super) fn is_own_settings(file: &str) -> bool {
    matches!(path::name(file), ".env" | ".env.local")
}
