use crate::role::Role;
use crate::testing::{dependencies, lines, members, report};

const MODULE: &str = r#"-- MODULE.bazel --
module(name = "demo", version = "1.0")
bazel_dep(name = "abseil-cpp", version = "2025")
# bazel_dep(name = "gone")
bazel_dep(name = "googletest", version = "1.15", dev_dependency = True)
maven.install(artifacts = ["g:a:1"])
-- a.cc --
-- b.cc --
-- rules.bzl --
"#;

#[test]
fn a_module_lists_its_dependencies() {
    assert_eq!(
        dependencies(MODULE),
        ["Production abseil-cpp 2025", "Production g:a 1", "Development googletest 1.15"]
    );
    assert_eq!(lines(MODULE, Role::Test), ["bazel test //..."]);
}

#[test]
fn local_modules_are_members_and_are_tested_too() {
    let fixture = r#"-- MODULE.bazel --
bazel_dep(name = "plugin", repo_name = "p")
local_path_override(module_name = "plugin", path = "plugin")
local_path_override(module_name = "z", path = "third_party/z")
-- plugin/MODULE.bazel --
-- third_party/z/MODULE.bazel --"#;
    assert_eq!(members(fixture), ["plugin"]);
    assert_eq!(lines(fixture, Role::Test), ["bazel test //... @p//..."]);
}

#[test]
fn the_same_source_is_built_once_by_the_system_in_use() {
    let both = [MODULE, "-- CMakeLists.txt --\nproject(a)\n"].concat();
    assert_eq!(lines(&both, Role::Build), ["cmake -S . -B build && cmake --build build"]);
    let documented = both + "-- CONTRIBUTING.md --\n```\nbazelisk test //...\n```";
    assert_eq!(lines(&documented, Role::Build), ["bazel build //..."]);
    assert_eq!(report(&documented).languages[0], "cpp");
}
