//! Questions that only a tool can answer: its commands, paired with a pure parser of their output.

mod output;

use std::fmt::Display;

use serde::Serialize;

pub use self::output::{Output, without_credentials};
use crate::command::Command;
use crate::package::{Dependency, Package};
use crate::scope::Scope;

/// What a parser makes of the output.
pub(crate) type Parsed<T> = Result<Vec<T>, Gap>;
type Parser<'a, T> = Box<dyn Fn(&[Output]) -> Result<Partial<T>, Gap> + Send + Sync + 'a>;

/// What a tool found, and what it left out.
pub(crate) type Partial<T> = (Vec<T>, Option<Gap>);

/// A question about a project, whose answer is a list of `T`.
pub struct Query<'a, T> {
    /// The ways to answer it. A later one serves where the tool of an earlier one is missing.
    ways: Vec<Way<'a, T>>,
}

struct Way<'a, T> {
    commands: Vec<Command>,
    parser: Parser<'a, T>,
    how_to_install: Option<&'static str>,
}

/// The answer to a [`Query`].
#[derive(Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "outcome", rename_all = "kebab-case")]
pub enum Outcome<T> {
    /// The tool looked at everything and found nothing.
    Clean,
    /// The tool found these.
    Findings {
        /// At least one.
        findings: Vec<T>,
        /// Why there may be more.
        #[serde(skip_serializing_if = "Option::is_none")]
        incomplete: Option<Gap>,
    },
    /// There is no answer.
    #[serde(untagged)]
    Gap(Gap),
}

/// Why a question has no answer.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Gap {
    /// What kind of gap it is.
    #[serde(rename = "outcome")]
    pub kind: GapKind,
    /// What happened.
    pub cause: String,
    /// What the user can do about it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub remedy: Option<String>,
}

/// The ways in which a question can go unanswered.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum GapKind {
    /// The question does not apply here, which is no failure.
    Unsupported,
    /// The tool is not installed.
    ToolMissing,
    /// The tool erred, skipped something, or printed what cannot be read.
    Failed,
}

/// An [`Outcome`], and the commands that gave it.
#[derive(Debug, Serialize)]
pub struct Answer<T> {
    /// The lines that were run, as typed at the root.
    pub commands: Vec<String>,
    /// What came of them.
    #[serde(flatten)]
    pub outcome: Outcome<T>,
}

impl<'a, T: 'a> Query<'a, T> {
    pub(crate) fn new(
        command: Command,
        parser: impl Fn(&Output) -> Parsed<T> + Send + Sync + 'a,
    ) -> Self {
        Self::of_several([command], move |[output]| parser(output))
    }

    /// A question whose parser needs the output of each command.
    pub(crate) fn of_several<const N: usize>(
        commands: [Command; N],
        parser: impl Fn([&Output; N]) -> Parsed<T> + Send + Sync + 'a,
    ) -> Self {
        let parser = move |outputs: &[Output]| parser(std::array::from_fn(|it| &outputs[it]));
        Self::of_one_way(commands.into(), Box::new(move |outputs| Ok((parser(outputs)?, None))))
    }

    /// A question to a tool that may answer for only a part of the project.
    pub(crate) fn partial(
        command: Command,
        parser: impl Fn(&Output) -> Result<Partial<T>, Gap> + Send + Sync + 'a,
    ) -> Self {
        Self::of_one_way(vec![command], Box::new(move |outputs| parser(&outputs[0])))
    }

    fn of_one_way(commands: Vec<Command>, parser: Parser<'a, T>) -> Self {
        Self { ways: vec![Way { commands, parser, how_to_install: None }] }
    }

    /// A question that the project's files settle.
    pub(crate) fn settled(parsed: Parsed<T>) -> Self
    where
        T: Clone + Send + Sync,
    {
        Self::of_several([], move |[]| parsed.clone())
    }

    /// Names the remedy for a missing tool.
    pub(crate) fn installed_by(mut self, how: &'static str) -> Self {
        self.ways[0].how_to_install = Some(how);
        self
    }

    /// Adds a way to answer for when this one's tool is missing.
    pub(crate) fn or(mut self, other: Option<Self>) -> Self {
        self.ways.extend(other.into_iter().flat_map(|it| it.ways));
        self
    }

    /// Reshapes the findings.
    pub(crate) fn map<U>(
        self,
        reshape: impl Fn(Vec<T>) -> Vec<U> + Copy + Send + Sync + 'a,
    ) -> Query<'a, U> {
        let ways = self.ways.into_iter().map(|Way { commands, parser, how_to_install }| Way {
            commands,
            parser: Box::new(move |outputs| parser(outputs).map(|(all, gap)| (reshape(all), gap))),
            how_to_install,
        });
        Query { ways: ways.collect() }
    }

    /// The commands that are tried first. There are none if the files settle the question.
    pub fn commands(&self) -> &[Command] {
        &self.ways[0].commands
    }

    /// Answers the question, with `run` to run each command.
    pub fn answer(&self, mut run: impl FnMut(&Command) -> Result<Output, Gap>) -> Answer<T> {
        let first = self.ways[0].answer(&mut run);
        let is_missing =
            |it: &Answer<T>| it.outcome.gap().is_some_and(|gap| gap.kind == GapKind::ToolMissing);
        if !is_missing(&first) {
            return first;
        }
        let mut others = self.ways[1..].iter().map(|way| way.answer(&mut run));
        others.find(|answer| !is_missing(answer)).unwrap_or(first)
    }
}

