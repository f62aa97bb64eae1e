//! Version catalogs, such as `gradle/libs.versions.toml`.

use std::collections::HashMap;

use crate::files::Files;
use crate::path;
use crate::tree::Node;

/// A library or plugin by its name in the report, with its version.
pub(super) type Entry = (String, Option<String>);

/// Every catalog's entries, by the accessor that scripts use: `libs.plugins.boot`.
#[derive(Default)]
pub(super) struct Catalogs {
    entries: HashMap<String, Entry>,
    bundles: HashMap<String, Vec<String>>,
}

impl Catalogs {
    pub(super) fn read(files: &Files, root: &str) -> Self {
        let dir = path::join(root, "gradle");
        let mut catalogs = Self::default();
        for file in files.folder(&dir).files() {
            if let Some(name) = file.strip_suffix(".versions.toml") {
                catalogs.add(name, files.toml(&path::join(&dir, file)));
            }
        }
        catalogs
    }

    /// What an accessor stands for: one entry, or a bundle's.
    pub(super) fn get(&self, accessor: &str) -> impl Iterator<Item = &Entry> + use<'_> {
        let bundled = self.bundles.get(accessor).into_iter().flatten();
        self.entries.get(accessor).into_iter().chain(bundled.filter_map(|it| self.entries.get(it)))
    }

    fn add(&mut self, name: &str, catalog: &Node) {
        let accessor =
            |kind: &str, alias: &str| format!("{name}.{kind}{}", alias.replace(['-', '_'], "."));
        let versions: HashMap<_, _> = catalog["versions"].entries().collect();
        let version = |entry: &Node| {
            let referred = entry.at("version.ref").text().and_then(|it| versions.get(it).copied());
            let version = referred.unwrap_or(&entry["version"]);
            let rich =
                || ["strictly", "require", "prefer"].iter().find_map(|it| version[it].text());
            version.text().or_else(rich).map(str::to_owned)
        };
        for (alias, it) in catalog["libraries"].entries() {
            let apart = || Some(format!("{}:{}", it["group"].text()?, it["name"].text()?));
            let module = it["module"].text().map(str::to_owned).or_else(apart);
            let entry =
                module.map(|module| (module, version(it))).or_else(|| coordinates(it.text()?));
            self.entries.extend(entry.map(|entry| (accessor("", alias), entry)));
        }
        for (alias, it) in catalog["plugins"].entries() {
            let short = || coordinates(&format!("plugin:{}", it.text()?));
            let entry =
                it["id"].text().map(|id| (format!("plugin:{id}"), version(it))).or_else(short);
            self.entries.extend(entry.map(|entry| (accessor("plugins.", alias), entry)));
        }
        for (alias, it) in catalog["bundles"].entries() {
            let libraries = it.texts().map(|alias| accessor("", alias));
            self.bundles.insert(accessor("bundles.", alias), libraries.collect());
        }
    }
}

/// Takes `group:artifact:version` apart. The version may be missing.
pub(super) fn coordinates(text: &str) -> Option<Entry> {
    let mut parts = text.split('@').next()?.split(':');
    let (group, artifact) = (parts.next()?, parts.next()?);
    let is_plain = |it: &str| !it.is_empty() && !it.contains(['$', ' ', '/']);
    let version = parts.next().filter(|it| !it.contains('$')).map(str::to_owned);
    (is_plain(group) && is_plain(artifact)).then(|| (format!("{group}:{artifact}"), version))
}
