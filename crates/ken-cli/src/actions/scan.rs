//! `ken --scan DIR…`.

use std::cmp::Reverse;
use std::io::{self, Write};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use ken_detect::{Options, Project, Report};
use ken_ops::scan::{self, Failed, Inventory};

use super::cannot_enter;
use crate::args::{Args, Format};
use crate::failure::{Failure, Outcome};
use crate::output::{self, View, markdown, style};
use crate::terminal::Progress;

pub(super) fn run(args: &Args, dirs: &[PathBuf]) -> Outcome {
    // In `--scan --json DIR`, the folder has been taken for a task's name.
    let written = dirs.iter().map(PathBuf::as_path).chain(args.words.iter().map(Path::new));
    let open = |dir: &Path| {
        dir.read_dir().and_then(|_| dunce::canonicalize(dir)).map_err(|it| cannot_enter(dir, &it))
    };
    let dirs = written.map(open).collect::<Result<Vec<_>, _>>()?;
    let Some(base) = common_folder(&dirs) else {
        return Err(
            Failure::usage("`--scan` takes the folders to search").hint("run `ken --scan .`")
        );
    };
    let progress = Progress::start("looking for repositories");
    let found = scan::repositories(dirs);
    let (roots, mut options) = (&found.repositories, args.options());
    // Every core has a repository of its own already.
    options.threads = false;
    let mut inventory = Inventory::default();
    if args.format() == Format::Json {
        stream(roots, &options, &progress, &mut inventory)?;
    } else {
        sum_up(roots, &base, &options, &progress, &mut inventory)?;
    }
    drop(progress);

    let caution = style::caution("warning:");
    for (dir, error) in &found.unreadable {
        output::say(format!("{caution} cannot search {}: {error}", style::plain(dir.display())));
    }
    if roots.is_empty() {
        output::say(format!("{caution} no folder there has a .git"));
    }
    if args.format() != Format::Json {
        output::show(&inventory, args.format())?;
    }
    Ok(i32::from(!inventory.failed.is_empty() || !found.unreadable.is_empty()))
}

fn detect(root: &Path, options: &Options) -> Result<Report, String> {
    root.read_dir().map_err(|error| format!("cannot open the folder: {error}"))?;
    Ok(Project::open(root, options).report())
}

/// Prints a line for each repository, and keeps nothing but the failures.
fn stream(
    roots: &[PathBuf],
    options: &Options,
    progress: &Progress,
    inventory: &mut Inventory,
) -> io::Result<()> {
    let line =
        |root: &Path| serde_json::to_string(&detect(root, options)?).map_err(|it| it.to_string());
    let (mut done, mut written) = (0, Ok(()));
    scan::each(roots, line, |root, line| {
        let line = line.unwrap_or_else(|error| {
            let failed = Failed { project_root: root.to_string_lossy().into_owned(), error };
            let line = serde_json::json!(failed).to_string();
            inventory.add_failed(failed);
            line
        });
        done += 1;
        progress.set(format_args!("{done} of {}", roots.len()));
        written =
            progress.above(|| io::stdout().write_all((style::plain_data(line) + "\n").as_bytes()));
        if written.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    })?;
    output::ignoring_closed_pipe(written)
}

fn sum_up(
    roots: &[PathBuf],
    base: &Path,
    options: &Options,
    progress: &Progress,
    inventory: &mut Inventory,
) -> io::Result<()> {
    scan::each(
        roots,
        |root| detect(root, options),
        |root, report| {
            let below = root.strip_prefix(base).ok().filter(|it| !it.as_os_str().is_empty());
            let name =
                below.or_else(|| root.file_name().map(Path::new)).unwrap_or(root).to_string_lossy();
            match report {
                Ok(report) => inventory.add(&name, report),
                Err(error) => {
                    inventory.add_failed(Failed { project_root: name.into_owned(), error });
                }
            }
            progress.set(format_args!("{} of {}", inventory.repositories, roots.len()));
            ControlFlow::Continue(())
        },
    )
}

