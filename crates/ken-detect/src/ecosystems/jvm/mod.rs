//! Java, Kotlin, Scala and Groovy, with Maven, Gradle or sbt.

mod gradle;
mod maven;
mod narrowing;
mod sbt;

use super::{Convention, Ecosystem, Info};
use crate::analysis::ToolUse;
use crate::ci;
use crate::clean::Artefact;
use crate::command::Command;
use crate::evidence::Evidence;
use crate::files::Files;
use crate::language::Language;
use crate::narrowing::{Selector, Target};
use crate::package::{Dependency, Package};
use crate::role::Role;
use crate::scope::Scope;

pub(super) struct Jvm;

static INFO: Info = Info {
    name: "jvm",
    managers: &["maven", "gradle", "sbt"],
    programs: &["mvn"],
    languages: &[
        Language::new("java", &["java"]),
        Language::new("kotlin", &["kt"]),
        Language::new("scala", &["scala"]),
        Language::new("groovy", &["groovy"]),
    ],
    manifests: &[
        "pom.xml",
        "build.gradle",
        "build.gradle.kts",
        "settings.gradle",
        "settings.gradle.kts",
        "build.sbt",
    ],
    absorbs_nested: true,
    artefacts: &[
        Artefact::output(&["target"]).written_by(&["maven", "sbt"]),
        Artefact::output(&["project/target", "project/project/target"]).written_by(&["sbt"]),
        Artefact::output(&["build", "buildSrc/build", ".gradle", ".kotlin"])
            .written_by(&["gradle"]),
    ],
    audited_files: &[
        "pom.xml",
        "gradle.lockfile",
        "buildscript-gradle.lockfile",
        "gradle/verification-metadata.xml",
    ],
    ..Info::USUAL
};

struct BuildTool {
    manager: &'static str,
    program: &'static str,
    manifests: &'static [&'static str],
    /// The script that a project commits to fetch the tool, and the file that names the version.
    wrapper: (&'static str, &'static str),
    /// The package of a manifest, without its members.
    root: fn(&Files, &str) -> Package,
    members: fn(&Files, &Package) -> Vec<Package>,
    /// The arguments that serve a role.
    goals: fn(Scope<'_>, Role) -> Option<Goals>,
}

static TOOLS: [BuildTool; 3] = [maven::TOOL, gradle::TOOL, sbt::TOOL];

struct Goals {
    words: Vec<String>,
    evidence: Vec<Evidence>,
}

/// A plugin, a role that it serves, and the goals by which it does.
type PluginGoals = (&'static str, Role, &'static str);

impl Goals {
    fn new(line: &str, evidence: Evidence) -> Self {
        Self { words: line.split(' ').map(str::to_owned).collect(), evidence: vec![evidence] }
    }

    /// The goals for `role` of all the plugins that `find` finds; for `dev`, of the first.
    fn of_plugins<'a>(
        plugins: &[PluginGoals],
        role: Role,
        find: impl Fn(&str) -> Option<&'a Dependency>,
    ) -> Option<Self> {
        let serving = plugins.iter().filter(|(_, it, _)| *it == role);
        let found = serving.filter_map(|(id, _, line)| Some(Self::new(line, find(id)?.evidence())));
        found.take(if role == Role::Dev { 1 } else { usize::MAX }).reduce(|mut all, next| {
            if !next.words.iter().all(|word| all.words.contains(word)) {
                all.words.extend(next.words);
                all.evidence.extend(next.evidence);
            }
            all
        })
    }
}

