//! The install command, with the groups, extras and files that the checks need.

use std::collections::HashSet;

use super::packaging::{is_installable, poetry_can_install_itself};
use super::requirement::{self, List, is_for_tests};
use super::{conventions, launch, provision};
use crate::analysis::ToolUse;
use crate::ci::Witness;
use crate::command::{Command, Lookup, Step};
use crate::ecosystems::Convention;
use crate::files::Files;
use crate::package::Package;
use crate::scope::Scope;
use crate::{limits, path};

pub(super) fn convention(scope: Scope<'_>) -> Option<Convention> {
    let scope = Scope::whole(scope.project, scope.workspace);
    let (files, root) = (scope.files(), scope.package);
    let manager = &root.manager;
    let lists = needed_lists(scope);
    let extras = || {
        lists.iter().filter_map(|it| if let List::Extra(name) = it { Some(*name) } else { None })
    };
    let groups = || {
        lists.iter().filter_map(|it| if let List::Group(name) = it { Some(*name) } else { None })
    };
    let each = |flag: &str, names: &mut dyn Iterator<Item = &str>| -> Vec<String> {
        names.flat_map(|name| [flag.to_owned(), name.to_owned()]).collect()
    };
    let start = |subcommand: &str| {
        Command::new(&root.dir, [manager.name].into_iter().chain(subcommand.split(' ')))
    };
    let command = match manager.name {
        "uv" => {
            let command = start("sync").args(scope.with_members.then_some("--all-packages"));
            let command = command.args(
                always_given(scope, "uv sync", "--locked").filter(|_| manager.lock_file.is_some()),
            );
            let command = command.args(each(
                "--group",
                &mut groups().filter(|it| !is_default_group(files, root, it)),
            ));
            match always_given(scope, "uv sync", "--all-extras") {
                Some(flag) => command.args([flag]),
                None => command.args(each("--extra", &mut extras())),
            }
        }
        "poetry" => {
            let declared = files.toml(&root.manifest).at("tool.poetry.group");
            let command = start("install").args(each(
                "--with",
                &mut groups().filter(|it| declared[it]["optional"].is_true()),
            ));
            let command =
                command.args((!poetry_can_install_itself(files, root)).then_some("--no-root"));
            match always_given(scope, "poetry install", "--all-extras") {
                Some(flag) => command.args([flag]),
                None => command.args(each("--extras", &mut extras())),
            }
        }
        "pdm" => start("install").args(each("-G", &mut extras())),
        "pipenv" => start("install --dev"),
        "hatch" => start("env create"),
        "pixi" => start("install"),
        "conda" => start("env update --file")
            .args([path::name(&manager.evidence.file)])
            .args(launch::conda_target(files, root)),
        _ => pip(scope, &lists, &extras().collect::<Vec<_>>(), each("--group", &mut groups()))?,
    };
    Some(Convention::new(command, manager.evidence.clone()))
}

/// A flag that CI gives this install every time, and with no exception beside it.
fn always_given(scope: Scope<'_>, key: &'static str, flag: &'static str) -> Option<&'static str> {
    let mut runs = scope.seen(key).filter(|it| it.witness == Some(Witness::Ci)).peekable();
    runs.peek()?;
    runs.all(|it| it.has(&[flag]) && !it.has(&["--no-extra"])).then_some(flag)
}

pub(super) fn is_default_group(files: &Files, package: &Package, group: &str) -> bool {
    let pyproject = files.toml(&package.file("pyproject.toml"));
    let defaults = pyproject.at("tool.uv.default-groups");
    let mut reached: Vec<&str> =
        if defaults.exists() { defaults.texts().collect() } else { vec!["dev"] };
    let mut seen: HashSet<&str> = HashSet::new();
    while let Some(name) = reached.pop() {
        if name == group || name == "all" {
            return true;
        }
        if seen.insert(name) {
            let entries = pyproject["dependency-groups"][name].items().iter();
            reached.extend(entries.filter_map(|it| it["include-group"].text()));
        }
    }
    false
}

/// The lists that hold the project's check tools, and those whose name says that tests need them.
fn needed_lists<'a>(scope: Scope<'a>) -> Vec<List<'a>> {
    let is_plainly_for_tests = |list: &List<'_>| match list {
        List::Extra(name) | List::Group(name) => {
            is_for_tests(name) && !name.contains(['-', '_']) && *name != "ci"
        }
        List::File(file) => {
            let stem = path::name(file).replace("requirements", "").replace(".txt", "");
            let stem = stem.trim_matches(['-', '_', '.']);
            is_for_tests(stem) && !stem.contains(['-', '_', '.'])
        }
        _ => false,
    };
    let by_name = scope.package.dependencies.iter().map(List::of).filter(is_plainly_for_tests);
    let by_tool = conventions::tools()
        .filter_map(|key| {
            provision::provider(scope.only(scope.package), provision::package_of(key))
        })
        .map(List::of);
    let mut lists: Vec<List<'a>> = Vec::new();
    for list in by_name.chain(by_tool) {
        if !lists.contains(&list) {
            lists.push(list);
        }
    }
    let beside = extras_beside(scope, &lists);
    lists.extend(beside);
    lists
}

