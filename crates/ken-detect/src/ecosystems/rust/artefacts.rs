//! The folders that Cargo writes.

use crate::clean::Artefact;
use crate::config::Word;
use crate::files::Files;
use crate::package::Package;

pub(super) const ALL: &[Artefact] = &[
    Artefact::output(&["target", "fuzz/target"])
        .marked_by(&["CACHEDIR.TAG"])
        .written_by(&["cargo"]),
    Artefact::output(&["*"]).marked_by(&[".rustc_info.json"]),
];

pub(super) fn output_folders(files: &Files, package: &Package) -> Vec<Word> {
    let file = package.file(".cargo/config.toml");
    Word::all_in(&file, files.toml(&file).at("build.target-dir"))
}
