//! `pom.xml`, with what it inherits from parents in the project.

use std::collections::{HashMap, HashSet};

use crate::ecosystems::variables::Variables;
use crate::evidence::Evidence;
use crate::files::Files;
use crate::package::{Class, Dependency, Manager, Package};
use crate::tree::Node;
use crate::{limits, path};

const DEFAULT_PLUGIN_GROUP: &str = "org.apache.maven.plugins";

/// A project element or one of its profiles.
struct Section<'a> {
    file: &'a str,
    node: &'a Node,
    /// The id of a profile that is off unless asked for.
    inactive_profile: Option<&'a str>,
}

/// A project as Maven sees it once its parents and properties are applied.
struct Model<'a> {
    properties: Variables<'a>,
    /// Versions by `group:artifact`, and by `group` for parents and imports from outside.
    versions: HashMap<String, String>,
}

pub(super) fn package(files: &Files, file: &str) -> Package {
    with_id(files, file).0
}

/// The modules below `root`, to any depth.
pub(super) fn modules(files: &Files, root: &Package) -> Vec<Package> {
    let mut seen = HashSet::from([root.manifest.clone()]);
    let mut queue = module_files(files, &root.manifest);
    let (mut members, mut dirs) = (Vec::new(), HashMap::new());
    while let Some(file) = queue.pop() {
        if seen.insert(file.clone()) {
            queue.extend(module_files(files, &file));
            let (member, id) = with_id(files, &file);
            dirs.insert(id, member.dir.clone());
            members.push(member);
        }
    }
    for dependency in members.iter_mut().flat_map(|it| &mut it.dependencies) {
        dependency.dir = dirs.get(&dependency.name).cloned();
    }
    members
}

fn module_files(files: &Files, file: &str) -> Vec<String> {
    let active = sections(files, file).filter(|it| it.inactive_profile.is_none());
    let modules = active.flat_map(|it| {
        it.node["modules"].all("module").chain(it.node["subprojects"].all("subproject"))
    });
    let found = modules.filter_map(|module| {
        let written = module.text().filter(|it| !it.contains('$'))?;
        let pom = pom_at(files, file, written);
        if pom.is_none() {
            let reason = format!("the module `{written}` is not in the project");
            files.warn(Evidence::at(file, module.line, reason));
        }
        pom
    });
    found.collect()
}

/// The POM that `file` means by a path, which may name its folder.
fn pom_at(files: &Files, file: &str, written: &str) -> Option<String> {
    let target = path::resolve(path::parent(file), written)?;
    if files.is_file(&target) { Some(target) } else { files.find(&target, &["pom.xml"]) }
}

/// `file` and its parents in the project, the outermost first.
fn lineage(files: &Files, file: &str) -> Vec<String> {
    let parent = |file: &String| {
        let parent = files.xml(file).at("project.parent").present()?;
        let written = parent["relativePath"].present().map_or(Some(".."), Node::text)?;
        let found = pom_at(files, file, written).filter(|it| it != file)?;
        let name = parent["artifactId"].text();
        (name.is_none() || name == files.xml(&found).at("project.artifactId").text())
            .then_some(found)
    };
    let mut lineage: Vec<_> =
        std::iter::successors(Some(file.to_owned()), parent).take(limits::CHAIN).collect();
    lineage.reverse();
    lineage
}

fn sections<'a>(files: &'a Files, file: &'a str) -> impl Iterator<Item = Section<'a>> {
    let project = &files.xml(file)["project"];
    let profiles = project["profiles"].all("profile").map(move |node| {
        let activation = &node["activation"];
        let is_negated = |key| activation.at(key).text().is_some_and(|it| it.starts_with('!'));
        // A range with no upper end holds for a current JDK.
        let is_active = activation["activeByDefault"].is_true()
            || activation["jdk"].text().is_some_and(|it| it.ends_with(",)"))
            || is_negated("property.name")
            || is_negated("property.value");
        let id = node["id"].text().unwrap_or("default");
        Section { file, node, inactive_profile: (!is_active).then_some(id) }
    });
    [Section { file, node: project, inactive_profile: None }].into_iter().chain(profiles)
}