impl<T> Way<'_, T> {
    fn answer(&self, run: impl FnMut(&Command) -> Result<Output, Gap>) -> Answer<T> {
        let outputs: Result<Vec<Output>, Gap> = self.commands.iter().map(run).collect();
        let parsed = outputs.and_then(|outputs| (self.parser)(&outputs));
        let (findings, gap) = parsed.unwrap_or_else(|gap| (Vec::new(), Some(gap)));
        let outcome = match gap.map(|gap| Gap { remedy: self.remedy(&gap), ..gap }) {
            incomplete if !findings.is_empty() => Outcome::Findings { findings, incomplete },
            Some(gap) => Outcome::Gap(gap),
            None => Outcome::Clean,
        };
        Answer { commands: self.commands.iter().map(Command::to_string).collect(), outcome }
    }

    fn remedy(&self, gap: &Gap) -> Option<String> {
        gap.remedy.clone().or_else(|| {
            let command = self.commands.first()?;
            match (gap.kind, self.how_to_install) {
                (GapKind::Unsupported, _) => None,
                (GapKind::ToolMissing, Some(how)) => Some(how.to_owned()),
                (GapKind::ToolMissing, None) => Some(format!("install {}", command.main.program)),
                (GapKind::Failed, _) => Some(format!("run `{command}` to see all that it says")),
            }
        })
    }
}

impl<T> Outcome<T> {
    /// What was found, if anything.
    pub fn findings(&self) -> &[T] {
        if let Self::Findings { findings, .. } = self { findings } else { &[] }
    }

    /// Why there is no answer, or no whole one.
    pub fn gap(&self) -> Option<&Gap> {
        match self {
            Self::Clean => None,
            Self::Findings { incomplete, .. } => incomplete.as_ref(),
            Self::Gap(gap) => Some(gap),
        }
    }

    /// Whether the question applies and still has no whole answer.
    pub fn is_unchecked(&self) -> bool {
        self.gap().is_some_and(|gap| gap.kind != GapKind::Unsupported)
    }
}

impl Gap {
    /// A gap with no remedy of its own. The query then gives its usual one.
    pub fn new(kind: GapKind, cause: impl Display) -> Self {
        Self { kind, cause: cause.to_string(), remedy: None }
    }

    pub(crate) fn unsupported(cause: impl Display) -> Self {
        Self::new(GapKind::Unsupported, cause)
    }

    pub(crate) fn failed(cause: impl Display) -> Self {
        Self::new(GapKind::Failed, cause)
    }

    /// Something that only an install provides is missing.
    pub(crate) fn not_installed(cause: impl Display) -> Self {
        Self::failed(cause).remedy(INSTALL)
    }

    pub(crate) fn remedy(self, remedy: impl Display) -> Self {
        Self { remedy: Some(remedy.to_string()), ..self }
    }
}

/// The remedy for whatever the project's own install provides.
pub(crate) const INSTALL: &str = "run `ken install`";

/// Fails where a workspace has no dependency from outside to ask about. A manifest that could not
/// be read seems to have none, and must not pass for that.
pub(crate) fn require_dependencies(scope: Scope<'_>) -> Result<(), Gap> {
    if outside_dependencies(scope).next().is_some() {
        return Ok(());
    }
    let describes = |package: &Package, file: &String| {
        package.manifest == *file || package.other_manifests.contains(file)
    };
    let mut warnings = scope.files().warnings().into_iter();
    Err(match warnings.find(|it| scope.packages().any(|package| describes(package, &it.path))) {
        Some(warning) => Gap::failed(warning).remedy("mend the file"),
        None => Gap::unsupported("it declares no dependencies"),
    })
}

/// The direct dependencies that are not packages of the workspace itself.
pub(crate) fn outside_dependencies(scope: Scope<'_>) -> impl Iterator<Item = &Dependency> {
    let own: std::collections::HashSet<&str> =
        scope.workspace.members.iter().map(|member| member.name.as_str()).collect();
    let all = scope.packages().flat_map(|package| &package.dependencies);
    // A name that a tool would take for an option is no package's.
    all.filter(move |it| it.dir.is_none() && !own.contains(&*it.name) && !it.name.starts_with('-'))
}

impl<'a, T: Clone + Send + Sync + 'a> From<Gap> for Query<'a, T> {
    fn from(gap: Gap) -> Self {
        Self::settled(Err(gap))
    }
}

/// A query, or why none can be made.
pub(crate) type Asked<'a, T> = Result<Query<'a, T>, Gap>;
