use crate::role::Role;
use crate::testing::{dependencies, lines, losers, report, tasks};

const LARAVEL: &str = r#"
-- composer.json --
{
  "require": { "php": "^8.2", "ext-redis": "*", "Laravel/Framework": "^12.0" },
  "require-dev": { "laravel/pint": "^1.13", "phpunit/phpunit": "^11" },
  "scripts": {
    "post-autoload-dump": ["Illuminate\\Foundation\\ComposerScripts::postAutoloadDump"],
    "test": ["Composer\\Config::disableProcessTimeout", "@php artisan config:clear", "@php artisan test"],
    "style": "pint",
    "lint": ["@putenv A=1", "@style"]
  },
  "scripts-descriptions": { "test": "Runs the suite" }
}
-- artisan --
-- phpunit.xml --
-- app/User.php --
"#;

#[test]
fn php_itself_is_no_dependency() {
    assert_eq!(
        dependencies(LARAVEL),
        [
            "Production ext-redis",
            "Production laravel/framework ^12.0",
            "Development laravel/pint ^1.13",
            "Development phpunit/phpunit ^11"
        ]
    );
}

#[test]
fn events_are_hidden_and_scripts_described() {
    assert_eq!(tasks(LARAVEL), ["composer:test", "composer:style", "composer:lint"]);
    let project = crate::Project::in_memory(LARAVEL);
    let test = project.tasks_in(".").iter().find(|task| task.name == "test").unwrap();
    assert_eq!(test.settings.description.as_deref(), Some("Runs the suite"));
}

#[test]
fn references_are_followed_to_a_tool_that_rewrites() {
    assert_eq!(lines(LARAVEL, Role::Test), ["composer run-script test"]);
    assert_eq!(lines(LARAVEL, Role::Dev), ["php artisan serve"]);
    assert_eq!(lines(LARAVEL, Role::Lint), ["vendor/bin/pint --test"]);
    let loser = "composer run-script lint: rewrites files (`pint`)".to_owned();
    assert!(losers(LARAVEL, Role::Lint).contains(&loser));
}

#[test]
fn a_tool_without_configuration_is_given_its_paths() {
    let fixture = r#"
-- composer.json --
{ "require-dev": { "phpunit/phpunit": "*", "phpstan/phpstan": "*" }, "config": { "bin-dir": "tools/" } }
-- src/A.php --
-- tests/ATest.php --
"#;
    assert_eq!(lines(fixture, Role::Test), ["tools/phpunit tests"]);
    assert_eq!(lines(fixture, Role::Typecheck), ["tools/phpstan analyse src"]);
    let configured = format!("{fixture}-- phpstan.neon.dist --");
    assert_eq!(lines(&configured, Role::Typecheck), ["tools/phpstan analyse"]);
}

#[test]
fn a_configured_tool_that_is_not_installed_gives_no_command() {
    assert!(
        lines("-- composer.json --\n{}\n-- .php-cs-fixer.php --", Role::FormatCheck).is_empty()
    );
}

#[test]
fn code_sniffer_checks_with_one_program_and_fixes_with_another() {
    let fixture = r#"
-- composer.json --
{ "require-dev": { "doctrine/coding-standard": "^12" } }
-- phpcs.xml.dist --"#;
    assert_eq!(lines(fixture, Role::FormatCheck), ["vendor/bin/phpcs"]);
    assert_eq!(lines(fixture, Role::Format), ["vendor/bin/phpcbf"]);
}

#[test]
fn split_components_are_no_projects_of_their_own() {
    let report = report(
        r#"
-- composer.json --
{ "replace": { "demo/log": "self.version" } }
-- src/Log/composer.json --
{ "name": "demo/log" }
-- src/Log/phpunit.xml --
-- src/Log/Log.php --
-- worker/composer.json --
{}
-- worker/composer.lock --"#,
    );
    assert_eq!(report.manifests_found, ["composer.json", "worker/composer.json"]);
}

#[test]
fn a_broken_manifest_names_its_line() {
    let report = report("-- composer.json --\n{\n\"require\": {},\n}");
    assert_eq!(report.ecosystems, ["php"]);
    assert!(report.warnings[0].to_string().starts_with("composer.json:2: invalid JSON"));
}
