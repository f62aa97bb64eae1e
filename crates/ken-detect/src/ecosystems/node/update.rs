//! The commands that update a dependency in every package that declares it.

use crate::command::Command;
use crate::package::Package;
use crate::path;
use crate::scope::Scope;
use crate::updates::{Edit, Move, Reach};

pub(super) fn edits(scope: Scope<'_>, to: Move<'_>) -> Vec<Edit> {
    let manager = scope.package.manager.name;
    let update = Command::new(scope.dir(), [manager, "update"]);
    match (manager, to.reach) {
        ("npm", Reach::InRange) => vec![Edit::new(update, &to.update.name)],
        ("pnpm" | "bun", reach) => {
            let update = update.args(scope.with_members.then_some("--recursive"));
            vec![Edit::new(
                update.args((reach == Reach::Latest).then_some("--latest")),
                &to.update.name,
            )]
        }
        _ => scope.packages().filter_map(|package| in_package(scope, package, to)).collect(),
    }
}

/// npm and yarn classic raise a range only by adding the dependency again, package by package.
fn in_package(scope: Scope<'_>, package: &Package, to: Move<'_>) -> Option<Edit> {
    let name = &to.update.name;
    let manifest = scope.files().json(&package.manifest);
    let lists = [
        ("dependencies", None),
        ("devDependencies", Some("-D")),
        ("optionalDependencies", Some("-O")),
    ];
    let (range, list) =
        lists.into_iter().find_map(|(key, flag)| Some((manifest[key][name].text()?, flag)))?;
    // Adding it again would replace an alias, a path or an address with the registry's package.
    if range.contains([':', '/']) {
        return None;
    }
    let is_root = package.dir == scope.dir();
    let prefix = match range.chars().next() {
        Some('~') => "~",
        _ if semver::Version::parse(range).is_ok() => "",
        _ => "^",
    };
    if package.manager.name == "npm" {
        let member = (!is_root)
            .then(|| format!("--workspace={}", path::relative(scope.dir(), &package.dir)));
        let style = if prefix.is_empty() {
            "--save-exact".into()
        } else {
            format!("--save-prefix={prefix}")
        };
        let install =
            Command::new(scope.dir(), ["npm", "install"]).args(member).args(list).args([style]);
        return Some(Edit::new(install, format!("{name}@{}", to.version)));
    }
    if to.reach == Reach::InRange && is_root {
        return Some(Edit::new(Command::new(scope.dir(), ["yarn", "upgrade"]), name));
    }
    // `yarn upgrade` leaves a member's dependencies as they are. Each has a range of its own.
    let allows = |version| semver::VersionReq::parse(range).is_ok_and(|it| it.matches(&version));
    if to.reach == Reach::InRange
        && (prefix.is_empty() || !semver::Version::parse(to.version).is_ok_and(allows))
    {
        return None;
    }
    let add = Command::new(&package.dir, ["yarn", "add"])
        .args((is_root && scope.with_members).then_some("-W"));
    Some(Edit::new(add.args(list), format!("{name}@{prefix}{}", to.version)))
}
