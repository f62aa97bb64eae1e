//! Outdated crates, from a dry run of `cargo update`, and the commands that update them.

use std::collections::HashMap;

use semver::{Version, VersionReq};

use crate::command::Command;
use crate::package::Package;
use crate::query::{self, Asked, Gap, Output, Parsed, Query};
use crate::scope::Scope;
use crate::tree::Node;
use crate::updates::{Edit, Move, Reach, Update};

/// The ranges that the workspace's manifests give each direct dependency.
type Ranges<'a> = HashMap<&'a str, Vec<&'a str>>;

pub(super) fn query(scope: Scope<'_>) -> Asked<'_, Update> {
    let mut ranges = Ranges::new();
    for dependency in query::outside_dependencies(scope) {
        ranges
            .entry(&dependency.name)
            .or_default()
            .push(dependency.version.as_deref().unwrap_or("*"));
    }
    let command =
        Command::new(scope.dir(), "cargo update --dry-run --verbose --color never".split(' '));
    Ok(Query::new(command, move |output| parse(output, &ranges)))
}

/// A line such as `Updating log v0.4.20 -> v0.4.35 (available: v1.0.0)`.
struct Change<'a> {
    verb: &'a str,
    name: &'a str,
    version: &'a str,
    new: Option<&'a str>,
    available: Option<&'a str>,
}

impl<'a> Change<'a> {
    fn read(line: &'a str) -> Option<Self> {
        let after = |label| line.split_once(label)?.1.split([' ', ',', ')']).next();
        let mut words = line.split_whitespace();
        Some(Self {
            verb: words.next()?,
            name: words.next()?,
            version: words.next()?.strip_prefix('v')?,
            new: after(" -> v"),
            available: after("(available: v").or_else(|| after("(latest: v")),
        })
    }
}

fn parse(output: &Output, ranges: &Ranges<'_>) -> Parsed<Update> {
    let log = &output.succeeded()?.stderr;
    let is_fetch = |line: &str| {
        line.trim_start().starts_with("Updating")
            && (line.ends_with(" index") || line.contains("git repository"))
    };
    if !log.lines().any(is_fetch) {
        let gap = Gap::failed("Cargo asked no registry");
        return Err(gap.remedy("turn off its offline mode, or the vendored sources"));
    }
    let mut changes: HashMap<&str, Vec<Change<'_>>> = HashMap::new();
    for change in log.lines().filter_map(Change::read) {
        changes.entry(change.name).or_default().push(change);
    }
    let declared = changes.iter().filter_map(|(name, changes)| Some((changes, ranges.get(name)?)));
    let updates =
        declared.flat_map(|(changes, ranges)| ranges.iter().filter_map(|it| update(changes, it)));
    Ok(updates.collect())
}

/// The range tells the direct dependency from other versions of the same crate. Where several of
/// those change, Cargo lists each as removed and added.
fn update(changes: &[Change<'_>], range: &str) -> Option<Update> {
    let find = |verbs: &[&str]| {
        changes.iter().find(|it| verbs.contains(&it.verb) && allows(range, it.version))
    };
    let (old, added) = (find(&["Updating", "Unchanged", "Removing"]), find(&["Adding"]));
    let old = old.or(added)?;
    let wanted = old.new.or(added.map(|it| it.version));
    let latest = old.available.or(added.and_then(|it| it.available)).or(wanted)?;
    Update::new(old.name, old.version, wanted, latest)
}

fn allows(range: &str, version: &str) -> bool {
    VersionReq::parse(range)
        .is_ok_and(|range| Version::parse(version).is_ok_and(|it| range.matches(&it)))
}

pub(super) fn edits(scope: Scope<'_>, to: Move<'_>) -> Vec<Edit> {
    if to.reach == Reach::InRange {
        let update = Command::new(scope.dir(), ["cargo", "update"]);
        return vec![Edit::new(update, format!("{}@{}", to.update.name, to.update.current))];
    }
    let mut edits = Vec::new();
    for package in scope.packages() {
        let manifest = scope.files().toml(&package.manifest);
        let targets = manifest["target"].entries().map(|(name, table)| (Some(name), table));
        for (target, table) in std::iter::once((None, manifest)).chain(targets) {
            edits.extend(raises(package, table, to).into_iter().map(|edit| Edit {
                command: edit.command.args(target.map(|it| format!("--target={it}"))),
                ..edit
            }));
        }
    }
    edits
}

/// An inherited dependency has no version here, and no stable command edits the workspace's table.
fn raises(package: &Package, table: &Node, to: Move<'_>) -> Vec<Edit> {
    let name = to.update.name.as_str();
    let lists = [
        ("dependencies", None),
        ("dev-dependencies", Some("--dev")),
        ("build-dependencies", Some("--build")),
    ];
    let declared =
        lists.into_iter().flat_map(|(key, flag)| table[key].entries().map(move |it| (it, flag)));
    let edits = declared.filter_map(|((alias, node), flag)| {
        let range = node.text().or(node["version"].text())?;
        let is_published = !node["path"].exists() && !node["git"].exists();
        let is_it =
            node["package"].text().unwrap_or(alias) == name && allows(range, &to.update.current);
        let prefix = range.get(..1).filter(|it| matches!(*it, "=" | "~")).unwrap_or_default();
        let add = Command::new(&package.dir, ["cargo", "add"]).args(flag);
        let add = add.args((alias != name).then(|| format!("--rename={alias}")));
        let add = add.args(node["registry"].text().map(|it| format!("--registry={it}")));
        (is_it && is_published).then(|| Edit::new(add, format!("{name}@{prefix}{}", to.version)))
    });
    edits.collect()
}