/// The further extras that CI installs together with one of `needed`, since the tests cover them.
fn extras_beside<'a>(scope: Scope<'a>, needed: &[List<'a>]) -> Vec<List<'a>> {
    let extras = |run: &'a ToolUse| -> Vec<List<'a>> {
        let in_brackets =
            run.args().iter().filter_map(|it| it.strip_prefix(".[")?.strip_suffix(']'));
        let lists = run.values(&["--extra", "--extras", "-E"]).into_iter().chain(in_brackets);
        lists.flat_map(|it| it.split([',', ' '])).map(List::Extra).collect()
    };
    let keys = ["pip install", "uv pip install", "uv sync", "poetry install"];
    let runs = keys.into_iter().flat_map(|key| scope.seen(key));
    let runs = runs.filter(|run| run.witness == Some(Witness::Ci) && run.dir == scope.dir());
    let is_for_the_tests = |list: &List<'_>| {
        needed.contains(list) && matches!(list, List::Extra(it) if is_for_tests(it))
    };
    // Jobs differ, and the least that one of them installs is what the tests cannot do without.
    let least = runs.map(extras).filter(|it| it.iter().any(is_for_the_tests)).min_by_key(Vec::len);
    let exists =
        |list: &List<'_>| scope.package.dependencies.iter().any(|it| List::of(it) == *list);
    least
        .into_iter()
        .flatten()
        .take(limits::CHAIN)
        .filter(|it| !needed.contains(it) && exists(it))
        .collect()
}

fn pip(
    scope: Scope<'_>,
    lists: &[List<'_>],
    extras: &[&str],
    groups: Vec<String>,
) -> Option<Command> {
    let (files, root) = (scope.files(), scope.package);
    let is_main = |file: &&String| {
        matches!(
            path::name(file),
            "requirements.txt" | "base.txt" | "common.txt" | "main.txt" | "default.txt"
        )
    };
    let all = requirement::files_in(files, &root.dir);
    let needed =
        lists.iter().filter_map(|it| if let List::File(file) = it { Some(*file) } else { None });
    let main =
        all.iter().find(is_main).or(all.first().filter(|_| all.len() == 1)).map(String::as_str);
    let mut chosen: Vec<&str> = main
        .into_iter()
        .chain(needed.filter(|it| Some(*it) != main && !it.ends_with(".in")))
        .collect();
    let included: Vec<String> =
        chosen.iter().flat_map(|file| requirement::includes(files, file)).collect();
    chosen.retain(|file| !included.iter().any(|it| it == file));

    let mut args: Vec<String> = Vec::new();
    for file in &chosen {
        args.extend(["-r".to_owned(), path::as_argument(&path::relative(&root.dir, file))]);
    }
    let installs_itself = |file: &&str| {
        files.text(file).is_some_and(|it| it.lines().any(|it| it.starts_with("-e .")))
    };
    if is_installable(files, root) && !chosen.iter().any(installs_itself) {
        let target =
            if extras.is_empty() { ".".to_owned() } else { format!(".[{}]", extras.join(",")) };
        args.extend(["-e".to_owned(), target]);
    } else if chosen.is_empty() {
        // An application lists its dependencies without being a package that pip could build.
        let listed = root
            .dependencies
            .iter()
            .filter(|it| List::of(it) == List::Main || lists.contains(&List::of(it)));
        args.extend(listed.map(|it| it.name.clone()));
    }
    let for_tox = root
        .dependencies
        .iter()
        .filter(|it| List::of(it) == List::Tox && lists.contains(&List::Tox));
    args.extend(for_tox.map(|it| it.name.clone()).chain(conventions::undeclared_tools(scope)));

    let in_environment = |words: Vec<String>| Step::new(words).found(Lookup::InEnvironment);
    let pip_install =
        |args: Vec<String>| in_environment([vec!["pip".into(), "install".into()], args].concat());
    let create = Step::new(["python3", "-m", "venv", ".venv"]).found(Lookup::CreatesEnvironment);
    // `--group` is newer than the pip that most Pythons bring.
    let upgrade = (!groups.is_empty()).then(|| pip_install(vec!["--upgrade".into(), "pip".into()]));
    args.extend(groups);
    let command = Command::of(&root.dir, pip_install(Some(args).filter(|it| !it.is_empty())?));
    Some(
        command
            .after([create].into_iter().chain(upgrade))
            .within(launch::virtual_environment(root)),
    )
}

/// Says why a task's install would not leave the environment that the other roles rely on.
pub(super) fn vet(scope: Scope<'_>, tools: &[&ToolUse]) -> Result<(), String> {
    let manager = scope.workspace.root.manager.name;
    let partial = ["--no-dev", "--only", "--without", "--prod", "--production", "--only-group"];
    for tool in tools.iter().filter(|it| it.serves(crate::role::Role::Install)) {
        if manager == "pip" || tool.words[0] != manager {
            return Err(format!(
                "does not install into the project's own environment (`{}`)",
                tool.line()
            ));
        }
        if tool.has(&partial) || manager == "pipenv" && !tool.has(&["--dev", "-d"]) {
            return Err(format!("leaves out what development needs (`{}`)", tool.line()));
        }
    }
    Ok(())
}
