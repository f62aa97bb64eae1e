//! `go.mod` and `go.work`, which share one syntax.

use std::collections::HashMap;

use crate::evidence::Evidence;
use crate::files::Files;
use crate::package::{Class, Dependency, Manager, Package};
use crate::path;

/// One statement, taken out of its `verb ( … )` block if it is in one.
struct Directive<'a> {
    verb: &'a str,
    args: Vec<&'a str>,
    is_indirect: bool,
    line: u32,
}

pub(super) fn module(files: &Files, dir: &str) -> Package {
    let file = files.find(dir, &["go.mod", "go.work"]).unwrap_or_else(|| path::join(dir, "go.mod"));
    let directives = parse(files, &file);
    let with = |verb| directives.iter().filter(move |it| it.verb == verb && !it.args.is_empty());
    let lock_file = Some(path::join(dir, "go.sum")).filter(|file| files.is_committed(file));
    let name = with("module").next().map(|it| it.args[0]);
    let mut package = Package::new(&file, name, Manager::of("go", &file).locked_by(lock_file));

    let replacements = with("replace").filter_map(|it| {
        let target = it.args.last().filter(|target| target.starts_with('.'))?;
        Some((it.args[0], path::resolve(dir, target)?))
    });
    let replacements: HashMap<&str, String> = replacements.collect();
    for required in with("require").filter(|it| !it.is_indirect) {
        let dependency = Dependency::new(required.args[0], Class::Production, &file, required.line);
        let dir = replacements.get(required.args[0]).cloned();
        package
            .dependencies
            .push(Dependency { dir, ..dependency.version(required.args.get(1).copied()) });
    }
    let tools =
        with("tool").map(|it| Dependency::new(it.args[0], Class::Development, &file, it.line));
    package.dependencies.extend(tools);
    package
}

/// The modules that a `go.work` in `dir` uses, which may include `dir` itself.
pub(super) fn used_folders(files: &Files, dir: &str) -> Vec<String> {
    let file = path::join(dir, "go.work");
    let used = parse(files, &file).into_iter().filter(|it| it.verb == "use").filter_map(|it| {
        let folder = path::resolve(dir, it.args.first()?);
        if folder.is_none() {
            files.warn(Evidence::at(&file, it.line, "a member points outside the project"));
        }
        folder
    });
    used.filter(|folder| files.is_file(&path::join(folder, "go.mod"))).collect()
}

fn parse<'a>(files: &'a Files, file: &str) -> Vec<Directive<'a>> {
    let verbs = [
        "module",
        "go",
        "toolchain",
        "godebug",
        "require",
        "replace",
        "exclude",
        "retract",
        "tool",
        "ignore",
        "use",
    ];
    let mut directives = Vec::new();
    let mut block: Option<(&str, u32)> = None;
    for (text, line) in files.text(file).unwrap_or_default().lines().zip(1..) {
        let (code, comment) = text.split_once("//").unwrap_or((text, ""));
        let (verb, rest) = match block {
            Some((verb, _)) => (verb, code.trim()),
            None => code
                .trim()
                .split_at(code.trim().find([' ', '\t', '(']).unwrap_or(code.trim().len())),
        };
        match rest.trim() {
            _ if verb.is_empty() => {}
            _ if !verbs.contains(&verb) => {
                files.warn(Evidence::at(file, line, "invalid Go module file: unknown directive"));
                return directives;
            }
            "(" => block = Some((verb, line)),
            ")" => block = None,
            "" | "()" => {}
            rest => {
                let is_indirect = comment.split(';').next().map(str::trim) == Some("indirect");
                directives.push(Directive { verb, args: words(rest), is_indirect, line });
            }
        }
    }
    if let Some((_, line)) = block {
        files.warn(Evidence::at(file, line, "invalid Go module file: the block is never closed"));
    }
    directives
}

fn words(text: &str) -> Vec<&str> {
    // Every second piece lies between quotes.
    let pieces = text.split(['"', '`']).enumerate();
    pieces
        .flat_map(
            |(index, it)| if index % 2 == 1 { vec![it] } else { it.split_whitespace().collect() },
        )
        .collect()
}
