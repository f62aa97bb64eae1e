//! Solutions, in the classic format and in XML.

use super::project;
use crate::evidence::Evidence;
use crate::files::Files;
use crate::path;
use crate::tree::Node;

pub(super) fn is_solution(file: &str) -> bool {
    matches!(path::extension(file), Some("sln" | "slnx"))
}

/// The solution in `dir` with the most projects. One of C++ projects alone is not .NET's.
pub(super) fn main_one(files: &Files, dir: &str) -> Option<String> {
    let solutions = files.folder(dir).files().filter(|it| is_solution(it));
    let solutions = solutions.map(|name| path::join(dir, name)).filter_map(|file| {
        let listed = listed(files, &file);
        let count = listed.iter().filter(|(it, _)| project::is_project(it)).count();
        (count > 0 || listed.is_empty()).then_some((count, file))
    });
    solutions.max().map(|(_, file)| file)
}

/// The project files of a solution.
pub(super) fn projects(files: &Files, file: &str) -> Vec<String> {
    let listed = listed(files, file).into_iter().filter(|(it, _)| project::is_project(it));
    let found = listed.filter_map(|(written, line)| {
        let project = path::resolve(path::parent(file), written).filter(|it| files.is_file(it));
        if project.is_none() {
            files.warn(Evidence::at(file, line, format!("`{written}` is not in the project")));
        }
        project
    });
    found.collect()
}

/// The paths that it lists, as written, with their lines.
fn listed<'a>(files: &'a Files, file: &str) -> Vec<(&'a str, u32)> {
    match path::extension(file) {
        Some("slnx") => {
            let solution = &files.xml(file)["Solution"];
            let folders = [solution].into_iter().chain(solution.all("Folder"));
            let path = |it: &'a Node| Some((it["@Path"].text()?, it.line));
            folders.flat_map(|it| it.all("Project")).filter_map(path).collect()
        }
        Some("sln") => {
            let Some(text) = files.text(file) else { return Vec::new() };
            if !text.contains("Microsoft Visual Studio Solution File") {
                files.warn(Evidence::at(file, 1, "invalid solution: it has no file format header"));
            }
            // Project("{type}") = "name", "path", "{id}"
            let lines =
                text.lines().zip(1..).filter(|(it, _)| it.trim_start().starts_with("Project("));
            lines.filter_map(|(text, line)| Some((text.split('"').nth(5)?, line))).collect()
        }
        _ => Vec::new(),
    }
}
