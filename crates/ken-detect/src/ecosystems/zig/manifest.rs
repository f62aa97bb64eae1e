//! `build.zig.zon`, and the steps that `build.zig` declares.

use crate::ecosystems::program::{self, inside, value_of};
use crate::evidence::Evidence;
use crate::files::Files;
use crate::package::{Class, Dependency, Manager, Package};
use crate::path;
use crate::tokens::Token::{Mark, Name, Text};
use crate::tokens::{Placed, Syntax};

pub(super) const SCRIPT: &str = "build.zig";

/// A line of a multi-line string starts with `\\`, and is free text as a comment is.
const SYNTAX: Syntax =
    Syntax { line_comments: &["//", r"\\"], quotes: &["\"", "'"], ..Syntax::HASH };

pub(super) struct Step<'a> {
    pub name: &'a str,
    pub description: &'a str,
    pub evidence: Evidence,
}

pub(super) fn steps<'a>(files: &'a Files, package: &Package) -> Vec<Step<'a>> {
    let tokens = program::read(files, &package.manifest, &SYNTAX);
    let steps = program::calls(&tokens, |it| it == "step").filter_map(|call| {
        let name = call.first_text().filter(|it| !it.starts_with('-'))?;
        let description = call.args.get(2).and_then(|(it, _)| it.text()).unwrap_or_default();
        let evidence =
            Evidence::at(&package.manifest, call.line, format!("declares the step `{name}`"));
        Some(Step { name, description, evidence })
    });
    steps.collect()
}

pub(super) fn package(files: &Files, dir: &str) -> Package {
    let (script, file) = (path::join(dir, SCRIPT), path::join(dir, "build.zig.zon"));
    let tokens = program::read(files, &file, &SYNTAX);
    let top = fields(&tokens);
    let field = |name: &str| top.iter().find(|it| it.0 == name).map_or(&[][..], |it| it.2);
    let word = |name| field(name).iter().find_map(|(it, _)| it.text().or(it.name()));
    let mut package = Package::new(&script, word("name"), Manager::of("zig", &script));
    package.version = word("version").map(str::to_owned);
    for (name, line, value) in fields(field("dependencies")) {
        let text = |key| value_of(value, key).first()?.0.text();
        let is_lazy = matches!(value_of(value, "lazy"), [(Name("true"), _), ..]);
        let class = if is_lazy { Class::Optional } else { Class::Production };
        // A hash is `name-version-digest`, with 0.0.0 for a package that has no version.
        let version = text("hash")
            .and_then(|it| it.split('-').nth(1))
            .filter(|it| *it != "0.0.0" && it.contains('.'));
        let dir = text("path").and_then(|it| path::resolve(dir, it));
        package
            .dependencies
            .push(Dependency { dir, ..Dependency::new(name, class, &file, line).version(version) });
    }
    package.other_manifests.extend(files.is_file(&file).then_some(file));
    package
}

/// The name, line and value of each field of the `.{ … }` that `tokens` start with.
fn fields<'t, 'a>(tokens: &'t [Placed<'a>]) -> Vec<(&'a str, u32, &'t [Placed<'a>])> {
    let mut rest = inside(tokens.get(1..).unwrap_or_default());
    let mut fields = Vec::new();
    while let Some((first, after)) = rest.split_first() {
        rest = after;
        if let ((Name(name) | Text(name), line), [(Mark('='), _), value @ ..]) = (*first, after) {
            let length = match value {
                [(Mark('.'), _), (Mark('{'), _), ..] => 3 + inside(&value[1..]).len(),
                [(Mark('.'), _), ..] => 2,
                _ => 1,
            };
            let length = length.min(value.len());
            fields.push((name, line, &value[..length]));
            rest = &value[length..];
        }
    }
    fields
}
