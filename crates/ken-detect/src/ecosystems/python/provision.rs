//! Where a check's tool comes from, when the project uses one that no manifest may list.

use super::ini::Ini;
use super::launch;
use super::requirement::{List, normalise};
use crate::analysis::ToolUse;
use crate::ci::{self, Witness};
use crate::command::Command;
use crate::evidence::Evidence;
use crate::package::Dependency;
use crate::path;
use crate::scope::Scope;

/// A tool that the project's commands can rely on.
pub(super) struct Provision<'a> {
    source: Source<'a>,
    /// Why it counts as the project's.
    pub evidence: Evidence,
}

enum Source<'a> {
    Declared(&'a Dependency),
    /// No manifest lists it, and these requirements bring it.
    Added(Vec<String>),
}

impl<'a> Provision<'a> {
    /// The provision of the tool whose row has this key.
    pub(super) fn of(scope: Scope<'a>, key: &'static str) -> Option<Self> {
        let name = package_of(key);
        if let Some(dependency) = provider(scope, name) {
            let evidence = dependency.evidence();
            return Some(Self { source: Source::Declared(dependency), evidence });
        }
        // Only these managers can add a package without changing the project's files.
        match scope.package.manager.name {
            "pip" => by_hook(scope, key).or_else(|| by_use(scope, key)),
            // It downloads the tool as it runs, so it must be the very one that is declared.
            "uv" => by_hook(scope, key).filter(|it| it.requirements()[0].contains("==")),
            _ => None,
        }
    }

    /// A tool that the install adds by its name.
    pub(super) fn added(name: &str, evidence: Evidence) -> Self {
        Self { source: Source::Added(vec![name.to_owned()]), evidence }
    }

    pub(super) fn dependency(&self) -> Option<&'a Dependency> {
        if let Source::Declared(dependency) = self.source { Some(dependency) } else { None }
    }

    /// What must be installed besides the project's own dependencies.
    pub(super) fn requirements(&self) -> &[String] {
        if let Source::Added(requirements) = &self.source { requirements } else { &[] }
    }

    /// Runs `words` where the tool is.
    pub(super) fn run<S: Into<String>>(
        &self,
        scope: Scope<'_>,
        words: impl IntoIterator<Item = S>,
    ) -> Command {
        match (&self.source, scope.package.manager.name) {
            (Source::Added(requirements), "uv") => {
                let added = requirements.iter().flat_map(|it| ["--with", it]);
                Command::new(scope.dir(), ["uv", "run"]).args(added).args(words)
            }
            _ => run(scope, self.dependency(), words),
        }
    }
}

/// Runs `words` in the scope's environment. `provider` is the dependency that brings the tool.
pub(super) fn run<S: Into<String>>(
    scope: Scope<'_>,
    provider: Option<&Dependency>,
    words: impl IntoIterator<Item = S>,
) -> Command {
    // A member cannot name a group of its workspace's root.
    let provider = provider.filter(|it| path::parent(&it.file) == scope.dir());
    launch::run(scope.files(), scope.package, provider, words.into_iter().map(Into::into).collect())
}

/// The name of the package that has a tool's program.
pub(super) fn package_of(key: &str) -> &str {
    key.trim_start_matches("python -m ").split(' ').next().unwrap_or(key)
}

/// The dependency that brings a tool: itself, from the list most readily installed, or a plugin of it.
pub(super) fn provider<'a>(scope: Scope<'a>, name: &str) -> Option<&'a Dependency> {
    let is_plugin = |it: &Dependency| {
        matches!(name, "pytest" | "flake8" | "pylint")
            && it.name.strip_prefix(name).is_some_and(|rest| rest.starts_with('-'))
    };
    let all =
        scope.packages().chain([&scope.workspace.root]).flat_map(|package| &package.dependencies);
    let effort = |it: &Dependency| match List::of(it) {
        List::Build => None,
        List::Tox if scope.package.manager.name != "pip" => None,
        List::File(file) if file.ends_with(".in") => None,
        List::Main | List::Group("dev") | List::Environment("default") => Some(0),
        List::Tox => Some(2),
        _ => Some(1),
    };
    let candidates = all.filter(|it| it.name == name || is_plugin(it));
    candidates
        .filter_map(|it| Some((effort(it)?, it)))
        .min_by_key(|(effort, it)| (*effort, it.name != name))
        .map(|(_, it)| it)
}

/// A published pre-commit hook declares its tool, and pins it.
fn by_hook<'a>(scope: Scope<'a>, key: &'static str) -> Option<Provision<'a>> {
    let name = package_of(key);
    let mut hooks = ci::hooks(scope.files()).filter(|hook| hook.line == key);
    let (revision, hook) = hooks.find_map(|hook| Some((hook.revision(scope.files())?, hook)))?;
    let version = revision.trim_start_matches('v');
    let is_release =
        version.contains('.') && version.split('.').all(|it| it.parse::<u32>().is_ok());
    // pip resolves it with the project's own pins, which the linters' narrow ranges often cross.
    let may_pin = scope.package.manager.name == "uv" || matches!(name, "ruff" | "black");
    let own = if is_release && may_pin { format!("{name}=={version}") } else { name.to_owned() };
    let plugins = hook.dependencies().filter(|it| is_plugin_for(name, it)).map(str::to_owned);
    let source = Source::Added([own].into_iter().chain(plugins).collect());
    Some(Provision { source, evidence: hook.evidence(format!("has a hook for {name}")) })
}

/// A pip project often names its tools only where CI installs them, or where a task runs them.
fn by_use<'a>(scope: Scope<'a>, key: &'static str) -> Option<Provision<'a>> {
    let name = package_of(key);
    let names_it = |arg: &String| {
        normalise(arg.split(['=', '<', '>', '~', '[']).next().unwrap_or(arg)) == name
    };
    let mut installs = scope.seen("pip install").filter(|it| it.witness.is_some());
    let install = installs.find(|it| it.args().iter().any(names_it));
    let (evidence, beside) = match install {
        Some(run) => (run.evidence.because(format!("installs {name}")), run.args().to_vec()),
        None => {
            let run = scope.seen(key).find(|it| it.witness != Some(Witness::Docs))?;
            (run.evidence.because(format!("runs {name}")), tox_dependencies(scope, run))
        }
    };
    let plugins = beside.into_iter().filter(|it| is_plugin_for(name, it));
    let source = Source::Added([name.to_owned()].into_iter().chain(plugins).collect());
    Some(Provision { source, evidence })
}

/// What tox installs into the environment that has this run, if it is one of tox's.
fn tox_dependencies(scope: Scope<'_>, run: &ToolUse) -> Vec<String> {
    let file = Some(&run.evidence.file).filter(|it| path::name(it) == "tox.ini");
    let ini = Ini::parse(file.and_then(|it| scope.files().text(it)));
    let section = ini.sections.iter().rfind(|it| Some(it.line) <= run.evidence.line);
    section.iter().flat_map(|it| it.value("deps")).map(|&(text, _)| text.to_owned()).collect()
}

/// Whether a requirement extends the tool. The others beside it are mostly the project's own.
fn is_plugin_for(tool: &str, requirement: &str) -> bool {
    let start = match tool {
        "flake8" => "flake8-",
        "mypy" => "types-",
        _ => return false,
    };
    requirement.starts_with(start) && !requirement.contains([' ', '@', '$'])
}
