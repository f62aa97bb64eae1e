//! The report as a Markdown page.

use ken_detect::report::{Report, Usage};

use crate::output::markdown::{code, table, text};

/// `facts` are the labelled lines that the text view shows too.
pub(super) fn page(report: &Report, facts: Vec<(&'static str, String)>) -> String {
    let facts =
        facts.into_iter().map(|(label, value)| format!("- **{label}:** {}\n", text(&value)));
    let warnings = report.warnings.iter().map(|it| format!("- {}\n", text(&it.to_string())));
    let sections = [
        ("Commands", commands(report)),
        ("Stack", stack(report)),
        ("Technologies", technologies(report)),
        ("Packages", packages(report)),
        ("Domains", domains(report)),
        ("Warnings", warnings.collect()),
    ];
    let sections = sections.into_iter().filter(|(_, body)| !body.is_empty());
    format!(
        "# {}\n\n{}{}\nFingerprint: {}\n",
        text(&report.name),
        facts.collect::<String>(),
        sections.map(|(title, body)| format!("\n## {title}\n\n{body}")).collect::<String>(),
        code(&report.fingerprint)
    )
}

fn table_if_any<const N: usize>(
    heads: [&str; N],
    rows: impl Iterator<Item = [String; N]>,
) -> String {
    let mut rows = rows.peekable();
    if rows.peek().is_some() { table(heads, rows) } else { String::new() }
}

fn optional(value: Option<&String>) -> String {
    value.map(|it| text(it)).unwrap_or_default()
}

fn commands(report: &Report) -> String {
    let all = report.commands.iter().flat_map(|(role, all)| all.iter().map(move |it| (role, it)));
    let rows = all.map(|(role, it)| {
        let why = it.evidence.first().map(ToString::to_string);
        [role.to_string(), code(&it.run), optional(it.language.as_ref()), optional(why.as_ref())]
    });
    table_if_any(["Role", "Command", "Language", "Evidence"], rows)
}

fn stack(report: &Report) -> String {
    let rows = report.stack.iter().map(|(language, it)| {
        let cells = [&it.framework, &it.test_framework, &it.orm, &it.router];
        let [framework, tests, orm, router] = cells.map(|it| optional(it.as_ref()));
        [text(language), framework, tests, orm, router]
    });
    table_if_any(["Language", "Framework", "Tests", "ORM", "Router"], rows)
}

fn technologies(report: &Report) -> String {
    let mut all: Vec<_> = report.technologies.iter().collect();
    all.sort_by_key(|it| &it.category);
    let rows = all.into_iter().map(|it| {
        let usage = match it.usage {
            Some(Usage::Imported) => " (imported)",
            Some(Usage::Declared) => " (only declared)",
            None => "",
        };
        let place = it.evidence.first().map(|it| code(&it.place())).unwrap_or_default();
        [text(&it.category), text(&it.name) + usage, optional(it.version.as_ref()), place]
    });
    table_if_any(["Category", "Technology", "Version", "Evidence"], rows)
}

fn packages(report: &Report) -> String {
    let rows = report.packages.iter().map(|it| {
        let [source, tests] = [&it.source_dirs, &it.test_dirs].map(|dirs| text(&dirs.join(", ")));
        [text(&it.name), code(&it.manifest), text(&it.manager), source, tests]
    });
    table_if_any(["Package", "Manifest", "Manager", "Source", "Tests"], rows)
}

/// Domains that are members have been listed as packages.
fn domains(report: &Report) -> String {
    let folders = report.domains.iter().filter(|_| report.members.is_empty());
    table_if_any(["Domain", "Folder"], folders.map(|it| [text(&it.name), code(&it.path)]))
}
