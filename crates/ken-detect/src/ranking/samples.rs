//! The settings files, such as `.env`, that a project says to make from a committed sample.

use std::collections::{BTreeMap, BTreeSet};

use super::Choice;
use crate::command::Command;
use crate::evidence::Evidence;
use crate::files::Files;
use crate::layout::FolderKind;
use crate::package::{Class, Dependency, Package};
use crate::project::Project;
use crate::scope::Scope;
use crate::{ci, limits, path};

const READMES: &[&str] = &["README.md", "readme.md", "Readme.md", "README.rst", "README"];
/// Where a package may keep its settings.
const FOLDERS: [&str; 4] = [path::ROOT, "config", "configs", "conf"];
/// The libraries that read `.env` without saying so in their names.
const LOADERS: &[&str] = &[
    "@nestjs/config",
    "django-environ",
    "environs",
    "laravel/framework",
    "pydantic-settings",
    "python-decouple",
];
const VERBS: &[&str] = &["cp", "copy", "mv", "rename", "duplicate", "create"];
const NEGATIONS: &[&str] = &["never", "don", "not"];
const SAMPLE_WORDS: &[&str] = &["example", "sample", "template", "dist", "default", "defaults"];
/// These mark settings for another machine than a developer's.
const ELSEWHERE_WORDS: &[&str] =
    &["prod", "production", "staging", "ci", "docker", "codespaces", "preview"];

/// Two settings files as the project writes them, of which it says to make one from the other.
type Pair<'a> = [&'a str; 2];

