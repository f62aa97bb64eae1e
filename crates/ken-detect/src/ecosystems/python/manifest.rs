//! Gathers a package from the many files that may describe it.

use super::ini::Ini;
use super::pyproject::Reader;
use super::requirement::{self, List};
use super::{manager, setuptools};
use crate::files::Files;
use crate::package::{Manager, Package};
use crate::{glob, limits, path};

const PYPROJECT: &str = "pyproject.toml";

pub(super) fn root(files: &Files, dir: &str) -> Option<Package> {
    // The lists in `requirements/` belong to the folder above.
    if path::name(dir) == "requirements" {
        return None;
    }
    let pyproject = files.toml(&path::join(dir, PYPROJECT));
    let describes_package = pyproject["project"].exists() || pyproject.at("tool.poetry").exists();
    let is_conda = |file: &String| files.yaml(file)["dependencies"].exists();
    // Below the root, `setup.py` is as likely to be a module that sets something up.
    let builds = |file: &String| {
        dir == path::ROOT
            || files
                .text(file)
                .is_some_and(|it| it.contains("setuptools") || it.contains("distutils"))
    };
    let manifest = (files.find(dir, &[PYPROJECT]).filter(|_| describes_package))
        .or_else(|| files.find(dir, &["pixi.toml", "Pipfile"]))
        .or_else(|| files.find(dir, &["setup.py"]).filter(builds))
        .or_else(|| {
            requirement::files_in(files, dir)
                .into_iter()
                .next()
                .filter(|it| path::parent(it) == dir)
        })
        .or_else(|| files.find(dir, &["environment.yml", "environment.yaml"]).filter(is_conda))
        .or_else(|| files.find(dir, &[PYPROJECT, "setup.cfg"]))
        .or_else(|| {
            files
                .find(dir, &["manage.py"])
                .filter(|_| files.is_dir(&path::join(dir, "requirements")))
        })?;
    Some(package(files, &manifest, manager::detect(files, &manifest)))
}

pub(super) fn members(files: &Files, root: &Package) -> Vec<Package> {
    let file = root.file(PYPROJECT);
    let workspace = files.toml(&file).at("tool.uv.workspace");
    let excluded: Vec<String> = workspace["exclude"].texts().map(|it| format!("!{it}")).collect();
    let patterns = workspace["members"].texts().chain(excluded.iter().map(String::as_str));
    let manifests = glob::folders(files, &file, patterns)
        .into_iter()
        .filter_map(|dir| files.find(&dir, &[PYPROJECT]));
    manifests.map(|manifest| package(files, &manifest, root.manager.clone())).collect()
}

fn package(files: &Files, manifest: &str, manager: Manager) -> Package {
    let dir = path::parent(manifest);
    let pyproject = files.toml(&path::join(dir, PYPROJECT));
    let field = |key| pyproject["project"][key].text().or(pyproject.at("tool.poetry")[key].text());
    let mut package = Package::new(manifest, field("name"), manager);
    package.version = field("version").map(str::to_owned);

    for name in
        [PYPROJECT, "hatch.toml", "pixi.toml", "Pipfile", "environment.yml", "environment.yaml"]
    {
        let Some(file) = files.find(dir, &[name]) else { continue };
        let mut reader = Reader { file: &file, dependencies: &mut package.dependencies };
        match name {
            PYPROJECT => reader.pyproject(pyproject),
            "hatch.toml" => reader.hatch(files.toml(&file)),
            "pixi.toml" => reader.pixi(files.toml(&file)),
            "Pipfile" => reader.pipfile(files.toml(&file)),
            _ => reader.conda(files.yaml(&file)),
        }
        package.other_manifests.push(file);
    }
    for written in
        pyproject.at("tool.setuptools.dynamic.dependencies.file").texts().take(limits::CHAIN)
    {
        // The usual names are read below, as lists that can be installed by themselves.
        let Some(file) = path::resolve(dir, written).filter(|it| !it.contains("requirements"))
        else {
            continue;
        };
        let lines = files.text(&file).unwrap_or_default().lines().zip(1..);
        package
            .dependencies
            .extend(lines.filter_map(|(it, line)| List::Main.requirement(it, &file, line)));
    }
    setuptools::read_cfg(files, &mut package);
    setuptools::read_py(files, &mut package);
    package
        .other_manifests
        .extend(["setup.py", "setup.cfg"].iter().filter_map(|it| files.find(dir, &[it])));

    // Beside another manager, a requirements file is an export, indirect dependencies and all.
    let is_empty = package.dependencies.iter().all(|it| List::of(it) == List::Build);
    if is_empty || matches!(package.manager.name, "pip" | "conda") {
        let (lists, dependencies) = requirement::read_all(files, requirement::files_in(files, dir));
        package.dependencies.extend(dependencies);
        package.other_manifests.extend(lists);
    }
    let tox = package.file("tox.ini");
    let ini = Ini::parse(files.text(&tox));
    let for_tox = ini
        .value("testenv", "deps")
        .iter()
        .filter_map(|&(it, line)| List::Tox.requirement(it, &tox, line));
    package.dependencies.extend(for_tox);
    package
}
