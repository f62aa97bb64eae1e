//! The libraries that vcpkg and Conan install.

use crate::command::Command;
use crate::ecosystems::{Convention, program};
use crate::evidence::Evidence;
use crate::files::Files;
use crate::package::{Class, Dependency, Package};
use crate::path;
use crate::scope::Scope;
use crate::tokens::{Syntax, Token, bracketed};

const MANIFESTS: [&str; 3] = ["vcpkg.json", "conanfile.txt", "conanfile.py"];

/// A library by its lower-case name. Build files don't say which ones only the tests need, so the
/// well-known ones go by name.
pub(super) fn library(name: &str, class: Class, file: &str, line: u32) -> Dependency {
    let name = name.to_lowercase();
    let is_tool = matches!(
        name.as_str(),
        "gtest"
            | "gtest_main"
            | "gmock"
            | "googletest"
            | "catch2"
            | "doctest"
            | "cmocka"
            | "cppunit"
            | "criterion"
            | "check"
            | "benchmark"
            | "doxygen"
            | "pkgconfig"
            | "git"
    );
    Dependency::new(name, if is_tool { Class::Development } else { class }, file, line)
}

pub(super) fn read(files: &Files, package: &mut Package) {
    let [vcpkg_json, conan_text, conan_recipe] = MANIFESTS.map(|name| package.file(name));
    package.dependencies.extend(vcpkg(files, &vcpkg_json));
    package.dependencies.extend(conan_list(files, &conan_text));
    package.dependencies.extend(conan_class(files, &conan_recipe));
    let present = [vcpkg_json, conan_text, conan_recipe].into_iter().filter(|it| files.is_file(it));
    package.other_manifests.extend(present);
}

pub(super) fn install(scope: Scope<'_>) -> Option<Convention> {
    // A recipe that requires nothing only packages the project.
    let mut declared = scope.package.dependencies.iter().map(|it| &it.file);
    let file = declared.find(|it| MANIFESTS.contains(&path::name(it)))?;
    let words: &[&str] = match path::name(file) {
        "vcpkg.json" => &["vcpkg", "install"],
        _ => &["conan", "install", ".", "--build=missing"],
    };
    let command = Command::new(scope.dir(), words.iter().copied());
    Some(Convention::new(command, Evidence::of(file, "lists the libraries to install")))
}

fn vcpkg(files: &Files, file: &str) -> Vec<Dependency> {
    let manifest = files.json(file);
    let features = manifest["features"].entries().map(|(_, it)| (it, Class::Optional));
    let lists = [(manifest, Class::Production)].into_iter().chain(features);
    let found = lists.flat_map(|(list, class)| {
        list["dependencies"].items().iter().filter_map(move |it| {
            let class = if it["host"].is_true() { Class::Development } else { class };
            let name = it["name"].text().or(it.text())?;
            Some(library(name, class, file, it.line).version(it["version>="].text()))
        })
    });
    found.collect()
}

/// `name/version@user/channel`, under one of Conan's words for a kind of requirement.
fn conan_reference(kind: &str, text: &str, file: &str, line: u32) -> Option<Dependency> {
    let class = match kind {
        "requires" => Class::Production,
        "tool_requires" | "build_requires" | "test_requires" => Class::Development,
        _ => return None,
    };
    let (name, rest) =
        text.trim().split_once('/').filter(|(name, _)| !name.contains(['#', '{']))?;
    let version = rest.split(['@', '#']).next().filter(|it| !it.contains('{'));
    Some(library(name, class, file, line).version(version))
}

fn conan_list(files: &Files, file: &str) -> Vec<Dependency> {
    let mut section = "";
    let lines = files.text(file).unwrap_or_default().lines().zip(1..);
    let found = lines.filter_map(|(text, line)| {
        if let Some(header) = text.trim().strip_prefix('[') {
            section = header.split(']').next()?;
        }
        conan_reference(section, text, file, line)
    });
    found.collect()
}

/// `requires = "a/1", "b/2"` and `self.requires("a/1")`.
fn conan_class(files: &Files, file: &str) -> Vec<Dependency> {
    let tokens = program::read(files, file, &Syntax::HASH);
    let statements =
        tokens.chunk_by(|_, next| !next.0.name().is_some_and(|it| it.ends_with("requires")));
    let mut found = Vec::new();
    for statement in statements {
        let [(Token::Name(kind), _), rest @ ..] = statement else { continue };
        let value = if let [(Token::Mark('='), _), value @ ..] = rest { value } else { rest };
        let bare =
            value.iter().take_while(|(it, _)| matches!(it, Token::Text(_) | Token::Mark(',')));
        let bare = bare.filter_map(|&(it, line)| Some((1, it.text()?, line)));
        let texts = bracketed(value).chain(bare);
        found.extend(texts.filter_map(|(_, text, line)| conan_reference(kind, text, file, line)));
    }
    found
}
