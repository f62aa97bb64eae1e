//! An Xcode project, with the Swift packages and the pods that it uses.

use crate::command::Command;
use crate::ecosystems::Convention;
use crate::ecosystems::program::{self, repository_name};
use crate::evidence::Evidence;
use crate::files::Files;
use crate::package::{Class, Dependency, Manager, Package};
use crate::path;
use crate::role::Role;
use crate::scope::Scope;
use crate::tokens::{Syntax, Token};

const SYNTAX: Syntax = Syntax { quotes: &["\""], name_marks: ".", ..Syntax::SLASHES };

pub(super) fn package(files: &Files, dir: &str) -> Option<Package> {
    let name = files.folder(dir).folders().find_map(|it| it.strip_suffix(".xcodeproj"))?;
    let file = files.find(&path::join(dir, &format!("{name}.xcodeproj")), &["project.pbxproj"])?;
    // Projects in C, and those that a cross-platform tool generates around one, are not Swift's.
    let text = files.text(&file).filter(|it| it.contains("SWIFT_VERSION"))?;
    let manager = Manager::new("swiftpm", Evidence::of(&file, "is an Xcode project"));
    let mut package = Package { dir: dir.to_owned(), ..Package::new(&file, Some(name), manager) };
    package.dependencies = remote_packages(text, &file);
    package.dependencies.extend(pods(files, &package.file("Podfile")));
    Some(package)
}

fn remote_packages(text: &str, file: &str) -> Vec<Dependency> {
    // The rest of the file is long, and lists only files and settings.
    let Some(start) = text.find("isa = XCRemoteSwiftPackageReference") else { return Vec::new() };
    let lines_before = text[..start].matches('\n').count() as u32;
    let tokens = SYNTAX.tokens(&text[start..]);
    let objects = tokens.split(|(it, _)| *it == Token::Name("isa")).filter_map(|object| {
        let &(url, line) = program::value_of(object, "repositoryURL").first()?;
        let versions = ["minimumVersion", "version"].map(|key| program::value_of(object, key));
        let version = versions.iter().find_map(|it| it.first()?.0.name());
        let name = repository_name(url.text()?);
        Some(Dependency::new(name, Class::Production, file, lines_before + line).version(version))
    });
    objects.collect()
}

fn pods(files: &Files, file: &str) -> Vec<Dependency> {
    let tokens = Syntax::HASH.tokens(files.text(file).unwrap_or_default());
    let pods = tokens.chunk_by(|a, b| a.1 == b.1).filter_map(|line| {
        let [(Token::Name("pod"), number), (Token::Text(name), _), rest @ ..] = line else {
            return None;
        };
        let name = name.split('/').next()?.to_lowercase();
        let version = rest.get(1).and_then(|(it, _)| it.text());
        Some(Dependency::new(name, Class::Production, file, *number).version(version))
    });
    pods.collect()
}

pub(super) fn convention(scope: Scope<'_>, role: Role) -> Option<Convention> {
    let files = scope.files();
    if role == Role::Install
        && let Some(podfile) = files.find(scope.dir(), &["Podfile"])
    {
        let command = Command::new(scope.dir(), ["pod", "install"]);
        return Some(Convention::new(command, Evidence::of(podfile, "lists the pods")));
    }
    let is_for_ios =
        || files.text(&scope.package.manifest).is_some_and(|it| it.contains("SDKROOT = iphoneos"));
    let words: &[&str] = match role {
        Role::Install => &["-resolvePackageDependencies"],
        // A device build needs a signing identity.
        Role::Build if is_for_ios() => &["-destination", "generic/platform=iOS Simulator", "build"],
        Role::Build => &["build"],
        Role::Test => return test(scope, is_for_ios()),
        _ => return None,
    };
    let command = xcodebuild(scope).args(words.iter().copied());
    Some(Convention::new(command, scope.manifest("is an Xcode project")))
}

/// Tests for iOS need a simulator by name, which only the project's own runs can tell.
fn test(scope: Scope<'_>, is_for_ios: bool) -> Option<Convention> {
    let text = scope.files().text(&scope.package.manifest)?;
    text.find("com.apple.product-type.bundle.unit-test")?;
    let mut destinations =
        scope.seen("xcodebuild test").flat_map(|it| it.values(&["-destination"]));
    let destination = destinations.find(|it| !it.contains('$'));
    if is_for_ios && destination.is_none() {
        return None;
    }
    let command =
        xcodebuild(scope).args(destination.into_iter().flat_map(|it| ["-destination", it]));
    Some(Convention::new(command.args(["test"]), scope.manifest("has a target of unit tests")))
}

/// Xcode gives a project a scheme of its own name, and CocoaPods a workspace.
fn xcodebuild(scope: Scope<'_>) -> Command {
    let (files, name) = (scope.files(), &scope.package.name);
    let workspace = format!("{name}.xcworkspace");
    let has_workspace = files.is_dir(&scope.package.file(&workspace))
        || files.is_file(&scope.package.file("Podfile"));
    let (flag, container) = if has_workspace {
        ("-workspace", workspace)
    } else {
        ("-project", format!("{name}.xcodeproj"))
    };
    let schemes =
        files.folder(&scope.package.file(&format!("{name}.xcodeproj/xcshareddata/xcschemes")));
    let shared = schemes.files().filter_map(|it| it.strip_suffix(".xcscheme"));
    let scheme = shared.min_by_key(|it| (it != name, it.len())).unwrap_or(name);
    Command::new(
        scope.dir(),
        ["xcodebuild", flag, &path::as_argument(&container), "-scheme", scheme],
    )
}
