use crate::role::Role;
use crate::testing::{dependencies, lines, members, report, tasks};

const APP: &str = "
-- pubspec.yaml --
name: app
dependencies:
  flutter:
    sdk: flutter
  dio: ^5.4.0
  intl: any
  private: { hosted: 'https://pub.example', version: 1.0.0 }
dev_dependencies:
  mocktail:
dependency_overrides:
  meta: 1.0.0
-- lib/main.dart --
-- test/app_test.dart --
-- android/build.gradle --
-- ios/Gemfile --
-- web/package.json --
";

const WORKSPACE: &str = "
-- pubspec.yaml --
name: root
workspace: [app, packages/*]
-- app/pubspec.yaml --
name: app
workspace: [example]
dependencies: { flutter: { sdk: flutter } }
-- app/test/a_test.dart --
-- app/example/pubspec.yaml --
name: example
-- packages/core/pubspec.yaml --
name: core
-- packages/core/test/b_test.dart --
";

#[test]
fn overrides_are_no_dependencies() {
    assert_eq!(
        dependencies(APP),
        [
            "Production flutter",
            "Production dio ^5.4.0",
            "Production intl",
            "Production private 1.0.0",
            "Development mocktail"
        ]
    );
}

#[test]
fn an_apps_platform_folders_add_no_ecosystem() {
    assert_eq!(report(APP).ecosystems, ["dart"]);
    assert_eq!(lines(APP, Role::Dev), ["flutter run"]);
    assert_eq!(lines(APP, Role::Build), ["flutter build apk"]);
}

#[test]
fn plain_dart_is_made_to_fail_on_lints() {
    assert_eq!(lines("-- pubspec.yaml --\nname: a", Role::Lint), ["dart analyze --fatal-infos"]);
}

#[test]
fn a_format_task_is_a_check_only_if_it_writes_nothing() {
    let with = |flags| format!("{APP}-- Makefile --\nformat-check:\n\tdart format {flags} .");
    assert_eq!(
        lines(&with("--set-exit-if-changed"), Role::FormatCheck),
        ["dart format --output=none --set-exit-if-changed ."]
    );
    assert_eq!(
        lines(&with("-o none --set-exit-if-changed"), Role::FormatCheck),
        ["make format-check"]
    );
}

#[test]
fn a_workspace_installs_once_and_tests_each_member_with_its_own_sdk() {
    assert_eq!(members(WORKSPACE), ["app", "app/example", "packages/core"]);
    assert_eq!(lines(WORKSPACE, Role::Install), ["flutter pub get"]);
    assert_eq!(
        lines(WORKSPACE, Role::Test),
        ["cd app && flutter test", "cd packages/core && dart test"]
    );
}

#[test]
fn a_task_that_tests_one_member_leaves_out_the_others() {
    let fixture = format!("{WORKSPACE}-- Makefile --\ntest:\n\tcd app && flutter test");
    assert_eq!(lines(&fixture, Role::Test), lines(WORKSPACE, Role::Test));
}

#[test]
fn melos_lists_members_and_scripts() {
    let fixture = "
-- pubspec.yaml --
name: root
dev_dependencies: { melos: ^6.0.0 }
-- melos.yaml --
packages: [packages/**]
ignore: [packages/demo]
scripts:
  test:
    exec: dart test
    packageFilters: { dirExists: test }
  fix: dart fix --apply
  lint:
    steps: [fix, dart analyze]
-- packages/a/pubspec.yaml --
-- packages/a/test/a_test.dart --
-- packages/demo/pubspec.yaml --
";
    assert_eq!(members(fixture), ["packages/a"]);
    assert_eq!(report(fixture).monorepo.unwrap().kind, "melos");
    assert_eq!(tasks(fixture), ["melos:test", "melos:fix", "melos:lint"]);
    assert_eq!(lines(fixture, Role::Install), ["dart pub get && dart run melos bootstrap"]);
    assert_eq!(lines(fixture, Role::Test), ["dart run melos run test --no-select"]);
    assert_eq!(lines(fixture, Role::Lint), ["dart analyze"]);
}

#[test]
fn a_broken_pubspec_names_its_line() {
    let report = report("-- pubspec.yaml --\nname: a\nversion: b: c");
    assert_eq!(report.ecosystems, ["dart"]);
    assert!(report.warnings[0].to_string().starts_with("pubspec.yaml:2: invalid YAML"));
}

#[test]
fn a_script_for_the_flutter_packages_does_not_cover_the_others() {
    let fixture = "-- pubspec.yaml --\nname: root\n-- melos.yaml --\npackages: [a, b]\n\
        scripts: {test: {exec: flutter test, packageFilters: {flutter: true}}}\n\
        -- a/pubspec.yaml --\nname: a\n-- a/test/a_test.dart --\n\
        -- b/pubspec.yaml --\nname: b\ndependencies: {flutter: {sdk: flutter}}\n-- b/test/b_test.dart --";
    assert_eq!(lines(fixture, Role::Test), ["cd a && dart test", "cd b && flutter test"]);
}
