//! `ken --agents-md`.

use std::collections::HashSet;

use ken_detect::report::{PackageReport, RoleCommand};
use ken_detect::{Project, Report, Role, path};
use ken_ops::section::Update;
use serde::Serialize;
use similar::TextDiff;

use crate::args::Args;
use crate::failure::{Failure, Outcome};
use crate::output::{self, View, counted, markdown, style};

const FILE: &str = "AGENTS.md";
// With one row for each of the ten roles, these keep the section under 40 lines.
const PACKAGES: usize = 8;
const TECHNOLOGIES: usize = 16;
const COMMANDS: usize = 3;
const FOLDERS: usize = 6;
/// A longer line is of more use behind its role's name.
const LINE_BYTES: usize = 160;

pub(super) fn refresh(args: &Args, project: &Project) -> Outcome {
    let report = project.report();
    output::warn(&report.warnings);
    let cannot = |error| Failure::new(format!("cannot update {FILE}: {error}"));
    let update = Update::plan(project.root(), FILE, &section(&report)).map_err(cannot)?;
    let (stale, written) = (update.is_stale(), update.is_stale() && !args.dry_run);
    if written {
        update.apply().map_err(cannot)?;
    }
    let [old, new] = [&update.old, &update.new]
        .map(|it| it.lines().map(|it| format!("{it}\n")).collect::<String>());
    let diff = TextDiff::from_lines(&old, &new).unified_diff().header(FILE, FILE).to_string();
    output::show(&Refreshed { file: FILE, stale, written, diff }, args.format())?;
    Ok(i32::from(stale && !written))
}

#[derive(Serialize)]
struct Refreshed {
    file: &'static str,
    stale: bool,
    written: bool,
    /// Between the section that the file had and the true one.
    diff: String,
}

impl View for Refreshed {
    fn text(&self) -> String {
        let paint = |line: &str| match line.as_bytes().first() {
            Some(b'+') => style::good(line),
            Some(b'-') => style::bad(line),
            _ => style::plain(line),
        };
        match (self.stale, self.written) {
            (false, _) => format!("{FILE} is up to date\n"),
            (true, true) => format!("Wrote ken's section of {FILE}\n"),
            (true, false) => self.diff.lines().map(|line| paint(line) + "\n").collect(),
        }
    }
}

/// Versions, times and the root folder's name are left out, so that every clone gives the same.
fn section(report: &Report) -> String {
    let mut text =
        "## Project facts\n\n`ken --agents-md` writes this section; edit outside it.\n\n"
            .to_owned();
    let managers = report.packages.iter().map(|it| it.manager.as_str()).filter(|it| !it.is_empty());
    let technologies = report.frameworks.iter().map(|it| &it.name);
    let technologies = technologies
        .chain(report.test_frameworks.iter().map(|it| &it.name))
        .chain(&report.databases)
        .chain(report.technologies.iter().map(|it| &it.name));
    let technologies =
        technologies.map(String::as_str).filter(|name| managers.clone().all(|it| it != *name));
    let kinds = report.monorepo.iter().flat_map(|it| [&it.kind].into_iter().chain(&it.nested));
    for (label, names) in [
        ("Languages", names(report.languages.iter().map(String::as_str))),
        ("Package managers", names(managers.clone())),
        ("Monorepo", names(kinds.map(String::as_str))),
        ("Stack", names(technologies)),
    ] {
        text.extend((!names.is_empty()).then(|| format!("- {label}: {names}\n")));
    }
    let mut packages: Vec<[String; 4]> = report.packages.iter().filter_map(package_row).collect();
    if packages.len() > PACKAGES {
        let rest = packages.split_off(PACKAGES - 1).len();
        packages.push([
            format!("and {rest} more: see `ken --detect --json`"),
            String::new(),
            String::new(),
            String::new(),
        ]);
    }
    if !packages.is_empty() {
        text +=
            &format!("\n{}", markdown::table(["Folder", "Language", "Source", "Tests"], packages));
    }
    let rows = report.commands.iter().filter(|(_, it)| !it.is_empty());
    let rows: Vec<_> = rows.map(|(&role, it)| [role.to_string(), commands(role, it)]).collect();
    if !rows.is_empty() {
        text += &format!("\n{}", markdown::table(["To", "Run at the root"], rows));
    }
    // Without the blank line, the closing marker would end up in a table.
    text.trim_end().to_owned() + "\n\n"
}

fn names<'a>(all: impl Iterator<Item = &'a str>) -> String {
    let mut seen = HashSet::new();
    let distinct = all.filter(|it| seen.insert(*it));
    distinct.take(TECHNOLOGIES).map(markdown::text).collect::<Vec<_>>().join(", ")
}

fn package_row(package: &PackageReport) -> Option<[String; 4]> {
    let folders = |dirs: &[String]| {
        let shown: Vec<&str> = dirs.iter().take(FOLDERS).map(String::as_str).collect();
        literals(&shown) + if dirs.len() > FOLDERS { ", …" } else { "" }
    };
    let is_empty = package.source_dirs.is_empty() && package.test_dirs.is_empty();
    (!is_empty || package.path != path::ROOT).then(|| {
        let language = markdown::text(&package.language);
        [
            literals(&[&package.path]),
            language,
            folders(&package.source_dirs),
            folders(&package.test_dirs),
        ]
    })
}

fn commands(role: Role, all: &[RoleCommand]) -> String {
    if all.len() > COMMANDS || all.iter().any(|it| it.run.len() > LINE_BYTES) {
        return format!("`ken {role}` ({})", counted(all.len(), "command"));
    }
    literals(&all.iter().map(|it| it.run.as_str()).collect::<Vec<_>>())
}

/// A cell of code spans, unless a text would look like a marker or could end the cell from one.
fn literals(texts: &[&str]) -> String {
    let is_awkward = |text: &&str| ["<!--", "-->", r"\|"].iter().any(|it| text.contains(it));
    let write = if texts.iter().any(is_awkward) { markdown::text } else { markdown::code };
    texts.iter().copied().map(write).collect::<Vec<_>>().join(", ")
}
