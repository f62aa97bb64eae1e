//! What the names of folders and files say about their contents.

use crate::path;

/// What a folder holds, from the project's own source to what is not the project's at all.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum FolderKind {
    Product,
    Tests,
    /// Docs, sites, scripts and static files: the project's own, but not what it is.
    Support,
    /// Fixtures, examples, templates, vendored code, build output and hidden folders.
    Foreign,
}

impl FolderKind {
    /// The kind of the last folder of `dir`, a path from a package's folder.
    pub(crate) fn of(dir: &str) -> Self {
        let mut above = path::segments(dir);
        let Some(name) = above.next_back() else { return Self::Product };
        let name = name.to_ascii_lowercase();
        if is_never_source(&name) {
            return Self::Foreign;
        }
        if is_test_folder(&name) {
            return Self::Tests;
        }
        // Inside source, `example`, `build` and `tools` are names of modules like any other.
        if above.any(|name| matches!(name, "src" | "lib" | "internal" | "pkg" | "app" | "Sources"))
        {
            return Self::Product;
        }
        if is_sample_or_output(&name) {
            Self::Foreign
        } else if is_support(&name) {
            Self::Support
        } else {
            Self::Product
        }
    }

    /// The least product-like kind of any folder along `dir`.
    pub(crate) fn along(dir: &str) -> Self {
        path::ancestors(dir).map(Self::of).max().unwrap_or(Self::Product)
    }

    /// Whether a manifest in the last folder of `dir` can be a project that nothing declares.
    pub(crate) fn may_hold_project(dir: &str) -> bool {
        let name = path::name(dir).to_ascii_lowercase();
        !is_sample_or_output(&name) && matches!(Self::of(dir), Self::Product | Self::Support)
    }
}

#[rustfmt::skip]
fn is_never_source(name: &str) -> bool {
    name.starts_with('.')
        || name.contains("{{")
        || name.ends_with(".egg-info")
        || name.ends_with("fixtures")
        || matches!(name,
            "node_modules" | "bower_components" | "jspm_packages" | "site-packages" | "venv"
            | "__pycache__" | "pods" | "carthage" | "deriveddata" | "elm-stuff" | "renv" | "vendor"
            | "vendors" | "vendored" | "_vendor" | "third_party" | "third-party" | "thirdparty"
            | "3rdparty" | "fixture" | "__fixtures__" | "testdata" | "test_data" | "test-data"
            | "__snapshots__" | "snapshots" | "__mocks__" | "generated" | "__generated__"
            | "dist" | "wwwroot" | "static" | "staticfiles"
        )
}

#[rustfmt::skip]
fn is_test_folder(name: &str) -> bool {
    name.ends_with(".tests")
        || name.ends_with(".test")
        || matches!(name,
            "test" | "tests" | "__test__" | "__tests__" | "spec" | "specs" | "e2e" | "cypress"
            | "testsuite" | "unittests" | "androidtest" | "integration_test" | "integration-tests"
            | "integration_tests" | "e2e-tests" | "test-d" | "type-tests"
        )
}

#[rustfmt::skip]
fn is_sample_or_output(name: &str) -> bool {
    name.starts_with("cmake-build-")
        || name.starts_with("bazel-")
        || matches!(name,
            "example" | "examples" | "_example" | "_examples" | "sample" | "samples" | "demo"
            | "demos" | "template" | "templates" | "_templates" | "skeleton" | "stubs" | "starters"
            | "boilerplates" | "external" | "extern" | "deps" | "subprojects" | "build" | "_build"
            | "target" | "out" | "obj" | "coverage" | "htmlcov" | "_site" | "zig-out" | "zig-cache"
            | "dist-newstyle" | "tmp"
        )
}

#[rustfmt::skip]
fn is_support(name: &str) -> bool {
    name.starts_with("docs-")
        || name.ends_with("-docs")
        || name.starts_with("perf-")
        || matches!(name,
            "doc" | "docs" | "documentation" | "website" | "site" | "www" | "book" | "man"
            | "script" | "scripts" | "tools" | "tooling" | "hack" | "ci" | "support" | "contrib"
            | "misc" | "bench" | "benches" | "benchmark" | "benchmarks" | "perf" | "fuzz"
            | "fuzzing" | "playground" | "playgrounds" | "sandbox" | "public" | "docker"
            | "packaging" | "fastlane" | "notebooks"
        )
}

/// Whether a source file's name marks it as a test.
pub(crate) fn is_test_file(name: &str) -> bool {
    let stem = name.rsplit_once('.').map_or(name, |(stem, _)| stem);
    let endings = ["_test", "_tests", "_spec", ".test", ".spec", "-test", "-spec", "Test", "Tests"];
    stem.starts_with("test_")
        || matches!(stem, "test" | "tests" | "conftest")
        || endings.iter().any(|ending| stem.ends_with(ending))
}

/// Whether a file in a programming language is generated, minified or a tool's configuration.
#[rustfmt::skip]
pub(crate) fn is_incidental_file(name: &str) -> bool {
    let stem = name.rsplit_once('.').map_or(name, |(stem, _)| stem);
    let endings = [
        ".config", ".conf", ".min", ".bundle", ".d", ".pb", "_pb2", "_pb2_grpc", ".g", ".freezed",
        ".gen", "_gen", ".generated", "_generated", ".Designer", ".gradle",
    ];
    name.starts_with('.')
        || endings.iter().any(|ending| stem.ends_with(ending))
        || matches!(name,
            "setup.py" | "noxfile.py" | "conanfile.py" | "build.rs" | "gulpfile.js" | "Gruntfile.js"
            | "webpack.mix.js" | "dangerfile.js" | "magefile.go" | "Package.swift" | "build.zig"
            | "Setup.hs"
        )
}

#[cfg(test)]
mod tests {
    use super::FolderKind::{self, Foreign, Product, Support, Tests};

    #[test]
    fn a_name_counts_by_where_it_stands() {
        let dirs =
            ["examples", "src/main/java/com/example", "src/vendor", "src/test", "Docs", "api"];
        assert_eq!(dirs.map(FolderKind::of), [Foreign, Product, Foreign, Tests, Support, Product]);
        assert_eq!(FolderKind::along("examples/web/src"), Foreign);
    }
}
