//! sbt: the projects and libraries that `build.sbt` states plainly, and its plugins' tasks.

use std::collections::HashMap;

use super::{BuildTool, Goals, PluginGoals};
use crate::ecosystems::program::{self, inside};
use crate::files::Files;
use crate::package::{Class, Dependency, Manager, Package};
use crate::path;
use crate::role::Role;
use crate::scope::Scope;
use crate::tokens::Token::{Mark, Name, Text};
use crate::tokens::{Placed, Syntax};

pub(super) const TOOL: BuildTool = BuildTool {
    manager: "sbt",
    program: "sbt",
    manifests: &["build.sbt"],
    wrapper: ("sbt", "project/build.properties"),
    root,
    members,
    goals,
};

const SYNTAX: Syntax = Syntax { name_marks: "%", ..Syntax::SLASHES };

const PLUGINS: &[PluginGoals] = &[
    ("org.playframework:sbt-plugin", Role::Dev, "run"),
    ("com.typesafe.play:sbt-plugin", Role::Dev, "run"),
    ("org.scalameta:sbt-scalafmt", Role::Format, "scalafmtAll"),
    ("org.scalameta:sbt-scalafmt", Role::FormatCheck, "scalafmtCheckAll"),
    ("org.scalastyle:scalastyle-sbt-plugin", Role::Lint, "scalastyle"),
    ("pl.project13.scala:sbt-jmh", Role::Bench, "Jmh/run"),
];

/// `lazy val name = project.in(file("dir"))…`
struct Definition<'t, 'a> {
    name: &'a str,
    dir: String,
    body: &'t [Placed<'a>],
}

fn root(files: &Files, file: &str) -> Package {
    let dir = path::parent(file);
    let tokens = program::read(files, file, &SYNTAX);
    let mut own = Vec::new();
    for statement in statements(&tokens) {
        if definition(dir, statement).is_none_or(|it| it.dir == dir) {
            own.extend_from_slice(statement);
        }
    }
    let mut package = Package::new(file, setting(&own, "name"), Manager::of("sbt", file));
    package.version = setting(&own, "version").map(str::to_owned);
    package.dependencies = libraries(&own, &program::assignments(&tokens).collect(), file);
    // Plugins, and the libraries that a build keeps apart from its settings.
    let meta = path::join(dir, "project");
    for name in files.folder(&meta).files() {
        let is_plugins = name.ends_with(".sbt");
        if is_plugins || name == "Dependencies.scala" {
            let found = libraries_in(files, &path::join(&meta, name)).into_iter();
            let class = |it: &Dependency| if is_plugins { Class::Development } else { it.class };
            package.dependencies.extend(found.map(|it| Dependency { class: class(&it), ..it }));
        }
    }
    package
}

fn members(files: &Files, root: &Package) -> Vec<Package> {
    let file = &root.manifest;
    let tokens = SYNTAX.tokens(files.text(file).unwrap_or_default());
    let values = program::assignments(&tokens).collect();
    let definitions = statements(&tokens).into_iter().filter_map(|it| definition(&root.dir, it));
    let members =
        definitions.filter(|it| files.is_dir(&it.dir)).map(|Definition { name, dir, body }| {
            let mut dependencies = libraries(body, &values, file);
            dependencies.extend(libraries_in(files, &path::join(&dir, "build.sbt")));
            for call in program::calls(body, |it| it == "dependsOn") {
                let projects = call.args.split(|(it, _)| *it == Mark(','));
                let names = projects.filter_map(|it| it.first()?.0.name());
                dependencies.extend(
                    names.map(|it| Dependency::new(it, Class::Production, file, call.line)),
                );
            }
            Package {
                dir,
                dependencies,
                ..Package::new(file, Some(name), Manager::of("sbt", file))
            }
        });
    members.collect()
}

/// The file's tokens, cut before each outermost `val` and after the chain of calls that it starts.
fn statements<'t, 'a>(tokens: &'t [Placed<'a>]) -> Vec<&'t [Placed<'a>]> {
    let (mut statements, mut start, mut index) = (Vec::new(), 0, 0);
    while let Some(&(token, line)) = tokens.get(index) {
        let follows_end = tokens[..index].last().is_some_and(|&(before, its_line)| {
            its_line < line && !matches!(before, Mark('=' | '.'))
        });
        if token == Name("val") || follows_end && token.name().is_some() {
            statements.push(&tokens[start..index]);
            start = index;
        }
        index += 1 + inside(&tokens[index..]).len();
    }
    statements.push(&tokens[start..]);
    statements
}

