//! Follows one command to its tool, through the wrappers before it.

use super::Follower;
use crate::analysis::call::Call;
use crate::analysis::context::Context;
use crate::analysis::tool::Tool;
use crate::analysis::tool_use::ToolUse;
use crate::analysis::variables::assignment;
use crate::analysis::words::{flag_values, has_flag, is_builtin, positionals, program_name};
use crate::limits;
use crate::role::Role;
use crate::tasks::Script;

impl Follower<'_> {
    pub(super) fn command(&mut self, mut words: Vec<String>, context: &Context<'_>) {
        let assignments = words.iter().take_while(|word| assignment(word).is_some()).count();
        if assignments > 0 {
            let mut context = context.clone();
            context.export(&words[..assignments]);
            return self.command(words.split_off(assignments), &context);
        }
        if context.depth > limits::CHAIN || !self.project.may_take(context.cost(&words)) {
            return self.unseen(context);
        }
        let Some(first) = words.first_mut() else { return };
        let program = std::mem::take(first);
        words[0] = program_name(&program).into_owned();
        let is_the_shells = matches!(program.as_str(), "cd" | "pushd" | "popd" | "source" | ".");
        if is_the_shells || is_builtin(&program) {
            return;
        }
        if self.script_file(&program, &words[1..], context) {
            return self.heed_flags(&words, context);
        }
        if Call::read(&words).is_some_and(|call| self.line_of_calls(&call, &words, context)) {
            return;
        }
        let rows = Tool::matching(&words[0], &words[1..]);
        if rows.is_empty() && program.starts_with('$') && words.len() > 1 {
            // A variable in front is most often a wrapper: `$(RUN) pytest`.
            return self.command(words.split_off(1), &context.deeper());
        }
        if rows.is_empty() {
            self.unseen(context);
            self.heed_flags(&words, context);
        }
        for (tool, args_start) in rows {
            let args = &words[args_start..];
            if (tool.wraps || tool.shells) && self.look_inside(tool, args, context) {
                continue;
            }
            if tool.opaque || tool.roles.is_empty() && (tool.wraps || tool.shells || tool.goals) {
                self.unseen(context);
                if tool.roles.is_empty() {
                    self.heed_flags(&words, context);
                }
            }
            let Some(run) = self.run(tool, &words, context) else { return self.unseen(context) };
            self.found.tools.push(ToolUse { args_start, program: program.clone(), ..run });
            self.command_after_flag(tool, args, context);
        }
    }

    /// Follows the command in `find -exec COMMAND {} +`.
    fn command_after_flag(&mut self, tool: &'static Tool, args: &[String], outer: &Context<'_>) {
        let Some(flag) = args.iter().position(|it| tool.command_flags.contains(&it.as_str()))
        else {
            return;
        };
        let words = &args[flag + 1..];
        let end = words.iter().position(|it| it == ";" || it == "+").unwrap_or(words.len());
        // Run once for each file, its status only filters the files.
        let counts = outer.counts && words.get(end).is_some_and(|it| it == "+");
        let mut context = Context { counts, takes_arguments: false, ..outer.deeper() };
        context.wrappers.push((tool, Vec::new()));
        self.command(words[..end].to_vec(), &context);
    }

    /// Follows what a wrapper or a shell is given to run, if it is given anything.
    fn look_inside(&mut self, tool: &'static Tool, args: &[String], outer: &Context<'_>) -> bool {
        // A number is the wrapper's own, as in `timeout 60`.
        let is_program = |(_, word): &(usize, &str)| {
            word.trim_end_matches(['s', 'm', 'h']).parse::<f32>().is_err()
        };
        let first = positionals(args, tool.valued).find(is_program).map(|(index, _)| index);
        let separator = args.iter().position(|arg| arg == "--").map(|index| index + 1);
        let (own, wrapped) = args.split_at(first.or(separator).unwrap_or(args.len()));
        let mut context = Context { is_strict: has_flag(own, tool.strict), ..outer.deeper() };
        context.wrappers.push((tool, own.to_vec()));

        let texts = match tool.shell_flags {
            [] if tool.shells => positionals(args, tool.valued).map(|(_, text)| text).collect(),
            flags => flag_values(own, flags),
        };
        if !texts.is_empty() {
            context.takes_arguments = false;
            self.side_by_side(&texts, has_flag(args, tool.lenient), &context);
            return true;
        }
        let wraps = tool.wraps && !wrapped.is_empty();
        if wraps {
            self.command(wrapped.to_vec(), &context);
        }
        wraps
    }

    /// Follows several scripts. If `one_decides` the status, that suits a check beside a server,
    /// but not two checks.
    fn side_by_side(&mut self, texts: &[&str], one_decides: bool, context: &Context<'_>) {
        let (start, mut checks) = (self.found.tools.len(), 0);
        for text in texts {
            let before = self.found.tools.len();
            self.script(&Script::new(*text, context.line), &[], context);
            let mut roles = self.found.tools[before..].iter().flat_map(ToolUse::roles);
            checks += usize::from(roles.any(Role::is_check));
        }
        if one_decides && checks > 1 {
            self.found.tools[start..].iter_mut().for_each(|run| run.counts = false);
        }
    }
}
