//! Type checking, which depends on the framework and on the shape of `tsconfig.json`.

use super::manager;
use crate::analysis::ToolUse;
use crate::ecosystems::Convention;
use crate::evidence::Evidence;
use crate::files::Files;
use crate::path;
use crate::scope::Scope;
use crate::tree::Node;

pub(super) fn convention(scope: Scope<'_>) -> Option<Convention> {
    let file = scope.files().find(scope.dir(), &["tsconfig.json"])?;
    let config = scope.files().jsonc(&file);
    let declared =
        |name| scope.package.dependency(name).or_else(|| scope.workspace.root.dependency(name));
    let own = |name| scope.package.dependency(name);
    let run = |provider: &str, line: &str| {
        manager::run_tool(scope, provider, line.split(' ').map(str::to_owned).collect())
    };
    // Only a framework's own checker can read its components.
    let (dependency, command) = if let Some(dependency) = own("@astrojs/check") {
        (dependency, run("astro", "astro check"))
    } else if let Some(dependency) = own("svelte-check") {
        let sync = own("@sveltejs/kit").map(|_| run("@sveltejs/kit", "svelte-kit sync").main);
        (dependency, run("svelte-check", "svelte-check").after(sync))
    } else if let Some(dependency) = own("nuxt") {
        own("vue-tsc")?;
        (dependency, run("nuxt", "nuxt typecheck"))
    } else {
        let dependency = own("vue-tsc").or_else(|| declared("typescript"))?;
        let program = if dependency.name == "vue-tsc" { "vue-tsc" } else { "tsc" };
        let mode = if only_refers(config) { "-b" } else { "--noEmit" };
        (dependency, run(&dependency.name, &format!("{program} {mode}")))
    };
    Some(
        Convention::new(command, Evidence::of(file, "configures TypeScript"))
            .citing([dependency.evidence()]),
    )
}

/// Whether a run of the compiler would pass without having read a file.
pub(super) fn checks_nothing(files: &Files, run: &ToolUse) -> bool {
    matches!(run.tool.key, "tsc" | "vue-tsc" | "tsgo")
        && !run.has(&["-b", "--build", "-p", "--project"])
        && run.args().iter().all(|arg| arg.starts_with('-'))
        && only_refers(files.jsonc(&path::join(&run.dir, "tsconfig.json")))
}

/// Whether a run of the compiler would leave its output among the source files.
pub(super) fn writes_beside_source(files: &Files, run: &ToolUse) -> bool {
    let config = files.jsonc(&path::join(&run.dir, "tsconfig.json"));
    let options = &config["compilerOptions"];
    run.tool.key == "tsc"
        && run.args().is_empty()
        && config.exists()
        && !config["extends"].exists()
        && !options["noEmit"].is_true()
        && !["outDir", "outFile", "declarationDir"].iter().any(|it| options[it].exists())
}

fn only_refers(config: &Node) -> bool {
    let is_empty = |key| config[key].items().is_empty();
    !is_empty("references")
        && is_empty("files")
        && is_empty("include")
        && (config["files"].exists() || config["include"].exists())
}
