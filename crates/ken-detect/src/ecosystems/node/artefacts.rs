//! The folders that Node's tools write.

use crate::clean::Artefact;
use crate::config::Word;
use crate::files::Files;
use crate::package::Package;

#[rustfmt::skip]
pub(super) const ALL: &[Artefact] = &[
    Artefact::dependencies(&["node_modules"]).reserved().marked_by(&[
        ".package-lock.json", ".modules.yaml", ".yarn-integrity", ".yarn-state.yml",
    ]),
    Artefact::dependencies(&[".yarn/cache", ".yarn/unplugged", ".pnpm-store"]).reserved(),
    Artefact::output(&[".next"]).reserved().marked_by(&["BUILD_ID", "build-manifest.json"]),
    Artefact::output(&[
        ".angular", ".astro", ".docusaurus", ".nuxt", ".nx/cache", ".nyc_output", ".parcel-cache",
        ".svelte-kit", ".turbo", ".vercel/output", ".vitepress/cache", ".vitepress/dist",
        "docs/.vitepress/cache", "docs/.vitepress/dist", "playwright-report", "storybook-static",
    ]).reserved(),
    Artefact::output(&["dist"]).written_by(&[
        "@angular/cli", "@nestjs/cli", "@rsbuild/core", "@vue/cli-service", "astro", "parcel",
        "tsdown", "tsup", "unbuild", "vite", "webpack",
    ]),
    Artefact::output(&["build"]).written_by(&[
        "@docusaurus/core", "@react-router/dev", "@remix-run/dev", "@sveltejs/adapter-node",
        "@sveltejs/adapter-static", "react-scripts",
    ]),
    Artefact::output(&["coverage"])
        .marked_by(&["lcov.info", "coverage-final.json"])
        .written_by(&["c8", "jest", "nyc", "vitest"]),
    Artefact::output(&[".output"]).written_by(&["nitropack", "nuxt"]),
    Artefact::output(&[".cache"]).written_by(&["gatsby"]),
    Artefact::output(&["_site"]).written_by(&["@11ty/eleventy"]),
    Artefact::output(&["test-results"]).written_by(&["@playwright/test"]),
];

/// Where the TypeScript compiler is told to write.
pub(super) fn output_folders(files: &Files, package: &Package) -> Vec<Word> {
    let names = files.folder(&package.dir).files();
    let configs = names.filter(|name| name.starts_with("tsconfig") && name.ends_with(".json"));
    let folders = configs.map(|name| package.file(name)).flat_map(|file| {
        let options = &files.jsonc(&file)["compilerOptions"];
        let keys: &[&str] =
            if options["noEmit"].is_true() { &[] } else { &["outDir", "declarationDir"] };
        keys.iter().flat_map(|&key| Word::all_in(&file, &options[key])).collect::<Vec<_>>()
    });
    folders.collect()
}

pub(super) fn listed(files: &Files, package: &Package) -> Vec<Word> {
    let file = package.file("package.json");
    let lists = ["ken.clean", "opi.clean"].map(|key| files.json(&file).at(key));
    lists.into_iter().flat_map(|list| Word::all_in(&file, list)).collect()
}
