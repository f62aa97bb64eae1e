//! Ruby, with Bundler and Rake.

mod checks;
mod conventions;
mod manifest;
mod narrowing;
mod rake;
mod statements;

pub(crate) use self::rake::without_bundle as rake_tasks;
use super::{Convention, Ecosystem, Info};
use crate::analysis::{Call, ToolUse};
use crate::checks::Rules;
use crate::clean::Artefact;
use crate::files::Files;
use crate::language::Language;
use crate::narrowing::{Selector, Target};
use crate::package::Package;
use crate::role::Role;
use crate::scope::Scope;
use crate::tasks::Task;

pub(super) struct Ruby;

static INFO: Info = Info {
    name: "ruby",
    managers: &["bundler"],
    languages: &[Language::new("ruby", &["rb"])],
    manifests: &["Gemfile", "gems.rb", "*.gemspec"],
    artefacts: &[
        Artefact::dependencies(&["vendor/bundle"]).reserved(),
        Artefact::output(&["coverage"]).marked_by(&[".resultset.json"]),
        Artefact::output(&[".jekyll-cache", ".yardoc"]).reserved(),
        Artefact::output(&["tmp/cache", "public/assets"]).written_by(&["rails", "railties"]),
        Artefact::output(&["_site"]).written_by(&["jekyll", "github-pages"]),
        Artefact::output(&["pkg"]),
    ],
    audited_files: &["Gemfile.lock", "gems.locked"],
    ..Info::USUAL
};

impl Ecosystem for Ruby {
    fn info(&self) -> &'static Info {
        &INFO
    }

    fn open(&self, files: &Files, dir: &str) -> Option<Package> {
        manifest::package(files, dir)
    }

    fn tasks(&self, files: &Files, package: &Package) -> Vec<Task> {
        rake::of(files, package)
    }

    fn call(&self, words: &[String]) -> Option<Call> {
        rake::call(words)
    }

    fn check_rules(&self) -> &'static Rules {
        &checks::RULES
    }

    fn conventions(&self, scope: Scope<'_>, role: Role) -> Vec<Convention> {
        conventions::of(scope, role)
    }

    fn select(&self, target: Target<'_>, run: &ToolUse) -> Option<Selector> {
        narrowing::select(target, run)
    }
}

#[cfg(test)]
mod tests;
