//! C and C++, with CMake, Meson, the Autotools or a Makefile.

mod autotools;
mod checks;
mod cmake;
mod libraries;
mod make;
mod meson;

use std::collections::BTreeMap;

use super::{Convention, Ecosystem, Info, Offer};
use crate::ci;
use crate::clean::Artefact;
use crate::command::Command;
use crate::evidence::Evidence;
use crate::files::Files;
use crate::language::{Dialect, Language};
use crate::layout::{FolderKind, Walk};
use crate::package::{Manager, Package};
use crate::path;
use crate::profile::Profile;
use crate::project::Project;
use crate::query::{Asked, Gap};
use crate::role::Role;
use crate::scope::Scope;
use crate::security::{Advisory, osv};

pub(super) struct C;

static INFO: Info = Info {
    name: "c",
    managers: &["cmake", "meson", "autotools", "make"],
    programs: &["autoreconf", "configure", "ctest"],
    languages: &[
        Language::new("c", &["c"]),
        Language::new("cpp", &["cc", "cpp", "cxx", "c++", "cppm", "hh", "hpp", "hxx", "cu"]),
    ],
    dialects: &[Dialect { files: Language::new("header", &["h"]), language: language_of_headers }],
    manifests: &[
        "CMakeLists.txt",
        "meson.build",
        "configure.ac",
        "configure.in",
        "Makefile.in",
        "GNUmakefile",
        "makefile",
        "Makefile",
    ],
    absorbs_nested: true,
    profiles: &[
        Profile {
            name: "cpp-library",
            order: 7,
            marker: |project| profile_marker(project, "cpp"),
            supporting: &["*.hpp", "*.hxx", "tests/"],
            aliases: &["c++"],
        },
        Profile {
            name: "c-library",
            order: 8,
            marker: |project| profile_marker(project, "c"),
            supporting: &["*.h", "tests/"],
            aliases: &[],
        },
    ],
    artefacts: &[
        Artefact::output(&["*", "build/*", "out/build/*"])
            .marked_by(&["CMakeCache.txt", "meson-private/coredata.dat"]),
        Artefact::output(&["autom4te.cache"]).reserved().marked_by(&["requests"]),
    ],
    audited_files: &["conan.lock"],
    ..Info::USUAL
};

fn profile_marker(project: &Project, language: &str) -> Option<Evidence> {
    let marker = project.marker(&["CMakeLists.txt", "Makefile", "meson.build"]);
    marker.filter(|_| project.source_files(language) > 0)
}

struct BuildSystem {
    name: &'static str,
    /// The programs by which CI and the docs use it.
    programs: &'static [&'static str],
    /// Its manifest in a folder, if it builds a project from there.
    manifest: fn(&Files, &str) -> Option<String>,
    /// Fills in the name, version and dependencies.
    read: fn(&Files, &mut Package),
    convention: fn(Scope<'_>, Role) -> Option<Convention>,
}

/// In the order that holds where neither CI nor the docs choose.
static SYSTEMS: [BuildSystem; 4] = [cmake::SYSTEM, meson::SYSTEM, autotools::SYSTEM, make::SYSTEM];

