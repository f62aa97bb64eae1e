//! Commands as data, and the one function that writes them for a shell.

use std::borrow::Cow;
use std::fmt;

use crate::path;

/// One or more programs to run in turn, stopping at the first failure.
///
/// Its [`Display`](fmt::Display) form is the line to type at the project root.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Command {
    /// The folder to run in, relative to the project root.
    pub dir: String,
    /// What runs first, such as a configure step.
    pub before: Vec<Step>,
    /// The program that the command is about. Forwarded arguments go to it.
    pub main: Step,
    /// The project's own folder of tools, for steps that are not [`Lookup::Path`].
    pub environment: Option<Environment>,
    /// Whether it only prepares a clone beside a role's real command, and so takes no arguments.
    pub prepares: bool,
    /// The `--` that forwarded arguments need, and its place among the main program's arguments.
    separator: Option<(Separator, usize)>,
}

/// When forwarded arguments need a `--` to get past the program that passes them on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Separator {
    Always,
    /// The program drops the first `--`, so one is needed only to protect another.
    BeforeAnother,
}

/// One program with its arguments.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Step {
    /// Variables to set for it.
    pub env: Vec<(String, String)>,
    /// The program's name or path. For [`Lookup::Shell`], a line of shell.
    pub program: String,
    /// Its arguments, each passed as it stands.
    pub args: Vec<String>,
    /// How the program is found.
    pub lookup: Lookup,
    /// Whether any output means findings, for a tool that lists them and exits 0.
    pub fails_on_output: bool,
}

/// How a step's program is found.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Lookup {
    /// On `PATH`, or from the command's folder if the name has a slash.
    Path,
    /// Among the programs of the command's [`Environment`], and nowhere else.
    InEnvironment,
    /// On `PATH`, with the command's [`Environment`] activated.
    Activated,
    /// On `PATH`. The step creates the command's [`Environment`], so an active one replaces it.
    CreatesEnvironment,
    /// The step is shell text that the user wrote.
    Shell,
    /// No program is needed. The step copies its first argument to its second, unless that exists.
    CopiesIfMissing,
}

/// A folder of installed tools that belongs to the project, such as a virtual environment.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Environment {
    /// The folder, relative to the project root.
    pub dir: String,
    /// The variables that name an active environment, which serves where `dir` does not exist.
    /// Activation sets the first.
    pub variables: &'static [&'static str],
}

impl Step {
    /// A program on `PATH` and its arguments.
    pub fn new<S: Into<String>>(words: impl IntoIterator<Item = S>) -> Self {
        let mut words = words.into_iter().map(Into::into);
        Self {
            env: Vec::new(),
            program: words.next().unwrap_or_default(),
            args: words.collect(),
            lookup: Lookup::Path,
            fails_on_output: false,
        }
    }

    /// The same step, with its program found another way.
    pub fn found(self, lookup: Lookup) -> Self {
        Self { lookup, ..self }
    }

    /// The program and its arguments.
    pub fn words(&self) -> impl Iterator<Item = &str> {
        std::iter::once(&self.program).chain(&self.args).map(String::as_str)
    }
}

impl Command {
    /// A program and its arguments, to run in `dir`.
    pub fn new<S: Into<String>>(dir: &str, words: impl IntoIterator<Item = S>) -> Self {
        Self::of(dir, Step::new(words))
    }

    /// One step, to run in `dir`.
    pub fn of(dir: &str, main: Step) -> Self {
        Self {
            dir: dir.to_owned(),
            before: Vec::new(),
            main,
            environment: None,
            prepares: false,
            separator: None,
        }
    }

    /// A line of shell that the user wrote, to run at the root.
    pub fn shell(line: &str) -> Self {
        Self::of(path::ROOT, Step::new([line]).found(Lookup::Shell))
    }

    /// Copies a file to where there is none yet. Both paths are from the root.
    pub fn copy(from: &str, to: &str) -> Self {
        let words = ["cp".to_owned(), path::as_argument(from), path::as_argument(to)];
        Self::of(path::ROOT, Step::new(words).found(Lookup::CopiesIfMissing)).preparing()
    }

    /// Marks it as one that [`prepares`](Self::prepares).
    pub fn preparing(self) -> Self {
        Self { prepares: true, ..self }
    }

    /// Adds arguments for the main program itself.
    pub fn args<S: Into<String>>(mut self, args: impl IntoIterator<Item = S>) -> Self {
        self.main.args.extend(args.into_iter().map(Into::into));
        self
    }

    /// Adds arguments for whatever the main program runs, behind a `--` where it needs one.
    pub fn forward<S: Into<String>>(mut self, args: impl IntoIterator<Item = S>) -> Self {
        let args: Vec<String> = args.into_iter().map(Into::into).collect();
        let is_needed = |(separator, _): &mut (Separator, usize)| match separator {
            Separator::Always => !args.is_empty(),
            Separator::BeforeAnother => args.iter().any(|arg| arg == "--"),
        };
        if let Some((_, place)) = self.separator.take_if(is_needed) {
            self.main.args.insert(place, "--".into());
        }
        self.args(args)
    }

