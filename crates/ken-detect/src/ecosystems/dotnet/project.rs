//! MSBuild project files, with what the `Directory.*.props` above them add.

use std::collections::HashMap;

use crate::ecosystems::variables::Variables;
use crate::files::Files;
use crate::package::{Class, Dependency, Manager, Package};
use crate::path;
use crate::tree::Node;

pub(super) fn is_project(file: &str) -> bool {
    matches!(path::extension(file), Some("csproj" | "fsproj" | "vbproj"))
}

pub(super) fn files_in(files: &Files, dir: &str) -> impl Iterator<Item = String> {
    files.folder(dir).files().filter(|it| is_project(it)).map(move |name| path::join(dir, name))
}

pub(super) fn stem(file: &str) -> &str {
    path::name(file).rsplit_once('.').map_or(file, |(stem, _)| stem)
}

/// A property that the project file itself sets.
pub(super) fn property<'a>(files: &'a Files, file: &str, name: &str) -> Option<&'a Node> {
    files.xml(file)["Project"].all("PropertyGroup").find_map(|group| group[name].present())
}

pub(super) fn package(files: &Files, file: &str) -> Package {
    let dir = path::parent(file);
    let sources = sources(files, file);
    let roots = || sources.iter().map(|file| (file.as_str(), &files.xml(file)["Project"]));
    let mut properties = Variables::default();
    let declared = roots().flat_map(|(_, it)| it.all("PropertyGroup")).flat_map(Node::entries);
    properties.extend(declared.filter_map(|(name, value)| Some((name, value.text()?))));

    let lock_file = files.find(dir, &["packages.lock.json"]).filter(|it| files.is_committed(it));
    let manager = Manager::of("dotnet", file).locked_by(lock_file);
    let mut package = Package::new(file, Some(stem(file)), manager);
    package.version =
        properties.expand("$(Version)").or_else(|| properties.expand("$(VersionPrefix)"));
    package.dependencies.extend(sdks(&files.xml(file)["Project"], file));

    let items = roots().flat_map(|(source, root)| {
        // What a shared file adds on a condition is for some projects only.
        let applies = move |it: &&Node| source == file || !it["@Condition"].exists();
        let items = root.all("ItemGroup").filter(applies).flat_map(Node::entries);
        items.filter(move |(_, it)| applies(it)).map(move |(kind, item)| (source, kind, item))
    });
    let mut central = HashMap::new();
    for (_, root) in roots() {
        let versions = root.all("ItemGroup").flat_map(|it| it.all("PackageVersion"));
        central.extend(versions.filter_map(|it| Some((id(it)?, metadata(it, "Version")?))));
    }
    for (source, kind, item) in items {
        let dependency = match kind {
            "ProjectReference" => reference(item, source),
            "PackageReference" | "GlobalPackageReference" | "FrameworkReference" => {
                id(item).map(|id| {
                    let own =
                        metadata(item, "VersionOverride").or_else(|| metadata(item, "Version"));
                    let version =
                        own.or(central.get(&id).copied()).and_then(|it| properties.expand(it));
                    let is_private = kind == "GlobalPackageReference"
                        || metadata(item, "PrivateAssets")
                            .is_some_and(|it| it.eq_ignore_ascii_case("all"));
                    let class = if is_private { Class::Development } else { Class::Production };
                    Dependency::new(id, class, source, item.line).version(version.as_deref())
                })
            }
            _ => None,
        };
        package.dependencies.extend(dependency);
    }
    package.dependencies.extend(listed_apart(files, dir));
    if super::conventions::test_framework(&package).is_some() {
        package.dependencies.iter_mut().for_each(|it| it.class = Class::Development);
    }
    package
}

/// The files that make up a project, in the order that MSBuild reads them.
fn sources(files: &Files, file: &str) -> Vec<String> {
    let mut sources = Vec::new();
    for name in ["Directory.Build.props", "Directory.Packages.props"] {
        let start = sources.len();
        // Only the nearest counts, unless it imports the next one up.
        for shared in path::ancestors(path::parent(file)).filter_map(|dir| files.find(dir, &[name]))
        {
            let mut imports = files.xml(&shared)["Project"].all("Import");
            let goes_on =
                imports.any(|it| it["@Project"].text().is_some_and(|it| it.contains(name)));
            sources.insert(start, shared);
            if !goes_on {
                break;
            }
        }
    }
    sources.push(file.to_owned());
    sources
}

/// NuGet's ids are the same in any case.
fn id(item: &Node) -> Option<String> {
    item["@Include"].text().filter(|it| !it.contains(['$', '@'])).map(str::to_lowercase)
}

/// An item's metadata, which may be an attribute or an element, in any case.
fn metadata<'a>(item: &'a Node, name: &str) -> Option<&'a str> {
    item.entries().find(|(key, _)| key.trim_start_matches('@').eq_ignore_ascii_case(name))?.1.text()
}

fn reference(item: &Node, file: &str) -> Option<Dependency> {
    let target = path::resolve(path::parent(file), item["@Include"].text()?)?;
    let dependency = Dependency::new(stem(&target), Class::Production, file, item.line);
    Some(Dependency { dir: Some(path::parent(&target).to_owned()), ..dependency })
}

fn sdks(project: &Node, file: &str) -> Vec<Dependency> {
    let sdk = |name: &str, version, line| {
        let name = format!("sdk:{}", name.trim().to_lowercase());
        Dependency::new(name, Class::Production, file, line).version(version)
    };
    let in_attribute = project["@Sdk"].texts().flat_map(|it| it.split(';')).map(|it| {
        let (name, version) = it.split_once('/').unzip();
        sdk(name.unwrap_or(it), version, project.line)
    });
    let elements = project.all("Sdk");
    let elements =
        elements.filter_map(|it| Some(sdk(it["@Name"].text()?, it["@Version"].text(), it.line)));
    in_attribute.chain(elements).collect()
}

/// The packages of `packages.config` and of Paket's list.
fn listed_apart(files: &Files, dir: &str) -> Vec<Dependency> {
    let file = path::join(dir, "packages.config");
    let packages = files.xml(&file)["packages"].all("package").filter_map(|it| {
        let class = if it["@developmentDependency"].is_true() {
            Class::Development
        } else {
            Class::Production
        };
        let dependency = Dependency::new(it["@id"].text()?.to_lowercase(), class, &file, it.line);
        Some(dependency.version(it["@version"].text()))
    });
    let mut found: Vec<_> = packages.collect();
    let file = path::join(dir, "paket.references");
    for (text, line) in files.text(&file).unwrap_or_default().lines().zip(1..) {
        let is_id = |it: &&str| *it != "group" && !it.contains([':', '#', '/']);
        let id = text.split_whitespace().next().filter(is_id);
        found.extend(
            id.map(|id| Dependency::new(id.to_lowercase(), Class::Production, &file, line)),
        );
    }
    found
}

/// The tools that `dotnet tool restore` installs.
pub(super) fn local_tools(files: &Files, dir: &str) -> Vec<Dependency> {
    let manifest = files.find_upwards(dir, &[".config/dotnet-tools.json", "dotnet-tools.json"]);
    let Some(file) = manifest else { return Vec::new() };
    let tools = files.jsonc(&file)["tools"].entries().map(|(id, tool)| {
        let dependency = Dependency::new(id.to_lowercase(), Class::Development, &file, tool.line);
        Dependency { group: Some("tools".to_owned()), ..dependency.version(tool["version"].text()) }
    });
    tools.collect()
}
