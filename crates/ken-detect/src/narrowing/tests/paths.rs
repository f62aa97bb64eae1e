use super::{CARGO, PNPM};
use crate::Project;

fn lines(fixture: &str, path: &str, name: &str) -> String {
    let (runnable, _) = Project::in_memory(fixture).resolve_for(path, name).unwrap();
    runnable.commands.iter().map(ToString::to_string).collect::<Vec<_>>().join("; ")
}

/// The command for `test/a.test.js` in an npm package with this test script.
fn with_script(script: &str) -> String {
    let fixture = format!(
        "-- package.json --\n{{\"scripts\": {{\"test\": {script:?}}}}}\n-- test/a.test.js --\n-- test/b.test.js --"
    );
    lines(&fixture, "test/a.test.js", "test")
}

#[test]
fn a_script_that_passes_arguments_on_is_kept() {
    assert_eq!(with_script("vitest"), "npm run test -- --run test/a.test.js");
    assert_eq!(with_script("jest --ci"), "npm run test -- --runTestsByPath test/a.test.js");
    assert_eq!(with_script("mocha -r ts-node/register"), "npm run test -- test/a.test.js");
    assert_eq!(with_script("node --test"), "npm run test -- test/a.test.js");
    assert_eq!(with_script("bun test"), "npm run test -- ./test/a.test.js");
}

#[test]
fn a_scripts_own_paths_are_replaced_and_its_settings_kept() {
    assert_eq!(
        with_script("cross-env TZ=UTC nyc mocha -r ./setup --bail 'test/**/*.js'"),
        "TZ=UTC npm exec --offline --no -- mocha -r ./setup --bail test/a.test.js"
    );
    assert_eq!(
        with_script("node --import tsx --test test/*.js"),
        "node --import tsx --test test/a.test.js"
    );
    assert_eq!(
        with_script("mocha spec && jest test"),
        "npm exec --offline --no -- jest --runTestsByPath test/a.test.js"
    );
}

#[test]
fn a_script_that_prepares_something_runs_whole() {
    for script in ["tsc && mocha dist/test", "dotenv -e .env.test -- mocha test", "node run.js"] {
        assert_eq!(with_script(script), "npm run test", "{script}");
    }
}

#[test]
fn vitest_is_kept_from_files_with_a_longer_name() {
    let fixture = format!("{PNPM}-- packages/core/src/a.test.tsx --\n");
    assert_eq!(
        lines(&fixture, "packages/core/src/a.test.ts", "test"),
        "cd packages/core && pnpm run test src/a.test.ts --exclude=src/a.test.tsx"
    );
}

#[test]
fn a_source_file_gets_its_packages_tests_and_the_roots_linter() {
    assert_eq!(lines(PNPM, "packages/core/src/a.ts", "test"), "cd packages/core && pnpm run test");
    assert_eq!(
        lines(PNPM, "packages/core/src/a.ts", "lint"),
        "pnpm exec eslint packages/core/src/a.ts"
    );
    assert_eq!(lines(PNPM, "packages/core/src/a.ts", "docs"), "cd packages/core && pnpm run docs");
    assert_eq!(lines(PNPM, "packages/core/src/a.ts", "install"), "pnpm install --frozen-lockfile");
    assert!(Project::in_memory(PNPM).resolve_for("packages/old/index.js", "test").is_err());
}

#[test]
fn a_folder_covers_the_packages_in_it() {
    let both = "cd packages/app && pnpm run test; cd packages/core && pnpm run test";
    assert_eq!(lines(PNPM, "packages", "test"), both);
    assert_eq!(lines(PNPM, ".", "test"), "pnpm run test");
    assert_eq!(lines(PNPM, "packages/app/src", "test"), "cd packages/app && pnpm run test src/");
}

#[test]
fn cargo_goes_by_test_crates() {
    let test = |path| lines(CARGO, &format!("crates/a/{path}"), "test");
    assert_eq!(test("tests/one.rs"), "cd crates/a && cargo test --test one");
    assert_eq!(test("tests/cli/run.rs"), "cd crates/a && cargo test --test cli run::");
    assert_eq!(test("tests/common/mod.rs"), "cd crates/a && cargo test");
    assert_eq!(test("src/lib.rs"), "cd crates/a && cargo test");
    assert_eq!(
        lines(CARGO, "crates/a/src/lib.rs", "lint"),
        "cd crates/a && cargo clippy --all-targets -- -D warnings"
    );
    let named =
        CARGO.replace("name = 'a'", "name = 'a'\n[[test]]\nname = 'it'\npath = 'tests/one.rs'");
    assert_eq!(
        lines(&named, "crates/a/tests/one.rs", "test"),
        "cd crates/a && cargo test --test it"
    );
}

#[test]
fn python_keeps_its_environment_behind_a_make_target() {
    let fixture = "-- pyproject.toml --\n[project]\nname = 'a'\n[dependency-groups]\ndev = ['pytest', 'ruff']\n\
        -- uv.lock --\n-- a/x.py --\n-- tests/conftest.py --\n-- tests/test_x.py --\n";
    assert_eq!(lines(fixture, "a/x.py", "lint"), "uv run ruff check a/x.py");
    let make =
        format!("{fixture}-- Makefile --\ntest:\n\tMODE=test uv run pytest --cov a -q tests\n");
    assert_eq!(
        lines(&make, "tests/test_x.py", "test"),
        "MODE=test uv run pytest --cov a -q tests/test_x.py"
    );
    assert_eq!(lines(&make, "tests/conftest.py", "test"), "make test");
}

