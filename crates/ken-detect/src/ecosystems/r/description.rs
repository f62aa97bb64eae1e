//! `DESCRIPTION`, in Debian's control format.

use crate::evidence::Evidence;
use crate::files::Files;
use crate::package::{Class, Dependency, Manager, Package};
use crate::project::Project;

pub(super) const NAME: &str = "DESCRIPTION";

struct Field<'a> {
    name: &'a str,
    /// The value's lines, each with its number.
    lines: Vec<(&'a str, u32)>,
}

/// Octave's packages and plain prose have the same file name.
pub(super) fn is_for_r(files: &Files, file: &str) -> bool {
    let mut lines = files.text(file).unwrap_or_default().lines();
    lines.any(|line| line.starts_with("Package:") || line.starts_with("Imports:"))
}

pub(super) fn package_marker(project: &Project) -> Option<Evidence> {
    let mut lines = project.files().text(NAME)?.lines();
    project.marker(&[NAME]).filter(|_| lines.any(|line| line.starts_with("Package:")))
}

pub(super) fn package(files: &Files, file: &str, manager: Manager) -> Package {
    let fields = fields(files, file);
    let value = |name: &str| {
        let field = fields.iter().find(|field| field.name == name)?;
        field.lines.iter().map(|(text, _)| text.trim()).find(|text| !text.is_empty())
    };
    let mut package = Package::new(file, value("Package"), manager);
    // Without a name it describes a project, which cannot be built.
    package.version = value("Package").and(value("Version")).map(str::to_owned);
    for field in &fields {
        let class = match field.name {
            "Depends" | "Imports" | "LinkingTo" => Class::Production,
            "Enhances" => Class::Optional,
            name if name == "Suggests" || name.starts_with("Config/Needs/") => Class::Development,
            _ => continue,
        };
        package.dependencies.extend(dependencies(file, field, class));
    }
    package
}

fn fields<'a>(files: &'a Files, file: &str) -> Vec<Field<'a>> {
    let mut fields: Vec<Field<'_>> = Vec::new();
    let mut first_fault = None;
    for (line, number) in files.text(file).unwrap_or_default().lines().zip(1..) {
        let start = line.split_once(':').filter(|(name, _)| !name.contains([' ', '\t']));
        match (start, fields.last_mut()) {
            _ if line.trim().is_empty() || line.starts_with('#') => {}
            (Some((name, value)), _) => fields.push(Field { name, lines: vec![(value, number)] }),
            (None, Some(field)) if line.starts_with([' ', '\t']) => {
                field.lines.push((line, number));
            }
            (None, _) => first_fault = first_fault.or(Some(number)),
        }
    }
    if let Some(line) = first_fault {
        let reason = "invalid DESCRIPTION: the line is neither `Field: value` nor indented";
        files.warn(Evidence::at(file, line, reason));
    }
    fields
}

/// Reads `a, b (>= 1.0)`, which may break its lines anywhere between words.
fn dependencies(file: &str, field: &Field<'_>, class: Class) -> Vec<Dependency> {
    let mut entries = vec![(String::new(), 0)];
    for &(text, number) in &field.lines {
        for (index, piece) in text.split(',').map(str::trim).enumerate() {
            match entries.last_mut().filter(|(entry, _)| index == 0 && !entry.is_empty()) {
                Some((entry, _)) => entry.extend([" ", piece]),
                None => entries.push((piece.to_owned(), number)),
            }
        }
    }
    let found = entries.iter().filter_map(|(entry, line)| {
        let (name, range) = entry.split_once('(').unwrap_or((entry, ""));
        // `Config/Needs` may name a repository: `owner/name`.
        let name = name.rsplit(['/', ':']).next()?.trim();
        let dependency = Dependency::new(name, class, file, *line).version(range.split(')').next());
        (!matches!(name, "" | "R")).then_some(dependency)
    });
    found.collect()
}
