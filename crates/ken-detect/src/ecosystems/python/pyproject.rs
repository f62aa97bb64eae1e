//! The dependencies of `pyproject.toml`, and of the TOML files that managers keep beside it.

use super::requirement::List;
use crate::package::{Class, Dependency};
use crate::path;
use crate::tree::Node;

pub(super) struct Reader<'a> {
    pub file: &'a str,
    pub dependencies: &'a mut Vec<Dependency>,
}

impl Reader<'_> {
    pub(super) fn pyproject(&mut self, root: &Node) {
        let tool = &root["tool"];
        self.lines(root.at("project.dependencies"), List::Main);
        for (name, lines) in root.at("project.optional-dependencies").entries() {
            self.lines(lines, List::Extra(name));
        }
        for (name, lines) in
            root["dependency-groups"].entries().chain(tool.at("pdm.dev-dependencies").entries())
        {
            self.lines(lines, List::Group(name));
        }
        self.lines(tool.at("uv.dev-dependencies"), List::Group("dev"));
        self.lines(root.at("build-system.requires"), List::Build);
        self.poetry(&tool["poetry"]);
        self.hatch(&tool["hatch"]);
        self.pixi(&tool["pixi"]);
        for (name, source) in tool.at("uv.sources").entries() {
            let name = super::requirement::normalise(name);
            let dir =
                source["path"].text().and_then(|it| path::resolve(path::parent(self.file), it));
            self.dependencies
                .iter_mut()
                .filter(|it| it.name == name)
                .for_each(|it| it.dir.clone_from(&dir));
        }
    }

    fn poetry(&mut self, poetry: &Node) {
        self.table(&poetry["dependencies"], List::Main);
        self.table(&poetry["dev-dependencies"], List::Group("dev"));
        for (name, group) in poetry["group"].entries() {
            self.table(&group["dependencies"], List::Group(name));
        }
    }

    pub(super) fn hatch(&mut self, hatch: &Node) {
        for (name, environment) in hatch["envs"].entries() {
            self.lines(&environment["dependencies"], List::Environment(name));
            self.lines(&environment["extra-dependencies"], List::Environment(name));
        }
    }

    pub(super) fn pixi(&mut self, pixi: &Node) {
        let features = pixi["feature"].entries().map(|(name, it)| (it, List::Environment(name)));
        for (holder, list) in [(pixi, List::Main)].into_iter().chain(features) {
            self.table(&holder["dependencies"], list);
            self.table(&holder["pypi-dependencies"], list);
        }
    }

    pub(super) fn pipfile(&mut self, pipfile: &Node) {
        self.table(&pipfile["packages"], List::Main);
        self.table(&pipfile["dev-packages"], List::Group("dev"));
    }

    /// A conda environment, whose entries read like `conda-forge::numpy=2.1`.
    pub(super) fn conda(&mut self, environment: &Node) {
        for entry in environment["dependencies"].items() {
            self.lines(&entry["pip"], List::Main);
            let Some(text) = entry.text().and_then(|it| it.rsplit("::").next()) else { continue };
            let (name, version) =
                text.split_at(text.find(['=', '<', '>', ' ']).unwrap_or(text.len()));
            let dependency = List::Main.dependency(name, self.file, entry.line);
            self.add(dependency.version(Some(version.trim_start_matches(['=', ' ']))));
        }
    }

    /// A list of requirement lines.
    fn lines(&mut self, lines: &Node, list: List<'_>) {
        for line in lines.items() {
            self.dependencies
                .extend(line.text().and_then(|it| list.requirement(it, self.file, line.line)));
        }
    }

    /// A table from names to a version, a table, or a list of tables for several Pythons.
    fn table(&mut self, table: &Node, list: List<'_>) {
        for (name, node) in table.entries() {
            let spec = node.items().first().unwrap_or(node);
            let version =
                spec.text().or(spec["version"].text()).map(|it| it.trim_start_matches("=="));
            let mut dependency = list.dependency(name, self.file, node.line).version(version);
            dependency.features = spec["extras"].texts().map(str::to_owned).collect();
            dependency.dir =
                spec["path"].text().and_then(|it| path::resolve(path::parent(self.file), it));
            if spec["optional"].is_true() {
                dependency.class = Class::Optional;
            }
            self.add(dependency);
        }
    }

    fn add(&mut self, dependency: Dependency) {
        if !matches!(dependency.name.as_str(), "python" | "pip") {
            self.dependencies.push(dependency);
        }
    }
}