/// The folder from which the summary names the repositories.
fn common_folder(dirs: &[PathBuf]) -> Option<PathBuf> {
    let mut around = dirs.first()?.ancestors();
    Some(
        around
            .find(|it| dirs.iter().all(|dir| dir.starts_with(it)))
            .unwrap_or(Path::new(""))
            .into(),
    )
}

/// A name, a version and the repositories that have both.
type Row<'a> = (&'a str, &'a str, &'a [Rc<str>]);

/// The languages, then the technologies, each with the most used first.
fn tables(inventory: &Inventory) -> [(&'static str, Vec<Row<'_>>); 2] {
    let mut languages: Vec<Row<'_>> =
        inventory.languages.iter().map(|(name, users)| (&**name, "", &**users)).collect();
    languages.sort_by_key(|(.., users)| Reverse(users.len()));
    let mut technologies: Vec<_> = inventory.technologies.iter().collect();
    technologies.sort_by_cached_key(|(_, it)| Reverse(it.values().map(Vec::len).sum::<usize>()));
    let technologies = technologies.into_iter().flat_map(|(name, versions)| {
        versions.iter().map(move |(version, users)| (&**name, &**version, &**users))
    });
    [("Main languages", languages), ("Technologies", technologies.collect())]
}

fn lists(inventory: &Inventory) -> impl Iterator<Item = (&'static str, Vec<String>)> {
    let names = |all: &[Rc<str>]| all.iter().map(ToString::to_string).collect::<Vec<_>>();
    let failed = inventory.failed.iter().map(|it| format!("{}: {}", it.project_root, it.error));
    let lists = [
        ("No test command", names(&inventory.without_tests)),
        ("With warnings", names(&inventory.with_warnings)),
        ("Not detected", failed.collect()),
    ];
    lists.into_iter().filter(|(_, names)| !names.is_empty())
}

fn title(inventory: &Inventory) -> String {
    let count = inventory.repositories;
    format!("{count} {}", if count == 1 { "repository" } else { "repositories" })
}

impl View for Inventory {
    fn text(&self) -> String {
        let mut text = style::bold(title(self)) + "\n";
        for (heading, rows) in tables(self).into_iter().filter(|(_, rows)| !rows.is_empty()) {
            text += &format!("\n{}\n", style::bold(heading));
            let label = |(name, version, _): &Row<'_>| format!("{name} {version}");
            let width = rows.iter().map(|it| style::width(&label(it))).max().unwrap_or(0).min(40);
            for row @ (.., users) in &rows {
                let label = style::name(style::pad(&label(row), width));
                text +=
                    &format!("  {label} {:>4}  {}\n", users.len(), style::dim(users.join(", ")));
            }
        }
        for (heading, names) in lists(self) {
            text += &format!("\n{} ({})\n", style::bold(heading), names.len());
            text.extend(names.iter().map(|name| format!("  {}\n", style::plain(name))));
        }
        text
    }

    fn markdown(&self) -> String {
        let mut page = format!("# {}\n", title(self));
        let [(languages, by_language), (technologies, by_technology)] = tables(self);
        let cells = |(name, version, users): Row<'_>| {
            [name, version, &users.len().to_string(), &users.join(", ")].map(markdown::text)
        };
        let rows =
            by_language.into_iter().map(cells).map(|[name, _, count, users]| [name, count, users]);
        let table = markdown::table(["Language", "Count", "Repositories"], rows);
        page += &format!("\n## {languages}\n\n{table}");
        let heads = ["Technology", "Version", "Count", "Repositories"];
        let table = markdown::table(heads, by_technology.into_iter().map(cells));
        page += &format!("\n## {technologies}\n\n{table}");
        for (heading, names) in lists(self) {
            page += &format!("\n## {heading} ({})\n\n", names.len());
            page.extend(names.iter().map(|name| format!("- {}\n", markdown::text(name))));
        }
        page
    }
}
