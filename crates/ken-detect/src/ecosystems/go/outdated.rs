//! Outdated modules. A new major version is another module, so Go never reports one.

use std::collections::BTreeSet;

use serde::Deserialize;
use serde::de::IgnoredAny;

use crate::command::Command;
use crate::package::Class;
use crate::query::{self, Asked, Gap, Output, Parsed, Query};
use crate::scope::Scope;
use crate::updates::{Edit, Jump, Move, Update};

pub(super) fn query(scope: Scope<'_>) -> Asked<'_, Update> {
    // The others are tools, which go by the path of a package.
    let required = query::outside_dependencies(scope).filter(|it| it.class == Class::Production);
    let names: BTreeSet<&str> = required.map(|it| it.name.as_str()).collect();
    if names.is_empty() {
        return Err(Gap::unsupported("it requires no module directly"));
    }
    let list =
        Command::new(scope.dir(), "go list -mod=readonly -m -u -json".split(' ')).args(names);
    Ok(Query::of_several([list, Command::new(scope.dir(), ["go", "env", "GOPROXY"])], parse))
}

#[derive(Deserialize)]
#[serde(rename_all = "PascalCase")]
struct Module {
    path: String,
    #[serde(default)]
    version: String,
    update: Option<Box<Module>>,
    replace: Option<IgnoredAny>,
}

fn parse([list, proxy]: [&Output; 2]) -> Parsed<Update> {
    if proxy.stdout.trim() == "off" {
        return Err(Gap::failed("GOPROXY is off, so Go asked no one").remedy("set GOPROXY"));
    }
    let modules: Vec<Module> = list.succeeded()?.json_stream()?;
    if modules.is_empty() {
        return Err(list.failure());
    }
    let updates = modules.into_iter().filter(|it| it.replace.is_none()).filter_map(|it| {
        let update = Update::new(&it.path, &it.version, None, &it.update?.version)?;
        // Go has no ranges, so whatever promises to be compatible counts as inside one.
        let wanted = (update.jump != Jump::Breaking).then(|| update.latest.clone());
        Some(Update { wanted, ..update })
    });
    Ok(updates.collect())
}

pub(super) fn edits(scope: Scope<'_>, to: Move<'_>) -> Vec<Edit> {
    let name = &to.update.name;
    let requiring = scope.packages().filter(|package| package.dependency(name).is_some());
    let get = |dir| Edit::new(Command::new(dir, ["go", "get"]), format!("{name}@{}", to.version));
    let mut edits: Vec<Edit> = requiring.map(|package| get(&package.dir)).collect();
    if scope.files().is_file(&scope.package.file("vendor/modules.txt")) {
        let kind = if scope.with_members { "work" } else { "mod" };
        edits.push(Edit {
            command: Command::new(scope.dir(), ["go", kind, "vendor"]),
            args: Vec::new(),
        });
    }
    edits
}
