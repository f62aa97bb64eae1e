//! `ken --updates`: lists outdated dependencies, and has their managers take those that are chosen.

use ken_detect::query::{Answer, Outcome as Found, Query, without_credentials};
use ken_detect::updates::{Jump, Reach, Update};
use ken_detect::{Command, Project};
use ken_ops::capture;
use serde::Serialize;

use super::{answers, checks, menu};
use crate::args::Args;
use crate::failure::{Failure, Outcome};
use crate::output::{self, View, counted, style};
use crate::terminal::Progress;
use crate::terminal::picker::{self, Item};

pub(super) fn run(args: &Args, project: &Project) -> Outcome {
    let queries = queries(project);
    output::warn(&project.warnings());
    if args.dry_run && !args.yes {
        return answers::dry_run(args, "updates", &queries);
    }
    let before = Updates::of(project, answers::ask(project, &queries));
    let asks = !args.yes && menu::is_wanted(args);
    if !args.yes {
        output::show(&before, args.format())?;
    }
    let chosen = match (args.yes, asks) {
        (true, _) => before.offers(Reach::InRange),
        (false, true) => before.choose()?,
        (false, false) => Vec::new(),
    };
    let commands = commands(project, &chosen);
    if args.dry_run {
        output::show(&super::run::Plan::of("updates", &commands), args.format())?;
        return Ok(i32::from(before.is_unchecked()));
    } else if chosen.is_empty() && !args.yes {
        return Ok(i32::from(before.is_unchecked() || before.all().next().is_some()));
    }
    take(args, project, &chosen, &commands, &before)
}

fn queries(project: &Project) -> Vec<Query<'_, Update>> {
    project.workspaces().iter().map(|workspace| project.outdated(workspace)).collect()
}

/// An update of the workspace with this index, and how far to take it.
type Offer<'a> = (usize, &'a Update, Reach);

fn commands(project: &Project, chosen: &[Offer<'_>]) -> Vec<Command> {
    let of_workspace = |(index, workspace)| {
        let own = chosen.iter().filter(|(it, ..)| *it == index);
        project.update_commands(
            workspace,
            &own.map(|&(_, update, reach)| (update, reach)).collect::<Vec<_>>(),
        )
    };
    project.workspaces().iter().enumerate().flat_map(of_workspace).collect()
}

fn take(
    args: &Args,
    project: &Project,
    chosen: &[Offer<'_>],
    commands: &[Command],
    before: &Updates,
) -> Outcome {
    commands.iter().try_for_each(|command| apply(project, command))?;
    // A manager may succeed and move nothing, so the tools are asked again, about the new manifests.
    let project = &Project::open(project.root(), &args.options());
    let ask = || Updates::of(project, answers::ask(project, &queries(project)));
    let asked_again = (!commands.is_empty()).then(ask);
    let after = asked_again.as_ref().unwrap_or(before);
    let taken: Vec<Taken<'_>> = chosen.iter().map(|&offer| Taken::of(offer, after)).collect();
    let has_failed = after.is_unchecked() || taken.iter().any(|it| !it.done);
    let applied = Applied { remaining: after, taken };
    if commands.is_empty() {
        output::show(&applied, args.format())?;
        return Ok(i32::from(has_failed));
    }
    Ok(checks::after_change(args, project, &applied)?.max(has_failed.into()))
}

fn apply(project: &Project, command: &Command) -> Result<(), Failure> {
    super::run::announce(command);
    let captured = {
        let _progress = Progress::start("Updating");
        capture::merged(project.root(), command).map_err(Failure::new)?
    };
    if captured.status == 0 {
        return Ok(());
    }
    let said = style::as_seen(&captured.stdout.text());
    said.lines().for_each(|line| output::say(style::plain(without_credentials(line))));
    let failure = Failure::new(format!("`{command}` exited with status {}", captured.status));
    Err(failure.hint("`git diff` shows what has changed so far"))
}

#[derive(Serialize)]
struct Updates {
    sections: Vec<Section>,
}

#[derive(Serialize)]
struct Section {
    ecosystem: &'static str,
    manager: &'static str,
    path: String,
    #[serde(flatten)]
    answer: Answer<Update>,
}

impl Updates {
    fn of(project: &Project, answers: Vec<Answer<Update>>) -> Self {
        let sections =
            project.workspaces().iter().zip(answers).map(|(workspace, answer)| Section {
                ecosystem: workspace.ecosystem(),
                manager: workspace.root.manager.name,
                path: workspace.root.dir.clone(),
                answer,
            });
        Self { sections: sections.collect() }
    }

    fn is_unchecked(&self) -> bool {
        self.sections.iter().any(|section| section.answer.outcome.is_unchecked())
    }

    fn all(&self) -> impl Iterator<Item = (usize, &Update)> {
        let sections = self.sections.iter().enumerate();
        sections
            .flat_map(|(index, it)| it.answer.outcome.findings().iter().map(move |it| (index, it)))
    }

    fn offers(&self, reach: Reach) -> Vec<Offer<'_>> {
        let moving = self.all().filter(|(_, update)| update.target(reach).is_some());
        moving.map(|(index, update)| (index, update, reach)).collect()
    }

    fn choose(&self) -> Result<Vec<Offer<'_>>, Failure> {
        let (in_range, latest) = (self.offers(Reach::InRange), self.offers(Reach::Latest));
        if latest.is_empty() {
            return Ok(Vec::new());
        }
        let raises = latest.iter().any(|(_, update, _)| update.is_held_back());
        let mut choices = vec![("Leave them as they are", Some(Vec::new()))];
        choices.extend(
            (!in_range.is_empty()).then_some(("Stay inside the declared ranges", Some(in_range))),
        );
        choices.extend(raises.then_some(("Raise the ranges to the latest versions", Some(latest))));
        choices.push(("Choose per package", None));
        let items = choices.iter().map(|(label, offers)| {
            let count = offers.as_ref().map(Vec::len).filter(|&count| count > 0);
            Item::new(*label, count.map(|it| counted(it, "package")).unwrap_or_default())
        });
        let index = picker::one("Update?", items.collect())?.unwrap_or_default();
        choices.swap_remove(index).1.map_or_else(|| self.choose_each(), Ok)
    }

    fn choose_each(&self) -> Result<Vec<Offer<'_>>, Failure> {
        let mut offers = Vec::new();
        for (index, update) in self.all() {
            offers.extend(update.wanted.is_some().then_some((index, update, Reach::InRange)));
            offers.extend(update.is_held_back().then_some((index, update, Reach::Latest)));
        }
        let items = offers.iter().map(|&(index, update, reach)| {
            let effect = if reach == Reach::InRange { "in range" } else { "raises the range" };
            let versions =
                format!("{} → {}", update.current, update.target(reach).unwrap_or_default());
            Item::new(
                &update.name,
                format!("{versions}, {effect} ({})", self.sections[index].name()),
            )
        });
        let picked = picker::several("Update which?", items.collect())?.unwrap_or_default();
        // Of a package's two offers, the later one goes further.
        let mut chosen: Vec<Offer<'_>> =
            picked.into_iter().rev().map(|index| offers[index]).collect();
        chosen.dedup_by(|a, b| std::ptr::eq(a.1, b.1));
        Ok(chosen)
    }
}

