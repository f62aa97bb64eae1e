//! Cargo's aliases, and its own subcommands that serve no role.

use crate::command::{Command, quote};
use crate::evidence::Evidence;
use crate::files::Files;
use crate::package::Package;
use crate::tasks::{Origin, Task};

pub(super) fn of(files: &Files, package: &Package) -> Vec<Task> {
    let cargo = |name: &str| Command::new(&package.dir, ["cargo", name]);
    let mut tasks = Vec::new();
    if let Some(file) = files.find(&package.dir, &[".cargo/config.toml", ".cargo/config"]) {
        for (name, alias) in
            files.toml(&file)["alias"].entries().filter(|(it, _)| !it.starts_with(['-', '+']))
        {
            let words =
                alias.texts().map(|word| quote(word).into_owned()).collect::<Vec<_>>().join(" ");
            let line = format!("cargo {}", alias.text().unwrap_or(&words));
            let evidence = Evidence::at(&file, alias.line, format!("declares the alias `{name}`"));
            let task = Task::new(Origin::Manifest, "cargo", name, cargo(name), evidence);
            // Most aliases are shorthands for one person's habits.
            tasks.push(Task {
                takes_arguments: true,
                needs_witness: true,
                ..task.running(line, alias.line)
            });
        }
    }
    let offer =
        |name, about| Task::conventional("cargo", name, cargo(name), about, &package.manifest);
    tasks.extend(binary(files, package).map(|_| offer("run", "Run the binary")));
    tasks.push(offer("check", "Compile without producing code"));
    tasks.push(offer("clippy", "Run the linter"));
    tasks.push(offer("fmt", "Format the source"));
    tasks.push(offer("doc", "Build the documentation"));
    tasks
}

/// The evidence that `cargo run` would know what to run in this package.
pub(super) fn binary(files: &Files, package: &Package) -> Option<Evidence> {
    let manifest = files.toml(&package.manifest);
    if let Some(default) = manifest.at("package.default-run").present() {
        return Some(Evidence::at(&package.manifest, default.line, "names the binary to run"));
    }
    let in_bin = files.folder(&package.file("src/bin")).entries();
    let main = files.find(&package.dir, &["src/main.rs"]);
    match (manifest["bin"].items(), in_bin, main) {
        ([bin], _, _) if in_bin.is_empty() || bin["path"].exists() => {
            Some(Evidence::at(&package.manifest, bin.line, "declares a binary"))
        }
        ([], [], Some(main)) => Some(Evidence::of(main, "is a binary")),
        ([] | [_], [_], None) => Some(Evidence::of(package.file("src/bin"), "holds a binary")),
        _ => None,
    }
}
