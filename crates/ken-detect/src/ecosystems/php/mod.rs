//! PHP, with Composer.

mod checks;
mod conventions;
mod manifest;
mod narrowing;
mod scripts;

use super::{Convention, Ecosystem, Info, Offer};
use crate::analysis::{Call, ToolUse};
use crate::checks::Rules;
use crate::clean::Artefact;
use crate::command::Command;
use crate::files::Files;
use crate::language::Language;
use crate::narrowing::{Selector, Target};
use crate::package::Package;
use crate::role::Role;
use crate::scope::Scope;
use crate::tasks::Task;

pub(super) struct Php;

static INFO: Info = Info {
    name: "php",
    managers: &["composer"],
    languages: &[Language::new("php", &["php"])],
    manifests: &[manifest::NAME],
    artefacts: &[
        Artefact::dependencies(&["vendor"]).reserved().marked_by(&["composer/installed.json"]),
        Artefact::output(&[".phpunit.cache"]).reserved(),
        Artefact::output(&["var/cache"]).written_by(&["symfony/framework-bundle"]),
    ],
    audited_files: &["composer.lock"],
    ..Info::USUAL
};

impl Ecosystem for Php {
    fn info(&self) -> &'static Info {
        &INFO
    }

    fn open(&self, files: &Files, dir: &str) -> Option<Package> {
        (!manifest::is_part_of_outer(files, dir)).then(|| manifest::package(files, dir))
    }

    fn tasks(&self, files: &Files, package: &Package) -> Vec<Task> {
        scripts::of(files, package)
    }

    fn call(&self, words: &[String]) -> Option<Call> {
        scripts::call(words)
    }

    fn check_rules(&self) -> &'static Rules {
        &checks::RULES
    }

    fn conventions(&self, scope: Scope<'_>, role: Role) -> Vec<Convention> {
        conventions::of(scope, role).into_iter().collect()
    }

    fn fit(&self, _scope: Scope<'_>, role: Role, offer: Offer<'_>) -> Result<Command, String> {
        let Offer { command, tools, .. } = offer;
        match tools.iter().find(|tool| role == Role::Install && tool.has(&["--no-dev"])) {
            Some(tool) => Err(format!("leaves out the development packages (`{}`)", tool.line())),
            None => Ok(command),
        }
    }

    fn select(&self, target: Target<'_>, run: &ToolUse) -> Option<Selector> {
        narrowing::select(target, run)
    }
}

#[cfg(test)]
mod tests;
