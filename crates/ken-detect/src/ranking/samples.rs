//! The settings files, such as `.env`, that a project says to make from a committed sample.

use std::collections::HashSet;

use super::Choice;
use crate::command::Command;
use crate::evidence::Evidence;
use crate::files::Files;
use crate::project::Project;
use crate::scope::Scope;
use crate::{ci, limits, path};

const READMES: &[&str] = &["README.md", "readme.md", "Readme.md", "README.rst", "README"];
const VERBS: &[&str] = &["cp", "copy", "mv", "rename", "duplicate", "create"];
const SAMPLE_WORDS: &[&str] = &["example", "sample", "template", "dist", "default", "defaults"];
/// These mark settings for another machine than a developer's.
const ELSEWHERE_WORDS: &[&str] = &["prod", "production", "staging", "ci", "docker", "codespaces"];

/// A line that says to copy one settings file to another.
struct Instruction<'a> {
    /// The two paths as written, in either order.
    paths: [&'a str; 2],
    evidence: Evidence,
}

/// The commands that make those files in `dir` and below. Each leaves an existing file alone.
pub(super) fn copies(project: &Project, scopes: &[Scope<'_>], dir: &str) -> Vec<Choice> {
    let files = project.files();
    let packages = scopes.iter().flat_map(|scope| scope.packages());
    let folders = [dir].into_iter().chain(packages.map(|package| package.dir.as_str()));
    let has_settings = |dir: &&str| files.folder(dir).files().any(is_settings);
    let mut folders: Vec<&str> = folders.filter(has_settings).take(limits::SAMPLES).collect();
    folders.dedup();
    if folders.is_empty() {
        return Vec::new();
    }
    // A bare name is for whichever workspace has the sample, since a `cd` may have come before.
    let is_top = |folder: &&str| *folder == dir || scopes.iter().any(|it| it.dir() == *folder);
    let tops: Vec<&str> = folders.iter().copied().filter(is_top).collect();
    let mut made = HashSet::new();
    let mut choices = Vec::new();
    for instruction in instructions(files, &folders).take(limits::SAMPLES) {
        let own = path::parent(&instruction.evidence.file);
        let others = if folders.contains(&own) && own != path::ROOT { &[][..] } else { &tops };
        let starts = [own, path::ROOT].into_iter().chain(others.iter().copied());
        for (sample, copy) in starts.filter_map(|start| instruction.read_from(files, start)) {
            if path::contains(dir, &copy) && made.insert(copy.clone()) {
                let reason = format!("says to make {copy} from {sample}");
                let evidence = vec![instruction.evidence.because(reason)];
                choices.push(Choice::new(Command::copy(&sample, &copy), evidence, None));
            }
        }
    }
    choices
}

/// The instructions in the READMEs of the root and of `folders`, then in the contributor docs and CI.
fn instructions<'a>(files: &'a Files, folders: &[&str]) -> impl Iterator<Item = Instruction<'a>> {
    let readmes = folders.iter().chain([&path::ROOT]).filter_map(|dir| files.find(dir, READMES));
    let readmes = readmes.filter_map(|file| Some((files.text(&file)?, file, 1)));
    let steps = ci::steps(files).iter().rev();
    let steps = steps.map(|it| (it.script.text.as_str(), it.file.clone(), it.script.line));
    readmes.chain(steps).flat_map(|(text, file, first)| {
        let lines = text.lines().zip(first..).filter(|(text, _)| text.contains("env"));
        lines.filter_map(move |(text, line)| Instruction::parse(text, &file, line))
    })
}

impl<'a> Instruction<'a> {
    fn parse(text: &'a str, file: &str, line: u32) -> Option<Self> {
        let is_in_path = |letter: char| letter.is_alphanumeric() || "./_-".contains(letter);
        let words = || text.split(|it| !is_in_path(it)).map(|it| it.trim_end_matches('.'));
        words().find(|word| VERBS.iter().any(|verb| word.eq_ignore_ascii_case(verb)))?;
        let mut paths = words().filter(|word| is_settings(path::name(word)));
        let first = paths.next()?;
        let second = paths.find(|it| path::name(it) != path::name(first))?;
        Some(Self { paths: [first, second], evidence: Evidence::at(file, line, "") })
    }

    /// The sample and its copy, if the paths fit a reader who stands in `dir`. Git must ignore the
    /// copy, or its secrets might be committed.
    fn read_from(&self, files: &Files, dir: &str) -> Option<(String, String)> {
        let [first, second] = self.paths;
        [(first, second), (second, first)].into_iter().find_map(|(sample, copy)| {
            let sample = path::resolve(dir, sample).filter(|it| files.is_file(it))?;
            let copy =
                path::resolve(if copy.contains('/') { dir } else { path::parent(&sample) }, copy)?;
            let is_sound = (has_word(&sample, SAMPLE_WORDS) || !files.is_ignored(&sample))
                && !has_word(&copy, SAMPLE_WORDS)
                && files.is_dir(path::parent(&copy))
                && files.is_ignored(&copy);
            is_sound.then_some((sample, copy))
        })
    }
}

/// Whether a file is named like `.env`, `.env.example`, `env.sample` or `example.env`.
fn is_settings(name: &str) -> bool {
    let is_named_so = name.starts_with(".env") && has_word(name, &["env"])
        || name.ends_with(".env")
        || name.starts_with("env.") && has_word(name, SAMPLE_WORDS);
    is_named_so && !has_word(name, ELSEWHERE_WORDS)
}

fn has_word(file: &str, words: &[&str]) -> bool {
    path::name(file).split(['.', '_', '-']).any(|word| words.contains(&word))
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
            (".env.exemplo", "$ mv ./.env.exemplo ./.env", ".env"),
            (".env.example", "cp .env.example .env.local", ".env.local"),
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
    fn nothing_is_copied_on_a_guess_or_to_where_git_would_see_it() {
        for (sample, text) in [
            (".env.example", "See .env.example"),
            (".env.test", "`.env` overrides `.env.test`"),
            (".env.example", "cp .env.gone .env"),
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