impl Ecosystem for C {
    fn info(&self) -> &'static Info {
        &INFO
    }

    fn open(&self, files: &Files, dir: &str) -> Option<Package> {
        let present = SYSTEMS.iter().filter_map(|it| Some((it, (it.manifest)(files, dir)?)));
        let mut present: Vec<_> = present.collect();
        if present.is_empty() || !has_source(files, dir) {
            return None;
        }
        // Every other system's build ends in `make`, so that counts only where none of them is used.
        let programs = present.iter().flat_map(|(it, _)| it.programs).copied();
        let (last, first): (Vec<_>, Vec<_>) =
            programs.partition(|it| make::SYSTEM.programs.contains(it));
        let most_used = || ci::most_used(files, &first).or_else(|| ci::most_used(files, &last));
        let used = (present.len() > 1).then(most_used).flatten();
        let is_used =
            |system: &BuildSystem| used.as_ref().is_none_or(|(it, _)| system.programs.contains(it));
        let (system, manifest) = present.remove(present.iter().position(|(it, _)| is_used(it))?);

        let manager = match used {
            Some((_, evidence)) => Manager::new(system.name, evidence),
            None => Manager::of(system.name, &manifest),
        };
        let mut package = Package::new(&manifest, None, manager);
        package.other_manifests.extend(present.into_iter().map(|(_, manifest)| manifest));
        libraries::read(files, &mut package);
        (system.read)(files, &mut package);
        Some(package)
    }

    /// Most C projects take their libraries from the system, and so have nothing to lock.
    fn audit<'a>(&self, scope: Scope<'a>) -> Asked<'a, Advisory> {
        osv::of_lock_files(scope)
            .ok_or_else(|| Gap::unsupported("only a conan.lock can be audited"))
    }

    fn conventions(&self, scope: Scope<'_>, role: Role) -> Vec<Convention> {
        let system = SYSTEMS.iter().find(|it| it.name == scope.package.manager.name);
        let convention =
            system.and_then(|it| (it.convention)(scope, role)).or_else(|| match role {
                Role::Install => libraries::install(scope),
                Role::Lint => checks::cppcheck(scope),
                Role::Format | Role::FormatCheck => checks::clang_format(scope, role),
                _ => None,
            });
        convention.into_iter().collect()
    }

    fn fit(&self, scope: Scope<'_>, role: Role, offer: Offer<'_>) -> Result<Command, String> {
        let Offer { command, tools, .. } = offer;
        if role == Role::Test && make::is_passed_over_for_check(scope, &command) {
            return Err("CI runs the tests by `make check` instead".into());
        }
        let manager = scope.package.manager.name;
        let compiles = tools.iter().any(|it| it.serves(Role::Build) && it.has(&["-o", "-c"]));
        if compiles && matches!(manager, "cmake" | "meson") {
            return Err(format!("compiles by itself, beside the project's {manager} build"));
        }
        // After `cmake`, a bare `make` builds by a Makefile that is not there to read.
        let builds_unseen = tools.iter().any(|it| it.tool.key == "cmake");
        let mut before_build = tools.iter().take_while(|it| !it.serves(Role::Build));
        if role == Role::Test && before_build.any(|it| it.tool.key == "ctest") && !builds_unseen {
            return Err("runs CTest without building first".into());
        }
        Ok(command)
    }
}

/// Whether `dir` has C or C++ of its own. These build systems also build other languages, and
/// other ecosystems' packages have their own manifests.
fn has_source(files: &Files, dir: &str) -> bool {
    let is_source = |name: &str| {
        let extension = path::extension(name).unwrap_or_default();
        extension == "h" || INFO.languages.iter().any(|it| it.extensions.contains(&extension))
    };
    let enter =
        |it: &str| FolderKind::of(path::strip(dir, it).unwrap_or(it)) == FolderKind::Product;
    Walk::new(files, dir, enter).any(|visit| visit.folder.files().any(is_source))
}

fn language_of_headers(_: &Files, _: &str, counts: &BTreeMap<&'static str, usize>) -> &'static str {
    if counts.get("cpp") > counts.get("c") { "cpp" } else { "c" }
}

/// The folder to build in: `build`, unless the project keeps files of its own under that name or
/// another tool builds there. `marker` is an entry that this tool leaves in its folder.
fn build_dir(scope: Scope<'_>, marker: &str) -> &'static str {
    let files = scope.files();
    let is_free = |name: &&str| {
        // Some file systems would take Bazel's `BUILD` for it.
        let folder = files.folder(scope.dir());
        let is_file = folder.files().any(|it| it.eq_ignore_ascii_case(name));
        let built = files.folder(&scope.package.file(name));
        !is_file && (built.entries().is_empty() || built.get(marker).is_some())
    };
    ["build", "_build"].into_iter().find(is_free).unwrap_or("builddir")
}

#[cfg(test)]
mod tests;
