//! The versions that a release would publish.

use crate::package::Package;
use crate::path;
use crate::project::Project;

/// A package's version, and the tags that would mean it has been released.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Release {
    /// The version.
    pub version: String,
    /// Each usual spelling of its tag.
    pub tags: Vec<String>,
}

impl Project {
    /// The primary workspace's own version, or else its members'.
    pub(super) fn releases(&self) -> Vec<Release> {
        let Some(&(scope, _)) = self.scopes().first() else { return Vec::new() };
        // A package that is never released often holds this in place of a version.
        let versioned = |package: &Package| package.version.clone().filter(|it| it != "0.0.0");
        let released: Vec<(&Package, String)> = match versioned(scope.package) {
            Some(version) => vec![(scope.package, version)],
            None => scope.packages().filter_map(|it| Some((it, versioned(it)?))).collect(),
        };
        let is_shared = released.iter().all(|(_, version)| *version == released[0].1);
        released.iter().map(|(package, version)| Release::of(package, version, is_shared)).collect()
    }
}

impl Release {
    fn of(package: &Package, version: &str, owns_plain_tag: bool) -> Self {
        let names = [package.name.as_str(), path::name(&package.name)];
        let named =
            names.into_iter().flat_map(|name| ["@", "-", "/"].map(|it| [name, it].concat()));
        let prefixes = owns_plain_tag.then(String::new).into_iter().chain(named);
        let tags = prefixes.flat_map(|prefix| ["v", ""].map(|v| format!("{prefix}{v}{version}")));
        Self { version: version.to_owned(), tags: tags.collect() }
    }
}