impl View for Updates {
    fn text(&self) -> String {
        if self.sections.is_empty() {
            return "The project has no package manifest.\n".to_owned();
        }
        let section =
            |it: &Section| answers::section(&format!("Updates ({})", it.name()), &it.lines());
        self.sections.iter().map(section).collect::<Vec<_>>().join("\n")
    }
}

impl Section {
    fn name(&self) -> String {
        answers::workspace_name(self.ecosystem, &self.path)
    }

    fn lines(&self) -> Vec<String> {
        let updates = match &self.answer.outcome {
            Found::Clean => return vec![format!("{} everything is current", style::good("✓"))],
            Found::Gap(gap) => return answers::gap_lines(gap),
            Found::Findings { findings, .. } => findings,
        };
        let mut lines = Vec::new();
        let mut group = None;
        for (update, row) in
            updates.iter().zip(answers::columns(&updates.iter().map(cells).collect::<Vec<_>>()))
        {
            let breaks = update.jump == Jump::Breaking;
            if group.replace(breaks) != Some(breaks) {
                lines.push(if breaks {
                    style::caution("Breaking")
                } else {
                    style::good("Compatible")
                });
            }
            lines.push(format!("  {row}"));
        }
        lines
    }
}

fn cells(update: &Update) -> [String; 4] {
    let range = match &update.wanted {
        None => "outside the range".to_owned(),
        Some(wanted) if update.is_held_back() => format!("the range allows {wanted}"),
        Some(_) => String::new(),
    };
    [update.name.clone(), update.current.clone(), format!("→ {}", update.latest), range]
}

/// What came of the chosen updates, and what is still outdated.
#[derive(Serialize)]
struct Applied<'a> {
    taken: Vec<Taken<'a>>,
    #[serde(flatten)]
    remaining: &'a Updates,
}

#[derive(Serialize)]
struct Taken<'a> {
    name: &'a str,
    from: &'a str,
    to: &'a str,
    done: bool,
}

impl<'a> Taken<'a> {
    fn of((index, update, reach): Offer<'a>, after: &Updates) -> Self {
        let outcome = after.sections.get(index).map(|section| &section.answer.outcome);
        let done =
            outcome.is_some_and(|it| it.gap().is_none() && update.has_moved(reach, it.findings()));
        Self {
            name: &update.name,
            from: &update.current,
            to: update.target(reach).unwrap_or_default(),
            done,
        }
    }
}

impl View for Applied<'_> {
    fn text(&self) -> String {
        let line = |Taken { name, from, to, done }: &Taken<'_>| match done {
            true => {
                format!("{} {}", style::good("✓"), style::plain(format!("{name} {from} → {to}")))
            }
            false => format!(
                "{} {}",
                style::bad("✗"),
                style::plain(format!("{name} is not at {to}: edit its range by hand"))
            ),
        };
        let mut lines: Vec<String> = self.taken.iter().map(line).collect();
        if lines.is_empty() {
            let is_known =
                self.remaining.sections.iter().all(|it| it.answer.outcome.gap().is_none());
            let reason = if is_known { ", since no range allows a newer version" } else { "" };
            lines.push(format!("nothing{reason}"));
        }
        format!("{}\n{}", answers::section("Updated", &lines), self.remaining.text())
    }
}
