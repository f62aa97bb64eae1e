use crate::role::Role;
use crate::testing::{dependencies, lines, report, warnings};

const PROJECT: &str = r#"-- build.zig --
pub fn build(b: *std.Build) void {
    _ = b.step("test", "Run the tests");
    // _ = b.step("run", "Run it");
    _ =
        \\ b.step("bench", "in a string (")
    ;
}
-- build.zig.zon --
.{
    .dependencies = .{
        .@"zig-clap" = .{ .url = "https://example.org/a", .hash = "clap-0.10.0-abc" },
        // .gone = .{ .path = "x" },
        .tracy = .{ .path = "tracy", .lazy = true },
    },
    .name = .demo,
    .version = "1.0.0",
}
-- src/main.zig --
"#;

#[test]
fn the_package_file_gives_name_and_dependencies() {
    assert_eq!(dependencies(PROJECT), ["Production zig-clap 0.10.0", "Optional tracy"]);
    assert_eq!(report(PROJECT).name, "demo");
    assert_eq!(warnings(PROJECT), [""; 0]);
}

#[test]
fn only_declared_steps_serve_roles() {
    assert_eq!(lines(PROJECT, Role::Test), ["zig build test"]);
    assert_eq!([lines(PROJECT, Role::Dev), lines(PROJECT, Role::Bench)].concat(), [""; 0]);
}

#[test]
fn fetched_packages_are_not_formatted() {
    let fixture = [PROJECT, "-- zig-pkg/a/a.zig --"].concat();
    assert_eq!(lines(&fixture, Role::FormatCheck), ["zig fmt --check . --exclude zig-pkg"]);
}
