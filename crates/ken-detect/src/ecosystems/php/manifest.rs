//! `composer.json`.

use crate::files::Files;
use crate::package::{Class, Dependency, Manager, Package};
use crate::path;

pub(super) const NAME: &str = "composer.json";
pub(super) const PHPUNIT_CONFIGS: &[&str] =
    &["phpunit.xml", "phpunit.xml.dist", "phpunit.dist.xml"];

pub(super) fn package(files: &Files, dir: &str) -> Package {
    let file = path::join(dir, NAME);
    let manifest = files.json(&file);
    let lock_file = files.find(dir, &["composer.lock"]).filter(|it| files.is_committed(it));
    let manager = Manager::of("composer", &file).locked_by(lock_file);
    let mut package = Package::new(&file, manifest["name"].text(), manager);
    package.version = manifest["version"].text().map(str::to_owned);
    for (key, class) in [("require", Class::Production), ("require-dev", Class::Development)] {
        // The other names without a vendor are PHP's and Composer's own.
        let required = manifest[key]
            .entries()
            .filter(|(name, _)| name.contains('/') || name.starts_with("ext-"));
        package.dependencies.extend(required.map(|(name, range)| {
            Dependency::new(name.to_ascii_lowercase(), class, &file, range.line)
                .version(range.text())
        }));
    }
    package
}

/// Whether the manifest in `dir` describes a piece of the package around it, which installs and
/// tests it: a component that is split off for release, or an application's module.
pub(super) fn is_part_of_outer(files: &Files, dir: &str) -> bool {
    let Some(outer) = path::ancestors(dir).skip(1).find_map(|it| files.find(it, &[NAME])) else {
        return false;
    };
    let name = files.json(&path::join(dir, NAME))["name"].text().unwrap_or_default();
    let stands_alone =
        files.folder(dir).has_file("composer.lock") || files.find(dir, PHPUNIT_CONFIGS).is_some();
    !stands_alone || files.json(&outer)["replace"][name].exists()
}

/// The folder in which Composer puts the dependencies' programs, from the package's folder.
pub(super) fn bin_dir(files: &Files, package: &Package) -> String {
    let config = &files.json(&package.manifest)["config"];
    let vendor = config["vendor-dir"].text().unwrap_or("vendor");
    let written = config["bin-dir"].text().unwrap_or("{$vendor-dir}/bin");
    let dir = path::resolve(&package.dir, &written.replace("{$vendor-dir}", vendor));
    path::relative(&package.dir, &dir.unwrap_or_else(|| package.file("vendor/bin")))
}
