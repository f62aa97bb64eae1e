//! Whether a project is a package that can be built and installed, or only an application.

use super::requirement;
use crate::files::Files;
use crate::package::Package;
use crate::path;

/// Folders that setuptools never takes for a package.
#[rustfmt::skip]
const NEVER_PACKAGES: &[&str] = &[
    "benchmark", "benchmarks", "bin", "build", "changelog", "ci", "debian", "dist", "doc", "docs",
    "documentation", "env", "example", "examples", "exercise", "exercises", "fabfile", "htmlcov",
    "manpages", "news", "newsfragments", "python", "requirements", "scripts", "site_scons", "tasks",
    "test", "tests", "tools", "unit_test", "unit_tests", "util", "utils", "venv",
];

/// Whether the folder is a package that can be built, rather than only configured tools.
pub(super) fn is_installable(files: &Files, package: &Package) -> bool {
    let pyproject = files.toml(&package.file("pyproject.toml"));
    let has_lists = !requirement::files_in(files, &package.dir).is_empty();
    let is_described =
        pyproject["project"].exists() && (pyproject["build-system"].exists() || !has_lists);
    let has_metadata =
        || files.text(&package.file("setup.cfg")).is_some_and(|it| it.contains("[options]"));
    is_described && backend_finds_source(files, package)
        || files.is_file(&package.file("setup.py"))
        || has_metadata()
}

/// Whether installing puts the project's own modules into its environment.
pub(super) fn is_importable(files: &Files, package: &Package) -> bool {
    let pyproject = files.toml(&package.file("pyproject.toml"));
    match package.manager.name {
        "poetry" => {
            !pyproject.at("tool.poetry.package-mode").is_false()
                && poetry_can_install_itself(files, package)
        }
        "uv" => pyproject["build-system"].exists() || pyproject.at("tool.uv.package").is_true(),
        "pipenv" | "conda" => false,
        _ => is_installable(files, package),
    }
}

/// Poetry fails where it should install the project itself and cannot find its source or readme.
pub(super) fn poetry_can_install_itself(files: &Files, package: &Package) -> bool {
    let pyproject = files.toml(&package.file("pyproject.toml"));
    let poetry = pyproject.at("tool.poetry");
    let has_source = poetry["packages"].exists() || has_own_module(files, package);
    let mut readmes = poetry["readme"].texts().chain(pyproject.at("project.readme").texts());
    let has_readme =
        readmes.all(|it| path::resolve(&package.dir, it).is_some_and(|it| files.is_file(&it)));
    poetry["package-mode"].is_false() || has_source && has_readme
}

/// Whether the build backend can tell which code to package, where nothing says so.
fn backend_finds_source(files: &Files, package: &Package) -> bool {
    let pyproject = files.toml(&package.file("pyproject.toml"));
    match pyproject.at("build-system.build-backend").text() {
        Some("hatchling.build") => {
            pyproject.at("tool.hatch.build").exists()
                || files.is_file(&package.file("hatch.toml"))
                || has_own_module(files, package)
        }
        // It refuses to choose among several folders.
        None | Some("setuptools.build_meta") => {
            let names = files.folder(&package.dir).folders();
            let mut packages = names.filter(|name| {
                !name.starts_with('_')
                    && !name.contains(['.', '-'])
                    && !NEVER_PACKAGES.contains(name)
                    && files.find(&package.file(name), &["*.py"]).is_some()
            });
            pyproject.at("tool.setuptools").exists()
                || files.is_dir(&package.file("src"))
                || packages.nth(1).is_none()
        }
        Some(_) => true,
    }
}

/// Whether a module or a folder has the project's name.
fn has_own_module(files: &Files, package: &Package) -> bool {
    let module = requirement::normalise(&package.name).replace('-', "_");
    let is_there = |dir: &str| {
        let folder = files.folder(&package.file(dir));
        let mut names =
            folder.folders().chain(folder.files().filter_map(|it| it.strip_suffix(".py")));
        names.any(|name| name.eq_ignore_ascii_case(&module))
    };
    is_there(path::ROOT) || is_there("src")
}
