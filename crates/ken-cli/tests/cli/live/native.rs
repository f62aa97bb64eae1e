//! The lines for C projects, run from a fresh checkout through the real build systems.

use crate::support::Fixture;

/// Pinned, since the tests depend on how each takes a folder that is configured already.
const TOOLS: [&str; 3] = ["cmake==4.1.2", "meson==1.9.1", "ninja==1.13.0"];

/// In each, the tests are off until an option turns them on.
const BUILDS: [&str; 2] = [
    "-- CMakeLists.txt --
cmake_minimum_required(VERSION 3.20)
project(sum C)
option(SUM_TESTS \"Build the tests\" OFF)
if(SUM_TESTS)
  add_subdirectory(tests)
endif()
-- tests/CMakeLists.txt --
enable_testing()
add_executable(sum ../sum.c)
add_test(NAME sum COMMAND sum)",
    "-- meson.build --
project('sum', 'c')
if get_option('tests')
  test('sum', executable('sum', 'sum.c'))
endif
-- meson.options --
option('tests', type: 'boolean', value: false)",
];

#[test]
#[ignore = "needs scripts/test-live"]
fn cmake_and_meson_build_and_then_really_test() {
    let tools = Fixture::new("").with_tools("bin");
    tools.run("uv", &["venv", "tools"]).ok();
    tools.run("uv", &[&["pip", "install", "--python", "tools"][..], &TOOLS].concat()).ok();
    let path = format!("{}/tools/bin:{}", tools.root.display(), std::env::var("PATH").unwrap());

    for build in BUILDS {
        let project = Fixture::new(build).env("PATH", &path);
        project.write("sum.c", "int main(void) { return 1 + 1 != 2; }");
        project.ken(&["build"]).ok();
        project.ken(&["test"]).ok();
        project.write("sum.c", "int main(void) { return 1 + 1 != 3; }");
        let run = project.ken(&["test"]);
        assert!(run.status != 0 && run.stdout.to_lowercase().contains("fail"), "{run}");
    }
}