impl BuildTool {
    fn of(package: &Package) -> &'static Self {
        TOOLS.iter().find(|tool| tool.manager == package.manager.name).unwrap_or(&TOOLS[0])
    }

    /// The words that start it in `dir`, through the committed wrapper if that can work.
    fn launcher(&self, files: &Files, dir: &str) -> (Vec<String>, Option<Evidence>) {
        let (script, settings) = self.wrapper;
        let wrapper = files.find(dir, &[script]).filter(|_| files.find(dir, &[settings]).is_some());
        let words = match &wrapper {
            Some(file) if files.is_executable(file) => vec![format!("./{script}")],
            // A checkout from Windows loses the executable bit. sbt's script needs Bash.
            Some(_) if self.program != script => vec!["sh".to_owned(), format!("./{script}")],
            _ => return (vec![self.program.to_owned()], None),
        };
        (words, wrapper.map(|file| Evidence::of(file, "is the committed wrapper")))
    }
}

impl Ecosystem for Jvm {
    fn info(&self) -> &'static Info {
        &INFO
    }

    fn open(&self, files: &Files, dir: &str) -> Option<Package> {
        let present = TOOLS.iter().filter_map(|it| Some((it, files.find(dir, it.manifests)?)));
        let mut present: Vec<_> = present.collect();
        present.sort_by_key(|(tool, _)| files.find(dir, &[tool.wrapper.0]).is_none());
        let programs: Vec<_> = present.iter().map(|(tool, _)| tool.program).collect();
        let used = (programs.len() > 1).then(|| ci::most_used(files, &programs)).flatten();
        let is_used = |tool: &BuildTool| used.as_ref().is_none_or(|(it, _)| *it == tool.program);
        let (tool, manifest) = present.remove(present.iter().position(|(it, _)| is_used(it))?);

        let mut package = (tool.root)(files, &manifest);
        package.other_manifests.extend(present.into_iter().map(|(_, manifest)| manifest));
        if let Some((_, evidence)) = used {
            package.manager.evidence = evidence;
        }
        Some(package)
    }

    fn members(&self, files: &Files, root: &Package) -> Vec<Package> {
        (BuildTool::of(root).members)(files, root)
    }

    /// A member's commands run at the root too, where the tool can build what the member needs.
    fn conventions(&self, scope: Scope<'_>, role: Role) -> Vec<Convention> {
        let root = &scope.workspace.root;
        let tool = BuildTool::of(root);
        let Some(goals) = (tool.goals)(scope, role) else { return Vec::new() };
        let (launcher, wrapper) = tool.launcher(scope.files(), &root.dir);
        let command = Command::new(&root.dir, launcher).args(goals.words);
        vec![Convention { command, evidence: goals.evidence }.citing(wrapper)]
    }

    fn reaches(&self, _scope: Scope<'_>, tool: &ToolUse, package: &Package) -> bool {
        let names_it = |word: &String| {
            word.split([',', ':', '/']).any(|it| it == crate::path::name(&package.dir))
        };
        is_for_all(tool) || tool.args().iter().any(names_it)
    }

    fn select(&self, target: Target<'_>, run: &ToolUse) -> Option<Selector> {
        narrowing::select(target, run)
    }

    fn restrict(
        &self,
        scope: Scope<'_>,
        command: &Command,
        packages: &[&Package],
    ) -> Option<Vec<Command>> {
        narrowing::restrict(scope, command, packages).map(|it| vec![it])
    }
}

/// Whether there is anything to start. A parent has a plugin only to hand it down.
fn has_source(scope: Scope<'_>) -> bool {
    scope.files().is_dir(&scope.package.file("src/main"))
}

/// Whether a run of a build tool has its goal done in every project of the build.
fn is_for_all(run: &ToolUse) -> bool {
    let goal = run.tool.key.split_once(' ').map_or("", |(_, goal)| goal.trim_end_matches('*'));
    !run.has(&["-pl", "--projects"]) && run.args().iter().any(|arg| arg.starts_with(goal))
}

/// Where the project runs the tests of the whole build by the goal with this key.
fn tests_by(scope: Scope<'_>, key: &'static str) -> Option<Evidence> {
    let run = scope.seen(key).find(|run| run.serves(Role::Test) && is_for_all(run))?;
    Some(run.evidence.because(format!("runs the tests by `{key}`")))
}

#[cfg(test)]
mod tests;
