use crate::role::Role;
use crate::testing::{dependencies, lines, report, warnings};

const CMAKE: &str = r#"-- CMakeLists.txt --
PROJECT(demo VERSION 1.2 LANGUAGES CXX)
option(DEMO_TESTS "Build the tests (slow)" OFF)
option(DEMO_DOCS "Build the docs" OFF)
set(JSON_TAG v3.11)
find_package(Boost 1.80 REQUIRED)
find_package(ZLIB)
# find_package(Qt6)
#[[
find_package(Qt5) ]]
include(Libraries)
if(DEMO_DOCS)
endif()
if(DEMO_TESTS AND NOT DEMO_DOCS)
  add_subdirectory(tests)
endif()
-- cmake/Libraries.cmake --
FetchContent_Declare(json GIT_REPOSITORY https://example.org/json.git GIT_TAG ${JSON_TAG})
pkg_check_modules(GLIB REQUIRED IMPORTED_TARGET glib-2.0>=2.70)
-- tests/CMakeLists.txt --
enable_testing()
CPMAddPackage("gh:owner/Mocks@3.4")
-- src/a.cpp --
-- src/a.h --
-- src/b.h --
"#;

#[test]
fn cmake_dependencies_come_from_every_file_of_the_build() {
    assert_eq!(
        dependencies(CMAKE),
        [
            "Production boost 1.80",
            "Production json v3.11",
            "Production glib-2.0 >=2.70",
            "Development mocks 3.4",
            "Optional zlib",
        ]
    );
    assert_eq!(report(CMAKE).languages, ["cpp"]);
    assert_eq!(report(CMAKE).name, "demo");
}

#[test]
fn ctest_runs_where_testing_is_on_with_the_options_that_it_needs() {
    assert_eq!(
        lines(CMAKE, Role::Test),
        ["cmake -S . -B build -DDEMO_TESTS=ON && cmake --build build \
          && ctest --test-dir build/tests --output-on-failure --no-tests=error"]
    );
    assert_eq!(lines("-- CMakeLists.txt --\nproject(a)\n-- a.c --", Role::Test), [""; 0]);
}

#[test]
fn a_folder_of_the_projects_own_is_not_built_into() {
    let build = |files| lines(&[CMAKE, files].concat(), Role::Build);
    assert_eq!(build("-- build/notes.txt --"), ["cmake -S . -B _build && cmake --build _build"]);
    assert_eq!(build("-- build/CMakeCache.txt --"), ["cmake -S . -B build && cmake --build build"]);
}

#[test]
fn a_preset_for_every_machine_is_used() {
    let presets = r#"-- CMakePresets.json --
{"configurePresets": [{"name": "dev"}], "buildPresets": [{"name": "dev"}]}"#;
    assert_eq!(
        lines(&[CMAKE, presets].concat(), Role::Build),
        ["cmake --preset dev && cmake --build --preset dev"]
    );
}

#[test]
fn meson_turns_its_tests_on() {
    let fixture = "-- meson.build --
project('a', 'c', version: '1.0')
dependency('glib-2.0', version: '>=2.70')
# dependency('gtk4')
dependency('zlib', required: get_option('zlib'))
subdir('tests')
-- tests/meson.build --
test('t', executable('t', 't.c', dependencies: dependency('cmocka')))
-- meson.options --
option('tests', type: 'boolean', value: false)
-- a.c --";
    assert_eq!(
        dependencies(fixture),
        ["Production glib-2.0 >=2.70", "Development cmocka", "Optional zlib"]
    );
    assert_eq!(lines(fixture, Role::Build), ["meson setup build && meson compile -C build"]);
    assert_eq!(
        lines(fixture, Role::Test),
        ["meson setup build --reconfigure -Dtests=true && meson test -C build"]
    );
}

#[test]
fn autotools_generate_only_what_is_not_committed() {
    let fixture = "-- configure.ac --
AC_INIT([demo], [1.0])
dnl AC_CHECK_LIB([gone], [f])
PKG_CHECK_MODULES([X], [libuv >= 1.40 zlib])
-- Makefile.am --
TESTS = a
-- a.c --
";
    assert_eq!(dependencies(fixture), ["Production libuv >=1.40", "Production zlib"]);
    let test = |files| lines(&[fixture, files].concat(), Role::Test);
    assert_eq!(test(""), ["autoreconf -i && ./configure && make check"]);
    assert_eq!(test("-- autogen.sh --\n#!/bin/sh"), ["./autogen.sh && ./configure && make check"]);
    assert_eq!(test("-- configure --\n#!/bin/sh"), ["./configure && make check"]);
    let generated = "-- Makefile --\ncheck-TESTS:\n\t./driver";
    assert_eq!(test(generated), ["autoreconf -i && ./configure && make check"]);
}

#[test]
fn a_makefile_marks_c_only_where_it_compiles_the_projects_source() {
    let is_c = |fixture| report(fixture).ecosystems.iter().any(|it| it == "c");
    assert!(is_c("-- Makefile --\napp:\n\tg++ src/*.cpp -o app\n-- src/a.cpp --"));
    assert!(is_c("-- Makefile --\napp: main.o\n-- main.c --"));
    assert!(is_c(
        "-- Makefile --\nall:\n\t$(MAKE) -C src\n-- src/Makefile --\na: a.c\n\t$(CC) a.c\n-- src/a.c --"
    ));
    assert!(!is_c("-- Makefile --\nall:\n\tCC=gcc go build\n-- go.mod --\n-- glue.c --"));
    assert!(!is_c("-- Makefile --\nx:\n\tcc vendor/x.c\n-- vendor/x.c --"));
    assert!(!is_c("-- Makefile --\n# cc a.c\ndocs:\n\tsphinx-build\n-- a.c --"));
}

#[test]
fn the_docs_choose_among_build_systems() {
    let both = [CMAKE, "-- meson.build --\nproject('a')\n"].concat();
    assert_eq!(report(&both).package_manager.as_deref(), Some("cmake"));
    let documented = both + "-- CONTRIBUTING.md --\n```\nmeson setup out\n```";
    assert_eq!(report(&documented).package_manager.as_deref(), Some("meson"));
}

#[test]
fn make_check_wins_where_it_is_the_one_in_use() {
    let fixture =
        "-- Makefile --\ntest: a.c\n\t$(CC) a.c && ./a.out\ncheck:\n\t./suite\n-- a.c --\n";
    assert_eq!(lines(fixture, Role::Test), ["make test"]);
    assert_eq!(
        lines(&[fixture, "-- CONTRIBUTING.md --\n```\nmake check\n```"].concat(), Role::Test),
        ["make check"]
    );
}

#[test]
fn conan_and_vcpkg_list_libraries() {
    let of = |files| dependencies(&["-- CMakeLists.txt --\n-- a.c --\n", files].concat());
    assert_eq!(
        of(
            "-- conanfile.txt --\n[requires]\nzlib/1.3@a/b\n# no/1\n[test_requires]\nunity/2\n[options]\nzlib/*:x=1"
        ),
        ["Production zlib 1.3", "Development unity 2"]
    );
    assert_eq!(
        of("-- conanfile.py --\nrequires = 'a/1', 'b/2'\nurl = 'c/3'\nself.tool_requires('d/4')"),
        ["Production a 1", "Production b 2", "Development d 4"]
    );
    assert_eq!(
        of(
            "-- vcpkg.json --\n{\"dependencies\": [\"fmt\", {\"name\": \"gtest\", \"version>=\": \"1.14\"}]}"
        ),
        ["Production fmt", "Development gtest 1.14"]
    );
}

#[test]
fn an_open_bracket_costs_a_warning() {
    let fixture = "-- CMakeLists.txt --\nproject(a)\nadd_executable(a a.c\n-- a.c --";
    assert_eq!(warnings(fixture), ["CMakeLists.txt:2: invalid syntax: `(` is never closed"]);
}

#[test]
fn make_after_cmake_is_no_vote_for_a_makefile_beside_it() {
    let fixture = "
-- CMakeLists.txt --
cmake_dependent_option(WITH_TESTS \"Tests\" OFF \"BUILD_TESTING\" OFF)
enable_testing()
if(WITH_TESTS)
  add_subdirectory(test)
endif()
-- Makefile --
test:
\tcc -o suite a.c && ./suite
-- a.c --
-- .travis.yml --
script: [cd build, cmake .., make, make test]
";
    assert!(lines(fixture, Role::Test)[0].starts_with("cmake -S . -B build -DWITH_TESTS=ON && "));
}

#[test]
fn a_project_for_an_old_cmake_configures_with_a_new_one() {
    let build = |version: &str| {
        let lists = format!("CMAKE_MINIMUM_REQUIRED (VERSION {version})\nproject(x)");
        lines(&format!("-- a.c --\n-- CMakeLists.txt --\n{lists}"), Role::Build).remove(0)
    };
    assert!(build("2.8.12").starts_with("CMAKE_POLICY_VERSION_MINIMUM=3.5 cmake -S"));
    for version in ["3.5", "3.10 FATAL_ERROR", "2.8...3.20"] {
        assert!(build(version).starts_with("cmake -S"), "{version}");
    }
}

#[test]
fn a_target_that_only_runs_ctest_loses() {
    let fixture = "-- a.c --\n-- CMakeLists.txt --\nproject(x)\nenable_testing()\n\
        -- Makefile --\nbuild:\n\tcmake -B build && cmake --build build\ntest:\n\tcd build && ctest";
    assert!(lines(fixture, Role::Test)[0].starts_with("cmake -S . -B build && cmake --build"));
}

#[test]
fn make_check_needs_something_to_check() {
    let project = "-- a.c --\n-- configure.ac --\n-- Makefile.am --\nSUBDIRS = tests\n";
    assert_eq!(lines(project, Role::Test), [""; 0]);
    let tested = format!("{project}-- tests/Makefile.am --\nTESTS = a");
    assert!(lines(&tested, Role::Test)[0].ends_with("make check"));
}

#[test]
fn an_escaped_hash_starts_no_comment() {
    let fixture = "-- a.c --\n-- CMakeLists.txt --\nproject(x)\nadd_test(a -\\# b)";
    assert!(report(fixture).warnings.is_empty());
}