fn definition<'t, 'a>(root: &str, statement: &'t [Placed<'a>]) -> Option<Definition<'t, 'a>> {
    let [(Name("val"), _), (Name(name), _), rest @ ..] = statement else { return None };
    let body = &rest[rest.iter().position(|(it, _)| *it == Mark('='))? + 1..];
    let first = body.iter().find_map(|(it, _)| it.name())?;
    if !matches!(first, "project" | "Project" | "crossProject" | "projectMatrix") {
        return None;
    }
    let head = body.split(|(it, _)| *it == Name("settings")).next()?;
    let written = program::calls(head, |it| it == "file").find_map(program::Call::first_text);
    let id = program::calls(head, |it| it == "Project")
        .find_map(|it| it.first_text().or(it.text_of("id")));
    Some(Definition {
        name: id.unwrap_or(name),
        dir: path::resolve(root, written.unwrap_or(name))?,
        body,
    })
}

/// The string in `key := "…"`.
fn setting<'a>(tokens: &[Placed<'a>], key: &str) -> Option<&'a str> {
    program::value_of(tokens, key).get(1)?.0.text()
}

fn libraries_in(files: &Files, file: &str) -> Vec<Dependency> {
    let tokens = program::read(files, file, &SYNTAX);
    libraries(&tokens, &program::assignments(&tokens).collect(), file)
}

/// Each `"group" %% "artifact" % version`, with the configuration that may follow.
fn libraries(tokens: &[Placed<'_>], values: &HashMap<&str, &str>, file: &str) -> Vec<Dependency> {
    let library = |start: usize| {
        let [
            (Text(group), line),
            (Name("%" | "%%" | "%%%"), _),
            (Text(artifact), _),
            (Name("%"), _),
            rest @ ..,
        ] = &tokens[start..]
        else {
            return None;
        };
        // Otherwise the artifact and version of a longer chain would pass for a library.
        if tokens[..start]
            .last()
            .is_some_and(|(it, _)| it.name().is_some_and(|it| it.starts_with('%')))
        {
            return None;
        }
        let dots = rest.iter().skip(1).step_by(2).take_while(|(it, _)| *it == Mark('.')).count();
        let (&(version, _), rest) = rest.get(2 * dots..)?.split_first()?;
        let configuration = match rest {
            [(Name("%"), _), (Name(it) | Text(it), _), ..] => it.to_ascii_lowercase(),
            _ => String::new(),
        };
        let class = match configuration.as_str() {
            "provided" => Class::Peer,
            "optional" => Class::Optional,
            it if it.contains("test") || it == "it" => Class::Development,
            _ => Class::Production,
        };
        let version = version.text().or_else(|| values.get(version.name()?).copied());
        Some(Dependency::new(format!("{group}:{artifact}"), class, file, *line).version(version))
    };
    (0..tokens.len()).filter_map(library).collect()
}

fn goals(scope: Scope<'_>, role: Role) -> Option<Goals> {
    let task = |line| Goals::new(line, scope.manifest("is an sbt build"));
    let plugin = |id: &str| scope.workspace.root.dependency(id);
    let mut goals = match role {
        Role::Install => task("update"),
        Role::Build => task("compile"),
        Role::Test => task("test"),
        Role::Typecheck => task("Test/compile"),
        // Each of these is enabled project by project.
        Role::Dev | Role::Bench if !scope.workspace.members.is_empty() => return None,
        Role::Lint if plugin("ch.epfl.scala:sbt-scalafix").is_some() => Goals {
            words: vec!["scalafixAll --check".to_owned()],
            evidence: vec![scope.config(&[".scalafix.conf"])?],
        },
        _ => Goals::of_plugins(PLUGINS, role, plugin)?,
    };
    if !scope.is_root() {
        goals.words.iter_mut().for_each(|it| *it = format!("{}/{it}", scope.package.name));
    }
    Some(goals)
}