/// The package, and its `group:artifact`.
fn with_id(files: &Files, file: &str) -> (Package, String) {
    let lineage = lineage(files, file);
    let sections: Vec<_> = lineage.iter().flat_map(|file| sections(files, file)).collect();
    let project = &files.xml(file)["project"];
    let outside_parent = files.xml(&lineage[0]).at("project.parent");
    let model = Model::new(project, outside_parent, &sections);

    let own = |key: &str| model.properties.expand(model.properties.get(key)?);
    let name = own("project.artifactId");
    let mut package = Package::new(file, name.as_deref(), Manager::of("maven", file));
    package.version = own("project.version");
    let parent = model.dependency(outside_parent, &lineage[0], Class::Development, "");
    package.dependencies.extend(parent);
    for section in sections.chunk_by(|a, b| a.file == b.file).rev().flatten() {
        package.dependencies.extend(model.declared_in(section));
    }
    let id = format!("{}:{}", own("project.groupId").unwrap_or_default(), package.name);
    (package, id)
}

impl<'a> Model<'a> {
    fn new(project: &'a Node, outside_parent: &Node, sections: &[Section<'a>]) -> Self {
        let active = || sections.iter().filter(|it| it.inactive_profile.is_none());
        let mut properties = Variables::default();
        let declared = active().flat_map(|it| it.node["properties"].entries());
        properties.extend(declared.filter_map(|(name, value)| Some((name, value.text()?))));
        for name in ["project.groupId", "project.artifactId", "project.version"] {
            let key = name.trim_start_matches("project.");
            let value = project[key].text().or(project["parent"][key].text());
            properties.extend(value.map(|value| (name, value)));
        }
        properties
            .extend(project.at("parent.version").text().map(|it| ("project.parent.version", it)));

        let mut model = Self { properties, versions: HashMap::new() };
        model.manage(outside_parent, "", true);
        for Section { node, .. } in active() {
            for it in node.at("dependencyManagement.dependencies").all("dependency") {
                model.manage(it, "", it["scope"].text() == Some("import"));
            }
            for it in node.at("build.pluginManagement.plugins").all("plugin") {
                model.manage(it, DEFAULT_PLUGIN_GROUP, false);
            }
        }
        model
    }

    /// Notes the version of an artifact. A bill of materials gives its own to its whole group.
    fn manage(&mut self, node: &Node, default_group: &str, is_bill: bool) {
        let group = self.text(&node["groupId"]).filter(|_| is_bill);
        let key = group.or_else(|| self.id(node, default_group));
        self.versions.extend(key.zip(self.text(&node["version"])));
    }

    fn text(&self, node: &Node) -> Option<String> {
        self.properties.expand(node.text()?)
    }

    fn id(&self, node: &Node, default_group: &str) -> Option<String> {
        let group = self.properties.expand(node["groupId"].text().unwrap_or(default_group))?;
        Some(format!("{group}:{}", self.text(&node["artifactId"])?))
    }

    fn dependency(
        &self,
        node: &Node,
        file: &str,
        class: Class,
        default_group: &str,
    ) -> Option<Dependency> {
        let id = self.id(node, default_group)?;
        let managed =
            || self.versions.get(&id).or_else(|| self.versions.get(id.split(':').next()?));
        let version = match node["version"].present() {
            Some(version) => self.text(version),
            None => managed().cloned(),
        };
        Some(Dependency::new(id, class, file, node.line).version(version.as_deref()))
    }

    fn declared_in(&self, section: &Section<'_>) -> impl Iterator<Item = Dependency> {
        let Section { file, node, inactive_profile } = *section;
        let libraries = node["dependencies"].all("dependency").filter_map(move |it| {
            let class = match it["scope"].text() {
                Some("test") => Class::Development,
                _ if inactive_profile.is_some() || it["optional"].is_true() => Class::Optional,
                Some("provided" | "system") => Class::Peer,
                _ => Class::Production,
            };
            self.dependency(it, file, class, "")
        });
        let plugins = node.at("build.plugins").all("plugin");
        let plugins = plugins.filter_map(move |it| {
            self.dependency(it, file, Class::Development, DEFAULT_PLUGIN_GROUP)
        });
        let group = move || inactive_profile.map(str::to_owned);
        libraries.chain(plugins).map(move |it| Dependency { group: group(), ..it })
    }
}
