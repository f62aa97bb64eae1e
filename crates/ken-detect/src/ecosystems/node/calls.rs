//! The many ways in which a command line runs the scripts of `package.json`.

use super::scripts::FAMILY;
use super::{INFO, pipeline};
use crate::analysis::{Call, IfMissing, Place, flag_values, has_flag, positionals};

#[rustfmt::skip]
const VALUED: &[&str] = &[
    "--filter", "-F", "--workspace", "--prefix", "-C", "--dir", "--cwd", "--scope", "--ignore",
    "--include", "--exclude", "--from", "--jobs", "-j", "--concurrency", "--workspace-concurrency",
    "--reporter", "--loglevel", "--max-parallel", "--env-file", "--cache-dir", "--output-logs",
    "--log-order", "--ui", "--projects", "--configuration", "--base", "--head",
];

/// Subcommands that pnpm, yarn and bun take for their own rather than for a script's name.
#[rustfmt::skip]
const BUILT_IN: &[&str] = &[
    "add", "audit", "cache", "ci", "config", "create", "dedupe", "dlx", "i", "info", "init",
    "install", "link", "npm", "outdated", "pack", "pm", "prune", "publish", "remove", "set",
    "store", "up", "update", "upgrade", "version", "why", "x",
];

pub(super) fn read(words: &[String]) -> Option<Call> {
    let (program, args) = (words[0].as_str(), &words[1..]);
    let names =
        |skip| positionals(args, VALUED).skip(skip).map(|(_, name)| name.to_owned()).collect();
    let subcommand = positionals(args, VALUED).next().map(|(_, word)| word);
    match (program, subcommand) {
        ("npm", _) => npm(args),
        ("pnpm" | "yarn" | "bun", _) => by_name(program, args),
        ("node", _) => flag_values(args, &["--run"]).first().map(|name| scripts([*name])),
        ("nr", Some(name)) => Some(scripts([name])),
        ("run-s" | "run-p" | "npm-run-all" | "npm-run-all2", Some(_)) => {
            let patterns = positionals(args, VALUED).filter_map(|(_, it)| it.split(' ').next());
            // `run-s "lint -- --fix"`
            let given = positionals(args, VALUED).filter_map(|(_, it)| it.split_once(" -- "));
            let args = given.flat_map(|(_, it)| it.split(' ')).map(str::to_owned).collect();
            Some(Call { args, ..scripts(patterns) })
        }
        ("turbo", Some(word)) if !matches!(word, "watch" | "prune" | "gen" | "login") => {
            let call = in_members(names(usize::from(word == "run")), args, &["--filter", "-F"]);
            Some(Call { implied: pipeline::turbo, ..call })
        }
        ("lerna", Some("run")) => Some(in_members(names(1), args, &["--scope"])),
        ("nx", Some(word)) => nx(word, args),
        // `concurrently npm:lint npm:test`
        _ => program
            .split_once(':')
            .filter(|(it, _)| INFO.managers.contains(it))
            .map(|(_, it)| scripts([it])),
    }
}

fn scripts<'a>(names: impl IntoIterator<Item = &'a str>) -> Call {
    Call::new(FAMILY, names.into_iter().map(str::to_owned).collect())
}

fn after_separator(args: &[String]) -> Option<Vec<String>> {
    args.iter().position(|arg| arg == "--").map(|index| args[index + 1..].to_vec())
}

fn owned(values: Vec<&str>) -> Vec<String> {
    values.into_iter().flat_map(|it| it.split(',')).map(str::to_owned).collect()
}

fn in_members(names: Vec<String>, args: &[String], filter_flags: &[&str]) -> Call {
    let forwarded = after_separator(args);
    let mut filters = owned(flag_values(args, filter_flags));
    let excluded = owned(flag_values(args, &["--ignore", "--exclude"]));
    filters.extend(excluded.iter().map(|it| format!("!{it}")));
    Call {
        place: Place::Members(filters),
        only_changed: selects_changed(args),
        forwards: forwarded.is_some(),
        args: forwarded.unwrap_or_default(),
        ..Call::new(FAMILY, names)
    }
}

/// Whether the flags select members by what differs from a revision, as `--filter [main]` does.
fn selects_changed(args: &[String]) -> bool {
    has_flag(args, &["--affected", "--since"])
        || flag_values(args, &["--filter", "-F"])
            .iter()
            .any(|it| it.ends_with(']') || it.ends_with("]..."))
}