#[test]
fn go_goes_by_packages_and_test_functions() {
    let fixture = "-- go.mod --\nmodule a\n-- x/x.go --\n-- x/x_test.go --\n\
        func TestMain(m *testing.M) {}\nfunc TestA(t *testing.T) {}\nfunc ExampleB() {}\n";
    assert_eq!(lines(fixture, "x/x_test.go", "test"), "go test '-run=^(TestA|ExampleB)$' ./x");
    assert_eq!(lines(fixture, "x/x.go", "test"), "go test ./x");
    assert_eq!(lines(fixture, "x", "lint"), "go vet ./x/...");
}

#[test]
fn a_file_belongs_to_the_package_that_builds_its_language() {
    let fixture = "-- Cargo.toml --\n[package]\nname = 'a'\n-- src/lib.rs --\n\
        -- package.json --\n{\"scripts\": {\"test\": \"jest\"}}\n-- js/-a.test.js --\n";
    assert_eq!(lines(fixture, "src/lib.rs", "test"), "cargo test");
    assert_eq!(
        lines(fixture, "js/-a.test.js", "test"),
        "npm run test -- --runTestsByPath js/-a.test.js"
    );
}

#[test]
fn rspec_and_phpunit_take_the_path() {
    let ruby = "-- Gemfile --\ngem 'rspec'\n-- lib/a.rb --\n-- spec/a_spec.rb --\n-- spec/spec_helper.rb --\n";
    assert_eq!(lines(ruby, "spec/a_spec.rb", "test"), "bundle exec rspec spec/a_spec.rb");
    assert_eq!(lines(ruby, "spec/spec_helper.rb", "test"), "bundle exec rspec");
    let rake = format!("{ruby}-- Rakefile --\nRSpec::Core::RakeTask.new(:spec)\n");
    assert_eq!(lines(&rake, "spec/a_spec.rb", "test"), "bundle exec rspec spec/a_spec.rb");

    let php = |scripts| {
        let manifest =
            format!(r#"{{"require-dev": {{"phpunit/phpunit": "^11"}}, "scripts": {{{scripts}}}}}"#);
        lines(
            &format!("-- composer.json --\n{manifest}\n-- tests/ATest.php --"),
            "tests/ATest.php",
            "test",
        )
    };
    assert_eq!(php(""), "vendor/bin/phpunit tests/ATest.php");
    assert_eq!(
        php(r#""test": "phpunit --testdox tests""#),
        "vendor/bin/phpunit --testdox tests/ATest.php"
    );
}

const JAVA_TEST: &str =
    "src/test/java/x/ATest.java --\npackage x;\nclass ATest { @Test void a() {} }\n";

#[test]
fn maven_takes_the_class_and_builds_what_its_module_needs() {
    let single =
        format!("-- pom.xml --\n<project><artifactId>a</artifactId></project>\n-- {JAVA_TEST}");
    assert_eq!(lines(&single, "src/test/java/x/ATest.java", "test"), "mvn test -Dtest=x.ATest");
    assert_eq!(lines(&single, "src/test/java/x", "test"), "mvn test '-Dtest=x/**/*'");
    let modules = format!(
        "-- pom.xml --\n<project><modules><module>a</module></modules></project>\n\
         -- a/pom.xml --\n<project><artifactId>a</artifactId></project>\n-- a/{JAVA_TEST}"
    );
    assert_eq!(
        lines(&modules, "a/src/test/java/x/ATest.java", "test"),
        "mvn test -pl a -am -Dtest=x.ATest -Dsurefire.failIfNoSpecifiedTests=false"
    );
}

#[test]
fn gradle_gives_the_class_to_a_task_that_takes_it() {
    let build =
        format!("-- settings.gradle --\ninclude 'a'\n-- a/build.gradle --\n-- a/{JAVA_TEST}");
    let test = |fixture: &str| lines(fixture, "a/src/test/java/x/ATest.java", "test");
    assert_eq!(test(&build), "gradle :a:test --tests x.ATest");
    let android = format!("{build}-- a/src/main/AndroidManifest.xml --\n");
    assert_eq!(test(&android), "gradle :a:testDebugUnitTest --tests x.ATest");
}

#[test]
fn what_runs_after_the_suite_prepares_nothing() {
    assert_eq!(
        with_script("jest && tsc && jest -c built.js && node check.js"),
        "npm exec --offline --no -- jest --runTestsByPath test/a.test.js"
    );
}

#[test]
fn a_suite_that_stands_apart_runs_by_its_own_task() {
    let fixture = r#"
-- package.json --
{"scripts": {"test": "jest", "test:e2e": "jest --config e2e.json"}}
-- test/a.e2e-spec.ts --
"#;
    assert_eq!(
        lines(fixture, "test/a.e2e-spec.ts", "test"),
        "npm run test:e2e -- --runTestsByPath test/a.e2e-spec.ts"
    );
}

#[test]
fn a_declared_test_crate_holds_its_modules() {
    let fixture = "-- Cargo.toml --\n[package]\nname = 'a'\nautotests = false\n\
        [[test]]\nname = 'all'\npath = 'tests/all.rs'\n-- tests/all.rs --\nmod b;\n-- tests/b.rs --\n#[test]";
    assert_eq!(lines(fixture, "tests/b.rs", "test"), "cargo test --test all b::");
}

#[test]
fn a_member_may_leave_its_test_files_to_the_root() {
    let fixture = PNPM.replace(r#""test": "jest""#, r#""test": "node check.js""#);
    let test =
        |root| lines(&fixture.replace("pnpm -r test", root), "packages/app/src/a.test.js", "test");
    assert_eq!(test("vitest run"), "pnpm run test packages/app/src/a.test.js");
    assert_eq!(test("tsc && vitest run dist"), "cd packages/app && pnpm run test; pnpm run test");
    assert_eq!(test("pnpm -r test"), "cd packages/app && pnpm run test");
}
