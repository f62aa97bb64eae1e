//! Composer's install, and the tools that the project has among its dependencies.

use super::manifest::{self, PHPUNIT_CONFIGS};
use crate::command::Command;
use crate::ecosystems::toolbox::{Offer, Toolbox};
use crate::ecosystems::{Convention, each_file};
use crate::evidence::Evidence;
use crate::path;
use crate::role::Role;
use crate::scope::Scope;

#[rustfmt::skip]
static TOOLBOX: Toolbox = Toolbox {
    offers: &[
        Offer { key: "pest", packages: &["pestphp/pest*"], configs: PHPUNIT_CONFIGS },
        Offer { key: "codecept run", packages: &["codeception/codeception"], configs: &["codeception.*"] },
        Offer {
            key: "phpunit",
            packages: &["phpunit/phpunit", "orchestra/testbench*", "yoast/phpunit-polyfills", "brianium/paratest", "symfony/test-pack", "drupal/core-dev"],
            configs: PHPUNIT_CONFIGS,
        },
        Offer { key: "simple-phpunit", packages: &["symfony/phpunit-bridge"], configs: PHPUNIT_CONFIGS },
        Offer { key: "phpspec run", packages: &["phpspec/phpspec"], configs: &["phpspec.*"] },
        Offer { key: "tester", packages: &["nette/tester"], configs: &[] },
        Offer { key: "behat", packages: &["behat/behat"], configs: &["behat.*"] },
        Offer { key: "phpbench run", packages: &["phpbench/phpbench"], configs: &["phpbench.json*"] },
        Offer {
            key: "phpstan analyse",
            packages: &["phpstan/phpstan*", "*/larastan", "szepeviktor/phpstan-wordpress"],
            configs: &["phpstan.neon*", "phpstan.dist.neon", ".phpstan.neon*"],
        },
        Offer { key: "psalm", packages: &["vimeo/psalm", "psalm/plugin-*"], configs: &["psalm.xml*"] },
        Offer { key: "phan", packages: &["phan/phan"], configs: &[".phan/config.php"] },
        Offer { key: "phpcs", packages: CODE_SNIFFER, configs: CODE_SNIFFER_CONFIGS },
        Offer { key: "pint", packages: &["laravel/pint"], configs: &["pint.json"] },
        Offer { key: "php-cs-fixer fix", packages: &["friendsofphp/php-cs-fixer", "php-cs-fixer/shim"], configs: &[".php-cs-fixer.*", ".php_cs", ".php_cs.dist"] },
        Offer { key: "ecs", packages: &["symplify/easy-coding-standard"], configs: &["ecs.php"] },
        Offer { key: "phpcbf", packages: CODE_SNIFFER, configs: CODE_SNIFFER_CONFIGS },
    ],
    is_from_project: |run| run.program.trim_start_matches("./").starts_with("vendor/bin/"),
};

const CODE_SNIFFER: &[&str] = &[
    "squizlabs/php_codesniffer",
    "doctrine/coding-standard",
    "slevomat/coding-standard",
    "laminas/laminas-coding-standard",
    "wp-coding-standards/wpcs",
    "drupal/coder",
    "*/*-codesniffer",
];
const CODE_SNIFFER_CONFIGS: &[&str] = &["phpcs.xml*", ".phpcs.xml*"];

pub(super) fn of(scope: Scope<'_>, role: Role) -> Option<Convention> {
    match role {
        Role::Install => {
            let command = Command::new(scope.dir(), ["composer", "install"]);
            Some(Convention::new(command, scope.package.manager.evidence.clone()))
        }
        Role::Dev => server(scope),
        Role::Build => None,
        Role::Syntax => {
            let step = each_file::check(scope, "php", "*.php", "php -l")?;
            let evidence = scope.manifest("php -l parses its source");
            Some(Convention::new(Command::of(scope.dir(), step), evidence))
        }
        _ => installed_tool(scope, role),
    }
}

fn installed_tool(scope: Scope<'_>, role: Role) -> Option<Convention> {
    let pick = TOOLBOX.pick(scope, role)?;
    let paths = match pick.tool.key {
        "pest" | "phpunit" | "simple-phpunit" | "tester" => {
            let folder = scope.files().folder(scope.dir());
            let tests = folder.folders().find(|it| matches!(*it, "tests" | "test" | "Tests"));
            if tests.is_none() && !pick.is_configured {
                return None;
            }
            tests.into_iter().map(str::to_owned).collect()
        }
        "phpstan analyse" | "phpcs" | "phpcbf" | "php-cs-fixer fix" | "ecs"
            if !pick.is_configured =>
        {
            source_paths(scope, pick.tool.key == "php-cs-fixer fix")
        }
        _ => Vec::new(),
    };
    let paths: Vec<&str> = paths.iter().map(String::as_str).collect();
    let (mut words, seen) = pick.words(scope, role, &paths);
    let bin = manifest::bin_dir(scope.files(), scope.package);
    words[0] = format!("{}/{}", path::as_argument(&bin), words[0]);
    Some(Convention::new(Command::new(scope.dir(), words), pick.evidence).citing(seen))
}

/// The source folders, for a tool that has no configuration to tell it. PHP CS Fixer takes only
/// one, and leaves out `vendor` by itself.
fn source_paths(scope: Scope<'_>, takes_one: bool) -> Vec<String> {
    let mut dirs = scope.source_dirs("php");
    dirs.retain(|dir| dir != path::ROOT);
    if dirs.is_empty() || takes_one && dirs.len() > 1 { vec![path::ROOT.to_owned()] } else { dirs }
}

fn server(scope: Scope<'_>) -> Option<Convention> {
    let servers: [(&str, &[&str]); 5] = [
        ("artisan", &["php", "artisan", "serve"]),
        ("spark", &["php", "spark", "serve"]),
        ("yii", &["php", "yii", "serve"]),
        ("bin/cake", &["bin/cake", "server"]),
        ("public/index.php", &["php", "-S", "localhost:8000", "-t", "public"]),
    ];
    servers.into_iter().find_map(|(marker, words)| {
        let evidence =
            Evidence::of(scope.files().find(scope.dir(), &[marker])?, "starts the application");
        Some(Convention::new(Command::new(scope.dir(), words.iter().copied()), evidence))
    })
}