fn npm(args: &[String]) -> Option<Call> {
    let valued = [VALUED, &["-w"]].concat();
    let mut words = positionals(args, &valued).map(|(_, word)| word);
    let name = match words.next()? {
        "run" | "run-script" => words.next()?,
        "t" | "test" => "test",
        name @ ("start" | "stop") => name,
        _ => return None,
    };
    let mut call = in_members(vec![name.to_owned()], args, &["-w", "--workspace"]);
    if !has_flag(args, &["--workspaces", "-ws", "--workspace", "-w"]) {
        call.place = Place::Here;
    }
    if has_flag(args, &["--if-present"]) {
        call.if_missing = IfMissing::Skip;
    }
    call.args.splice(..0, words.map(str::to_owned));
    Some(Call {
        manager: Some("npm"),
        ..call.in_dir(flag_values(args, &["--prefix", "-C"]).first().copied())
    })
}

/// pnpm, yarn and bun run a script, or else a dependency's program, by its bare name.
fn by_name(manager: &str, args: &[String]) -> Option<Call> {
    let mut words = positionals(args, VALUED).peekable();
    let mut skip =
        |wanted: &[&str]| words.next_if(|(_, word)| wanted.contains(word)).map(|(_, it)| it);
    let mut members = skip(&["workspaces", "recursive"]).map(|_| Vec::new());
    skip(&["foreach"]);
    if skip(&["workspace"]).is_some() {
        members = Some(vec![words.next()?.1.to_owned()]);
    }
    let verb =
        words.next_if(|(_, word)| matches!(*word, "run" | "run-script" | "exec")).map(|(_, it)| it);
    let (index, name) = words.next()?;
    if verb.is_none()
        && (BUILT_IN.contains(&name) || manager == "bun" && matches!(name, "test" | "build"))
    {
        return None;
    }

    let own = &args[..index];
    let mut filters = owned(flag_values(own, &["--filter", "-F", "--include", "--from"]));
    filters.extend(flag_values(own, &["--exclude"]).iter().map(|it| format!("!{it}")));
    if !filters.is_empty() || has_flag(own, &["-r", "--recursive", "--parallel", "--workspaces"]) {
        members.get_or_insert_default().extend(filters);
    }
    let is_program = verb == Some("exec");
    let if_missing = if has_flag(own, &["--if-present"]) {
        IfMissing::Skip
    } else if is_program
        || members.is_none() && !name.contains(':') && (verb.is_none() || manager != "pnpm")
    {
        IfMissing::Run(args[index..].to_vec())
    } else {
        IfMissing::Fail
    };
    // pnpm takes `/^lint:/` for every script that matches.
    let pattern = name.strip_prefix('/').and_then(|it| it.strip_suffix('/')).map(|regex| {
        let start = regex.trim_start_matches('^').split(['.', '(', '[', '$', '\\']).next();
        format!("{}*", start.unwrap_or_default())
    });
    let call = Call {
        manager: INFO.managers.iter().copied().find(|it| *it == manager),
        names: vec![if is_program {
            String::new()
        } else {
            pattern.unwrap_or_else(|| name.to_owned())
        }],
        place: members.map_or(Place::Here, Place::Members),
        args: args[index + 1..].iter().skip_while(|arg| *arg == "--").cloned().collect(),
        forwards: true,
        if_missing,
        only_changed: selects_changed(own),
        ..scripts([])
    };
    Some(call.in_dir(flag_values(own, &["-C", "--dir", "--cwd", "--prefix"]).first().copied()))
}

fn nx(subcommand: &str, args: &[String]) -> Option<Call> {
    let second = positionals(args, VALUED).nth(1).map(|(_, word)| word);
    let (names, project) = match subcommand {
        "run-many" => {
            let flags = ["-t", "--target", "--targets"];
            let listed = args.iter().skip_while(|arg| !flags.contains(&arg.as_str())).skip(2);
            let further = listed.take_while(|arg| !arg.starts_with('-')).cloned();
            (owned(flag_values(args, &flags)).into_iter().chain(further).collect(), None)
        }
        "run" => second?
            .split_once(':')
            .map(|(project, target)| (vec![target.to_owned()], Some(project)))?,
        word if word.starts_with("affected") || word.starts_with("format") => return None,
        "watch" | "release" | "graph" | "reset" => return None,
        target => (vec![target.to_owned()], second),
    };
    let mut call = in_members(names, args, &["--projects", "-p"]);
    if let Place::Members(filters) = &mut call.place {
        filters.extend(project.map(str::to_owned));
    }
    // Nx hands on the flags that it doesn't know.
    call.args.extend(args.iter().filter(|it| matches!(it.as_str(), "--fix" | "--watch")).cloned());
    // Plugins and project.json add targets that no script declares.
    Some(Call { if_missing: IfMissing::Unseen, implied: pipeline::nx, ..call })
}
