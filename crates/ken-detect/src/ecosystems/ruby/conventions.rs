//! Bundler's install, Rails' commands, and the tools that are in the bundle.

use super::{manifest, rake};
use crate::command::Command;
use crate::ecosystems::toolbox::{Offer, Toolbox};
use crate::ecosystems::{Convention, each_file};
use crate::evidence::Evidence;
use crate::package::Dependency;
use crate::path;
use crate::role::Role;
use crate::scope::Scope;

#[rustfmt::skip]
static TOOLBOX: Toolbox = Toolbox {
    offers: &[
        Offer { key: "standardrb", packages: &["standard", "standardrb"], configs: &[".standard.yml"] },
        Offer { key: "rubocop", packages: &["rubocop*", "*-rubocop", "*_rubocop"], configs: &[".rubocop.yml"] },
        Offer { key: "srb tc", packages: &["sorbet", "sorbet-static*"], configs: &["sorbet/config"] },
        Offer { key: "steep check", packages: &["steep"], configs: &["Steepfile"] },
    ],
    is_from_project: |run| run.is_wrapped_by(&["bundle exec"]) || run.program.contains("bin/"),
};

pub(super) fn of(scope: Scope<'_>, role: Role) -> Vec<Convention> {
    let convention = match role {
        Role::Install => scope.files().find_upwards(scope.dir(), manifest::GEMFILES).map(|file| {
            let command = Command::new(path::parent(&file), ["bundle", "install"]);
            Convention::new(command, Evidence::of(file, "lists the gems to install"))
        }),
        Role::Dev => server(scope),
        Role::Build => build(scope),
        Role::Test => return specs(scope).into_iter().chain(tests(scope)).collect(),
        Role::Lint | Role::Format | Role::Typecheck => installed_tool(scope, role),
        Role::Syntax => each_file::check(scope, "ruby", "*.rb", "ruby -c").map(|step| {
            Convention::new(
                Command::of(scope.dir(), step),
                scope.manifest("ruby -c parses its source"),
            )
        }),
        Role::FormatCheck | Role::Bench => None,
    };
    convention.into_iter().collect()
}

/// A program of the bundle's, where there is one.
pub(super) fn bundled<S: Into<String>>(
    scope: Scope<'_>,
    words: impl IntoIterator<Item = S>,
) -> Command {
    let has_bundle = scope.files().find_upwards(scope.dir(), manifest::GEMFILES).is_some();
    let launcher = ["bundle", "exec"].into_iter().filter(|_| has_bundle).map(str::to_owned);
    Command::new(scope.dir(), launcher.chain(words.into_iter().map(Into::into)))
}

/// A command of Rails, if the package is an application or an engine.
fn rails(scope: Scope<'_>, subcommand: &str) -> Option<Command> {
    let binstub = scope.files().is_executable(&scope.package.file("bin/rails"));
    if binstub {
        return Some(Command::new(scope.dir(), ["bin/rails", subcommand]));
    }
    let application = scope.files().find(scope.dir(), &["config/application.rb"]);
    application
        .and(gem(scope, &["rails", "railties"]))
        .map(|_| bundled(scope, ["rails", subcommand]))
}

fn gem(scope: Scope<'_>, names: &[&str]) -> Option<Evidence> {
    names.iter().find_map(|name| scope.dependency(name)).map(Dependency::evidence)
}

fn test_file(scope: Scope<'_>, folder: &str, is_test: fn(&str) -> bool) -> Option<Evidence> {
    let folder = scope.package.file(folder);
    let is_test = |file: &str| path::contains(&folder, file) && is_test(path::name(file));
    let file = scope.files().is_dir(&folder).then(|| scope.find_file(is_test))??;
    Some(Evidence::of(file, "is a test"))
}

fn specs(scope: Scope<'_>) -> Option<Convention> {
    let evidence = test_file(scope, "spec", |name| name.ends_with("_spec.rb"))?;
    let has = |prefix| scope.package.dependencies.iter().any(|it| it.name.starts_with(prefix));
    let is_minitest = has("minitest") && !has("rspec");
    let command =
        if is_minitest { loading(scope, "spec", "*_spec") } else { bundled(scope, ["rspec"]) };
    Some(Convention::new(command, evidence))
}

/// Minitest and test-unit run whatever tests have been loaded.
fn loading(scope: Scope<'_>, folder: &str, stems: &str) -> Command {
    let code = format!(r#"Dir.glob("./{folder}/**/{stems}.rb").each {{ |file| require file }}"#);
    bundled(scope, ["ruby", "-Ilib", &format!("-I{folder}"), "-e", &code])
}

fn tests(scope: Scope<'_>) -> Option<Convention> {
    let evidence = test_file(scope, "test", |name| {
        let stem = name.strip_suffix(".rb").filter(|stem| *stem != "test_helper");
        stem.is_some_and(|stem| stem.ends_with("_test") || stem.starts_with("test_"))
    })?;
    // A gem may declare the task in a way that cannot be read.
    let seen = scope.seen("rake test").next().map(|run| run.evidence.because("runs rake test"));
    let command = rails(scope, "test").unwrap_or_else(|| match seen {
        Some(_) => rake::command(scope.files(), scope.package).args(["test"]),
        None => loading(scope, "test", "{*_test,test_*}"),
    });
    Some(Convention::new(command, evidence).citing(seen))
}

/// The linters are the formatters too. The type checkers cannot run without their configuration.
fn installed_tool(scope: Scope<'_>, role: Role) -> Option<Convention> {
    let pick = TOOLBOX.pick(scope, if role == Role::Format { Role::Lint } else { role });
    let pick = pick.filter(|pick| pick.is_configured || role != Role::Typecheck)?;
    let (words, config) = pick.words(scope, role, &[]);
    Some(Convention::new(bundled(scope, words), pick.evidence).citing(config))
}

fn jekyll(scope: Scope<'_>, subcommand: &str) -> Option<Convention> {
    scope.files().find(scope.dir(), &["_config.yml"])?;
    let evidence = gem(scope, &["jekyll", "github-pages"])?;
    Some(Convention::new(bundled(scope, ["jekyll", subcommand]), evidence))
}

fn server(scope: Scope<'_>) -> Option<Convention> {
    let Some(rackup) = scope.files().find(scope.dir(), &["config.ru"]) else {
        return jekyll(scope, "serve");
    };
    let command = rails(scope, "server").unwrap_or_else(|| {
        bundled(scope, [if scope.dependency("puma").is_some() { "puma" } else { "rackup" }])
    });
    Some(Convention::new(command, Evidence::of(rackup, "starts the application")))
}

fn build(scope: Scope<'_>) -> Option<Convention> {
    let Some(gemspec) = manifest::gemspecs(scope.files(), scope.dir()).into_iter().next() else {
        return jekyll(scope, "build");
    };
    let command =
        Command::new(scope.dir(), ["gem", "build", &path::as_argument(path::name(&gemspec))]);
    Some(Convention::new(command, Evidence::of(gemspec, "describes a gem")))
}