    /// Sets a variable for the main program.
    pub fn env(mut self, name: &str, value: &str) -> Self {
        self.main.env.push((name.to_owned(), value.to_owned()));
        self
    }

    /// Puts steps in front of those that the command has.
    pub fn after(mut self, steps: impl IntoIterator<Item = Step>) -> Self {
        self.before.splice(..0, steps);
        self
    }

    /// Marks the end of the arguments so far as the place for a `--`.
    pub(crate) fn separated(self, separator: Separator) -> Self {
        Self { separator: Some((separator, self.main.args.len())), ..self }
    }

    /// Names the environment in which its steps may find their programs.
    pub fn within(self, environment: Environment) -> Self {
        Self { environment: Some(environment), ..self }
    }

    /// Makes any output of the main program a failure.
    pub fn failing_on_output(mut self) -> Self {
        self.main.fails_on_output = true;
        self
    }

    /// Every step, in the order they run.
    pub fn steps(&self) -> impl Iterator<Item = &Step> {
        self.before.iter().chain([&self.main])
    }

    /// The line to type in the folder `from`.
    pub fn line_from(&self, from: &str) -> String {
        let mut line = String::with_capacity(64);
        if self.dir != from {
            line.extend([
                "cd ",
                &quote(&path::as_argument(&path::relative(from, &self.dir))),
                " && ",
            ]);
        }
        for step in &self.before {
            self.write_step(step, &mut line);
            line.push_str(" && ");
        }
        self.write_step(&self.main, &mut line);
        line
    }

    fn write_step(&self, step: &Step, line: &mut String) {
        let in_environment = |name: &str| {
            let dir = self.environment.as_ref().map_or(path::ROOT, |environment| &environment.dir);
            quote(&format!("{}/bin/{name}", path::relative(&self.dir, dir))).into_owned()
        };
        match (step.lookup, step.args.as_slice()) {
            (Lookup::Activated, _) => line.extend([". ", &in_environment("activate"), " && "]),
            (Lookup::CopiesIfMissing, [_, to]) => line.extend(["test -e ", &quote(to), " || "]),
            _ => {}
        }
        // `tee` shows the findings, and the tool's errors count as findings too.
        let (open, close) = if step.fails_on_output {
            (r#"test -z "$("#, r#" 2>&1 | tee -a /dev/stderr)""#)
        } else {
            ("", "")
        };
        line.push_str(open);
        for (name, value) in &step.env {
            line.extend([name, "=", &quote(value), " "]);
        }
        line.push_str(&match step.lookup {
            Lookup::Shell => Cow::Borrowed(step.program.as_str()),
            Lookup::InEnvironment => in_environment(&step.program).into(),
            // Unquoted, a first word with `=` would set a variable.
            _ if step.program.contains('=') => single_quoted(&step.program).into(),
            _ => quote(&step.program),
        });
        for arg in &step.args {
            line.extend([" ", &quote(arg)]);
        }
        line.push_str(close);
    }
}

impl fmt::Display for Command {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.line_from(path::ROOT))
    }
}

/// Writes a word so that a POSIX shell passes it on unchanged.
pub fn quote(word: &str) -> Cow<'_, str> {
    let is_plain = |byte: u8| {
        byte.is_ascii_alphanumeric() || matches!(byte, b'+'..=b':' | b'_' | b'=' | b'@' | b'%')
    };
    if !word.is_empty() && !word.starts_with('=') && word.bytes().all(is_plain) {
        Cow::Borrowed(word)
    } else {
        Cow::Owned(single_quoted(word))
    }
}

fn single_quoted(word: &str) -> String {
    format!("'{}'", word.replace('\'', r"'\''"))
}

#[cfg(test)]
mod tests {
    use super::{Command, Environment, Lookup, Separator, Step};

    #[test]
    fn names_stay_text() {
        let command = Command::new("a; rm x", ["make", "it's", "", "$HOME", "--a=b,c"]);
        assert_eq!(command.to_string(), r"cd 'a; rm x' && make 'it'\''s' '' '$HOME' --a=b,c");
        assert_eq!(Command::new("-rf", ["make"]).to_string(), "cd ./-rf && make");
    }

    #[test]
    fn the_separator_comes_once_and_only_with_arguments() {
        let command = Command::new(".", ["npm", "run", "test"]).separated(Separator::Always);
        assert_eq!(command.clone().forward::<&str>([]).to_string(), "npm run test");
        assert_eq!(command.forward(["-a"]).forward(["b"]).to_string(), "npm run test -- -a b");

        let command = Command::new(".", ["bun", "run", "test"]).separated(Separator::BeforeAnother);
        assert_eq!(
            command.forward(["-a"]).forward(["--", "b"]).to_string(),
            "bun run test -- -a -- b"
        );
    }

    #[test]
    fn an_environment_is_named_from_the_commands_folder() {
        let environment = Environment { dir: ".venv".into(), variables: &[] };
        let line = |lookup| {
            let command = Command::of("api", Step::new(["tool"]).found(lookup));
            command.within(environment.clone()).to_string()
        };
        assert_eq!(line(Lookup::InEnvironment), "cd api && ../.venv/bin/tool");
        assert_eq!(line(Lookup::Activated), "cd api && . ../.venv/bin/activate && tool");
    }
}
