//! tox's environments and nox's sessions, which each build an environment of their own.

use super::ini::Ini;
use super::launch;
use super::scripts::without_placeholders;
use crate::analysis::{Call, IfMissing, flag_values};
use crate::command::{Command, Separator, quote};
use crate::evidence::Evidence;
use crate::files::Files;
use crate::glob;
use crate::package::Package;
use crate::tasks::{Origin, Task};
use crate::tokens::{Syntax, Token, bracketed};
use crate::tree::Node;

fn task(
    files: &Files,
    package: &Package,
    source: &'static str,
    name: &str,
    evidence: Evidence,
) -> Task {
    let flag = if source == "tox" { "-e" } else { "-s" };
    let words = [source, flag, name].map(str::to_owned).to_vec();
    let command = match package.dependency(source) {
        Some(dependency) => launch::run(files, package, Some(dependency), words),
        None => Command::new(&package.dir, words),
    };
    Task::new(Origin::Manifest, source, name, command.separated(Separator::Always), evidence)
}

pub(super) fn tox(files: &Files, package: &Package) -> Vec<Task> {
    let declare = |name: &str, file: &str, line| {
        task(
            files,
            package,
            "tox",
            name,
            Evidence::at(file, line, format!("declares the environment `{name}`")),
        )
    };
    let mut tasks = Vec::new();
    let file = package.file("tox.ini");
    for section in Ini::parse(files.text(&file)).sections {
        // `py` is the base environment with whichever Python is at hand.
        let pattern = if section.name == "testenv" {
            Some("py")
        } else {
            section.name.strip_prefix("testenv:")
        };
        for name in pattern.and_then(glob::alternatives).into_iter().flatten() {
            let description = section.value("description").first().map(|&(text, _)| text);
            let mut task = declare(name.trim(), &file, section.line).described(description);
            for &(text, line) in section.value("commands") {
                // A leading `factor:` makes a line conditional.
                let text = text
                    .split_once(": ")
                    .filter(|(factor, _)| !factor.contains(' '))
                    .map_or(text, |(_, it)| it);
                task = task.running(without_placeholders(text.trim_end_matches('\\')), line);
            }
            task.opaque = task.scripts.is_empty();
            tasks.push(task);
        }
    }

    let own = files.find(&package.dir, &["tox.toml"]);
    let file = own.clone().unwrap_or_else(|| package.file("pyproject.toml"));
    let config = if own.is_some() { files.toml(&file) } else { files.toml(&file).at("tool.tox") };
    let base = config["env_run_base"].present().map(|it| ("py", it));
    for (name, environment) in base.into_iter().chain(config["env"].entries()) {
        let task =
            declare(name, &file, environment.line).described(environment["description"].text());
        let line = |words: &Node| {
            words
                .texts()
                .map(|it| quote(&without_placeholders(it)).into_owned())
                .collect::<Vec<_>>()
                .join(" ")
        };
        tasks.push(
            environment["commands"]
                .items()
                .iter()
                .fold(task, |task, it| task.running(line(it), it.line)),
        );
    }
    tasks
}

/// Finds the functions under `@nox.session`, and the `session.run("…")` calls in them.
pub(super) fn nox(files: &Files, package: &Package) -> Vec<Task> {
    let file = package.file("noxfile.py");
    let tokens = Syntax::HASH.tokens(files.text(&file).unwrap_or_default());
    let mut tasks: Vec<Task> = Vec::new();
    let (mut is_decorated, mut in_session, mut given_name) = (false, false, None);
    for (index, &(token, line)) in tokens.iter().enumerate() {
        let next = |offset: usize| tokens.get(index + offset).map(|&(token, _)| token);
        match (token, next(1), next(2)) {
            (Token::Mark('@'), ..) => {
                is_decorated |= [next(1), next(3)].contains(&Some(Token::Name("session")));
            }
            (Token::Name("name"), Some(Token::Mark('=')), Some(Token::Text(name)))
                if is_decorated =>
            {
                given_name = Some(name);
            }
            (Token::Name("def"), Some(Token::Name(function)), _) => {
                in_session = std::mem::take(&mut is_decorated);
                let name = given_name.take().unwrap_or(function);
                if in_session && !name.starts_with('-') {
                    let evidence =
                        Evidence::at(&file, line, format!("declares the session `{name}`"));
                    let mut body = tokens[index..]
                        .iter()
                        .take(32)
                        .skip_while(|(it, _)| *it != Token::Mark(')'));
                    let docstring =
                        body.find(|(it, _)| *it == Token::Mark(':')).and_then(|_| body.next());
                    let description = docstring.and_then(|(it, _)| it.text());
                    tasks.push(Task {
                        opaque: true,
                        ..task(files, package, "nox", name, evidence).described(description)
                    });
                }
            }
            (Token::Name("run"), Some(Token::Mark('(')), _) if in_session => {
                let call = &tokens[index + 1..tokens.len().min(index + 64)];
                let words: Vec<_> = bracketed(call)
                    .filter(|(depth, ..)| *depth == 1)
                    .map(|(_, it, _)| quote(it))
                    .collect();
                let session = tasks.pop().map(|task| task.running(words.join(" "), line));
                tasks.extend(session);
            }
            _ => {}
        }
    }
    tasks
}

pub(super) fn call(words: &[String]) -> Option<Call> {
    let (family, flags): (_, &[&str]) = match words[0].as_str() {
        "tox" => ("tox", &["-e"]),
        "nox" => ("nox", &["-s", "-e", "--session"]),
        _ => return None,
    };
    let names = flag_values(words, flags).into_iter().flat_map(|it| it.split(','));
    let names =
        names.map(|it| if it.starts_with("py") || it.contains('$') { "py" } else { it }.to_owned());
    Some(Call { if_missing: IfMissing::Unseen, ..Call::new(family, names.collect()) })
}