/// The commands that make those files in `dir` and below. Each leaves an existing file alone.
pub(super) fn copies(project: &Project, scopes: &[Scope<'_>], dir: &str) -> Vec<Choice> {
    let files = project.files();
    let folders = folders_with_settings(files, scopes, dir);
    if folders.is_empty() {
        return Vec::new();
    }
    let mut found: BTreeMap<String, (String, Evidence)> = BTreeMap::new();
    let mut add = |sample: String, copy: String, evidence: &Evidence| {
        let is_better = |(old, _): &(String, _)| !is_sample(old) && is_sample(&sample);
        if path::contains(dir, &copy) && found.get(&copy).is_none_or(is_better) {
            found.insert(copy, (sample, evidence.clone()));
        }
    };
    for (pair, evidence) in instructions(files, &folders).take(limits::SAMPLES) {
        // A bare name is for whichever folder has the sample, since a `cd` may have come before.
        let own = path::parent(&evidence.file);
        let is_local = own != path::ROOT && folders.contains(own);
        let others = folders.iter().map(String::as_str).filter(|_| !is_local);
        let starts = [own, path::ROOT].into_iter().chain(others);
        for (sample, copy) in starts.filter_map(|start| resolve(files, start, pair)) {
            add(sample, copy, &evidence);
        }
    }
    for task in folders.iter().filter_map(|dir| project.tasks_in(dir).first()) {
        if let Some(lack) = &task.lacks
            && let Some(sample) = sample_of(files, &lack.file)
        {
            add(sample, lack.file.clone(), &lack.evidence);
        }
    }
    for package in scopes.iter().flat_map(|scope| scope.packages()) {
        let copy = package.file(".env");
        let sample = folders.contains(&package.dir).then(|| sample_of(files, &copy)).flatten();
        if let Some((sample, loader)) = sample.zip(loader(package)) {
            let is_taken = found.values().any(|(taken, _)| *taken == sample);
            if !is_taken && path::contains(dir, &copy) {
                found.entry(copy).or_insert((sample, loader.evidence()));
            }
        }
    }
    let choices = found.into_iter().map(|(copy, (sample, evidence))| {
        let evidence = evidence.because(format!("needs {copy}, of which {sample} is a sample"));
        Choice::new(Command::copy(&sample, &copy), vec![evidence], None)
    });
    choices.collect()
}

/// The dependency by which an application reads `.env` when it starts.
fn loader(package: &Package) -> Option<&Dependency> {
    let mut needed = package.dependencies.iter().filter(|it| it.class == Class::Production);
    needed.find(|it| it.name.contains("dotenv") || LOADERS.contains(&it.name.as_str()))
}

/// The sample beside a settings file that git ignores.
pub(super) fn sample_of(files: &Files, copy: &str) -> Option<String> {
    let (dir, name) = (path::parent(copy), path::name(copy));
    let samples = SAMPLE_WORDS.iter().map(|word| format!("{name}.{word}"));
    samples.filter(|_| is_settings(name)).find_map(|it| Some(resolve(files, dir, [&it, name])?.0))
}

fn folders_with_settings(files: &Files, scopes: &[Scope<'_>], dir: &str) -> BTreeSet<String> {
    let packages = scopes.iter().flat_map(|scope| scope.packages()).map(|it| it.dir.as_str());
    let has_settings = |dir: &str| files.folder(dir).files().any(is_settings);
    let tops = [dir].into_iter().chain(scopes.iter().map(|scope| scope.dir()));
    let below = tops.flat_map(|top| FOLDERS.map(|folder| path::join(top, folder)));
    let members = packages.filter(|dir| has_settings(dir));
    let members = members.filter(|dir| FolderKind::along(dir) == FolderKind::Product);
    below
        .filter(|dir| has_settings(dir))
        .chain(members.map(str::to_owned))
        .take(limits::SAMPLES)
        .collect()
}

/// What the READMEs of the root and of `folders` say, then the contributor docs and CI.
fn instructions<'a>(
    files: &'a Files,
    folders: &BTreeSet<String>,
) -> impl Iterator<Item = (Pair<'a>, Evidence)> {
    let dirs = folders.iter().map(String::as_str).filter(|dir| *dir != path::ROOT);
    let readmes = dirs.chain([path::ROOT]).filter_map(|dir| files.find(dir, READMES));
    let readmes = readmes.filter_map(|file| Some((files.text(&file)?, file, 1)));
    let steps = ci::steps(files).iter().rev().filter(|it| it.script.text.contains("env"));
    let steps = steps.map(|it| (it.script.text.as_str(), it.file.clone(), it.script.line));
    readmes.chain(steps).flat_map(|(text, file, first)| {
        // A sentence may be wrapped, so each line is read with the next.
        let next = text.lines().skip(1).chain([""]);
        let lines = text.lines().zip(next).zip(first..);
        let lines = lines.filter(|((text, next), _)| text.contains("env") || next.contains("env"));
        lines.flat_map(move |((text, next), line)| {
            let evidence = Evidence::at(&file, line, "");
            let clauses = text.rsplit("&&").zip([next].into_iter().chain(std::iter::repeat("")));
            let pairs = clauses.filter_map(|(clause, rest)| pair_in(clause, rest));
            pairs.map(move |pair| (pair, evidence.clone()))
        })
    })
}

/// The files that a clause says to copy. `rest` may finish it.
fn pair_in<'a>(clause: &'a str, rest: &'a str) -> Option<Pair<'a>> {
    let is_one_of = |list: &[&str], word: &str| list.iter().any(|it| word.eq_ignore_ascii_case(it));
    let verb = words(clause).position(|word| is_one_of(VERBS, word))?;
    if words(clause).take(verb).any(|word| is_one_of(NEGATIONS, word)) {
        return None;
    }
    let paths = || words(clause).chain(words(rest)).filter(|word| is_settings(path::name(word)));
    let first = paths().next()?;
    let others = || paths().filter(|it| path::name(it) != path::name(first));
    // "Create `.env.local` or `.env` from `.env.example`" names its sample last.
    let last_sample = words(clause).find(|it| is_settings(path::name(it)) && is_sample(it));
    let pair = [first, last_sample.filter(|_| !is_sample(first)).or_else(|| others().next())?];
    // Prose also says to create a file that overrides another.
    (pair.into_iter().any(is_sample) || words(clause).any(|word| word == "cp")).then_some(pair)
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    let is_in_path = |letter: char| letter.is_alphanumeric() || "./_-".contains(letter);
    text.split(move |it| !is_in_path(it)).map(|word| word.trim_end_matches('.'))
}

/// The sample and its copy, if the pair fits a reader who stands in `dir`. Git must ignore the
/// copy, or its secrets might be committed.
fn resolve(files: &Files, dir: &str, [first, second]: Pair<'_>) -> Option<(String, String)> {
    [(first, second), (second, first)].into_iter().find_map(|(sample, copy)| {
        let sample = path::resolve(dir, sample).filter(|it| files.is_file(it))?;
        let start = if copy.contains('/') { dir } else { path::parent(&sample) };
        let copy = path::resolve(start, copy)?;
        let is_sound = (is_sample(&sample) || !files.is_ignored(&sample))
            && !is_sample(&copy)
            && files.is_dir(path::parent(&copy))
            && files.is_ignored(&copy);
        is_sound.then_some((sample, copy))
    })
}

/// Whether a file is named like `.env`, `.env.example`, `env.sample` or `example.env`.
fn is_settings(name: &str) -> bool {
    let is_named_so = name.starts_with(".env") && path::has_word(name, &["env"])
        || name.ends_with(".env")
        || name.starts_with("env.") && is_sample(name);
    is_named_so && !path::has_word(name, ELSEWHERE_WORDS)
}

pub(super) fn is_sample(file: &str) -> bool {
    path::has_word(path::name(file), SAMPLE_WORDS)
}

#[cfg(test)]
mod tests {
    use crate::role::Role;
    use crate::testing::{lines, report};

    const PACKAGE: &str = "-- package.json --\n{}\n-- .gitignore --\n.env\n.env.local\n";

    fn copies(fixture: &str) -> Vec<String> {
        let lines = lines(fixture, Role::Install).into_iter();
        lines.filter_map(|it| Some(it.split_once(" || ")?.1.to_owned())).collect()
    }

    #[test]
    fn the_copy_follows_the_install_and_spares_an_existing_file() {
        let fixture = format!("{PACKAGE}-- .env.example --\n-- README.md --\ncp .env.example .env");
        let expected = ["npm install", "test -e .env || cp .env.example .env"];
        assert_eq!(lines(&fixture, Role::Install), expected);
        let (before, after) = (report(&fixture), report(&format!("{fixture}\n-- .env --")));
        assert_eq!(before.fingerprint, after.fingerprint);
        assert!(before.warnings.is_empty() && after.warnings.is_empty());
    }

    #[test]
    fn any_wording_and_any_name_will_do() {
        for (sample, text, copy) in [
            (".env.sample", "Copy `.env.sample` to `.env`.", ".env"),
            ("example.env", "Create a **.env** file based on [example.env](example.env)", ".env"),
            (".env.exemplo", "$ cp ./.env.exemplo ./.env", ".env"),
            (".env.example", "Create `.env.local` (or `.env`) from `.env.example`", ".env.local"),
            (".env.example", "Copy the `.env.example` file\nto `.env`", ".env"),
            ("config/.env.example", "cp config/.env.example config/.env", "config/.env"),
            (".env.example", "cp .env.test .env\ncp .env.example .env\n-- .env.test --", ".env"),
        ] {
            let fixture = format!("{PACKAGE}-- {sample} --\n-- README.md --\n{text}");
            assert_eq!(copies(&fixture), [format!("cp {sample} {copy}")], "{text}");
        }
    }

    #[test]
    fn a_sample_is_found_in_the_workspace_that_has_it() {
        let fixture = "-- api/package.json --\n{}\n-- api/a.js --\n-- api/.env.example --\n\
            -- .gitignore --\n.env*\n-- CONTRIBUTING.md --\n```sh\n";
        for text in ["cd api\ncp .env.example .env", "cp api/.env.example api/.env"] {
            let found = copies(&format!("{fixture}{text}"));
            assert_eq!(found, ["cp api/.env.example api/.env"], "{text}");
        }
    }

    #[test]
    fn every_copy_of_a_line_is_made_and_none_among_examples() {
        let fixture = "-- package.json --\n{\"workspaces\": [\"*/*\"]}\n-- .gitignore --\n.env*\n\
            -- apps/a/package.json --\n{}\n-- apps/a/.env.example --\n-- .env.test.dist --\n\
            -- examples/b/package.json --\n{}\n-- examples/b/.env.example --\n\
            -- README.md --\ncp .env.test.dist .env.test && cd apps/a && cp .env.example .env";
        assert_eq!(
            copies(fixture),
            ["cp .env.test.dist .env.test", "cp apps/a/.env.example apps/a/.env"]
        );
    }

    #[test]
    fn an_application_that_loads_the_settings_needs_no_instruction() {
        let with = |class: &str| {
            let manifest = format!("-- package.json --\n{{\"{class}\": {{\"dotenv\": \"1\"}}}}");
            copies(&format!("{manifest}\n-- .gitignore --\n.env\n-- .env.example --"))
        };
        assert_eq!(with("dependencies"), ["cp .env.example .env"]);
        assert_eq!(with("devDependencies"), [""; 0]);
    }

    #[test]
    fn a_makefile_that_includes_the_settings_needs_their_sample() {
        let fixture = "-- go.mod --\nmodule x\n-- .gitignore --\n.env\n\
            -- Makefile --\ninclude .env\ntest:\n\tgo test -race ./...\n";
        assert_eq!(lines(fixture, Role::Test), ["go test ./..."]);
        assert_eq!(lines(&fixture.replace("include", "-include"), Role::Test), ["make test"]);
        let with_sample = format!("{fixture}-- .env.example --");
        assert_eq!(lines(&with_sample, Role::Test), ["make test"]);
        assert_eq!(copies(&with_sample), ["cp .env.example .env"]);
    }

    #[test]
    fn nothing_is_copied_on_a_guess_or_to_where_git_would_see_it() {
        for (sample, text) in [
            (".env.example", "See .env.example"),
            (".env.test", "`.env` overrides `.env.test`"),
            (".env.example", "cp .env.gone .env"),
            (".env.shared", "`.env.shared` has the defaults. Create `.env.local` to override them"),
            (".env.example", "Never copy .env.example to .env.local"),
            (".env.example", "cp .env.example .env.development"),
            (".env.example", "cp .env.example ../.env"),
            (".env.production", "cp .env.production .env"),
            (".env.local", "cp .env.local .env"),
        ] {
            let fixture = format!("{PACKAGE}-- {sample} --\n-- README.md --\n{text}");
            assert_eq!(copies(&fixture), [""; 0], "{text}");
        }
    }
}
