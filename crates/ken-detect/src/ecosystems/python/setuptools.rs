//! `setup.cfg`, and what `setup.py` states in plain literals.

use super::ini::Ini;
use super::requirement::List;
use crate::files::Files;
use crate::package::Package;
use crate::tokens::{Syntax, Token, bracketed};

pub(super) fn read_cfg(files: &Files, package: &mut Package) {
    let file = package.file("setup.cfg");
    let ini = Ini::parse(files.text(&file));
    let extras = ini.section("options.extras_require").into_iter().flat_map(|it| &it.keys);
    let extras = extras.map(|(name, lines)| (List::Extra(name), lines.as_slice()));
    for (list, lines) in
        [(List::Main, ini.value("options", "install_requires"))].into_iter().chain(extras)
    {
        package
            .dependencies
            .extend(lines.iter().filter_map(|&(text, line)| list.requirement(text, &file, line)));
    }
    let plain =
        |key| ini.value("metadata", key).first().map(|&(it, _)| it).filter(|it| !it.contains(':'));
    describe(package, plain("name"), plain("version"));
}

pub(super) fn read_py(files: &Files, package: &mut Package) {
    let file = package.file("setup.py");
    let tokens = Syntax::HASH.tokens(files.text(&file).unwrap_or_default());
    // The tokens after `key =`. A name there is followed to where it is assigned.
    let assigned = |key: &str| {
        let after = |key: &str| {
            let mut starts = tokens.windows(3).enumerate().filter(|(_, it)| {
                it[0].0 == Token::Name(key)
                    && it[1].0 == Token::Mark('=')
                    && it[2].0 != Token::Name(key)
            });
            starts.next_back().map_or(&[][..], |(index, _)| &tokens[index + 2..])
        };
        match after(key) {
            [(Token::Name(variable), _), ..] => after(variable),
            literal => literal,
        }
    };
    for (key, list) in [("install_requires", List::Main), ("tests_require", List::Tox)] {
        let lines = bracketed(assigned(key))
            .filter_map(|(_, text, line)| list.requirement(text, &file, line));
        package.dependencies.extend(lines);
    }
    let mut extra = "";
    for (depth, text, line) in bracketed(assigned("extras_require")) {
        if depth == 1 {
            extra = text;
        } else {
            package.dependencies.extend(List::Extra(extra).requirement(text, &file, line));
        }
    }
    let text = |key| assigned(key).first()?.0.text();
    describe(package, text("name"), text("version"));
}

fn describe(package: &mut Package, name: Option<&str>, version: Option<&str>) {
    if let Some(name) = name.filter(|_| package.name == crate::path::name(&package.dir)) {
        name.clone_into(&mut package.name);
    }
    package.version = package.version.take().or(version.map(str::to_owned));
}
