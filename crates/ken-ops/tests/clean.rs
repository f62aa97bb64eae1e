//! Cleans random trees, and judges the result by a model of the guards that shares no code with them.
#![cfg(unix)]

use std::cell::Cell;
use std::collections::BTreeSet;
use std::fs;
use std::os::unix::fs::symlink;
use std::path::{Path, PathBuf};

use ken_detect::{Options, Project};
use ken_ops::clean::{self, Survey};
use ken_ops::git;
use proptest::prelude::*;
use proptest::sample::{select, subsequence};
use proptest::test_runner::{Config, RngSeed, TestRunner};

const NAMES: &[&str] = &["target", "dist", "node_modules", "tmp", "web", "src"];
const MARKER: &str = "CACHEDIR.TAG";

#[derive(Clone, Copy, Debug, PartialEq)]
enum Entry {
    Tracked,
    Untracked,
    Marker,
    Repository,
    LinkOut,
    LinkIn,
    Loop,
}

#[derive(Debug)]
struct Tree {
    entries: Vec<(Vec<&'static str>, Entry)>,
    ignored: Vec<&'static str>,
}

fn trees() -> impl Strategy<Value = Tree> {
    use Entry::{LinkIn, LinkOut, Loop, Marker, Repository, Tracked, Untracked};
    let kinds =
        vec![Tracked, Untracked, Untracked, Untracked, Marker, Repository, LinkOut, LinkIn, Loop];
    let entry = (prop::collection::vec(select(NAMES), 1..4), select(kinds));
    (prop::collection::vec(entry, 4..20), subsequence(NAMES, 0..=NAMES.len()))
        .prop_map(|(entries, ignored)| Tree { entries, ignored })
}

fn write(file: &Path, text: &str) {
    fs::create_dir_all(file.parent().unwrap()).unwrap();
    fs::write(file, text).unwrap();
}

/// A project in `scratch`, beside a folder that links lead to.
fn project(scratch: &Path, ignored: &[&str]) -> PathBuf {
    let root = scratch.join("project");
    NAMES.iter().for_each(|name| write(&scratch.join("outside").join(name).join(MARKER), "x"));
    write(&root.join("Cargo.toml"), "[package]\nname = 'a'");
    write(&root.join("package.json"), r#"{"workspaces": ["web"]}"#);
    write(&root.join("ken.yaml"), "clean: [tmp, src/*, '*/*/tmp', ../outside, ., .git/refs]");
    write(&root.join(".gitignore"), &ignored.join("\n"));
    git::text(&root, &["init", "-q"]).unwrap();
    root
}

/// Builds the tree, and returns its tracked files.
fn build(root: &Path, tree: &Tree) -> Vec<PathBuf> {
    let mut tracked = Vec::new();
    for (names, entry) in &tree.entries {
        let place = root.join(names.join("/"));
        if place.ancestors().any(Path::is_symlink) {
            continue;
        }
        fs::create_dir_all(place.parent().unwrap()).unwrap();
        match entry {
            Entry::Tracked | Entry::Untracked => write(&place.join(format!("{entry:?}")), "x"),
            Entry::Marker => write(&place.join(MARKER), "x"),
            Entry::Repository => write(&place.join(".git/HEAD"), "x"),
            _ if place.exists() => {}
            Entry::LinkOut => symlink(root.with_file_name("outside"), &place).unwrap(),
            Entry::LinkIn => symlink(root.join("src"), &place).unwrap(),
            Entry::Loop => symlink(".", &place).unwrap(),
        }
        tracked.extend((*entry == Entry::Tracked).then(|| place.join("Tracked")));
    }
    if root.join("web").is_dir() && !root.join("web").is_symlink() {
        write(&root.join("web/package.json"), "{}");
    }
    let add = ["add", "-f", "Cargo.toml"].map(PathBuf::from);
    git::text(root, &[&add[..], &tracked].concat()).unwrap();
    tracked
}

/// Every path below `dir`. Links are not followed.
fn everything(dir: &Path) -> BTreeSet<PathBuf> {
    let entries = fs::read_dir(dir).unwrap().map(Result::unwrap);
    let with_contents = |entry: fs::DirEntry| {
        let inside = entry.file_type().unwrap().is_dir().then(|| everything(&entry.path()));
        inside.into_iter().flatten().chain([entry.path()])
    };
    entries.flat_map(with_contents).collect()
}

fn survey(root: &Path) -> Survey {
    clean::survey(root, Project::open(root, &Options::default()).clean_candidates().folders)
        .unwrap()
}

#[test]
fn only_what_the_guards_allow_is_listed_and_only_that_is_removed() {
    let config = Config {
        cases: 128,
        rng_seed: RngSeed::Fixed(6),
        failure_persistence: None,
        ..Config::default()
    };
    let (removed, refused) = (Cell::new(0), Cell::new(0));
    let result = TestRunner::new(config).run(&trees(), |tree| {
        let scratch = tempfile::tempdir().unwrap();
        let scratch = scratch.path().canonicalize().unwrap();
        let root = project(&scratch, &tree.ignored);
        let tracked = build(&root, &tree);
        let before = everything(&scratch);
        let repositories =
            before.iter().filter(|it| it.ends_with(".git")).filter_map(|it| it.parent());

        let Survey { folders, kept } = survey(&root);
        let listed: Vec<PathBuf> = folders.iter().map(|it| root.join(&it.candidate.path)).collect();
        for folder in &listed {
            let is_ignored = folder
                .strip_prefix(&root)
                .unwrap()
                .iter()
                .any(|name| tree.ignored.iter().any(|it| name == *it));
            let overlaps = |other: &Path| {
                other.starts_with(folder) || other != root && folder.starts_with(other)
            };
            prop_assert_eq!(&folder.canonicalize().unwrap(), folder, "through a link");
            prop_assert!(*folder != root && !folder.starts_with(root.join(".git")));
            prop_assert!(is_ignored || folder.join(MARKER).is_file(), "unproven: {folder:?}");
            prop_assert!(
                !tracked.iter().any(|file| file.starts_with(folder)),
                "tracked: {folder:?}"
            );
            prop_assert!(!repositories.clone().any(overlaps), "a repository: {folder:?}");
        }
        prop_assert_eq!(&everything(&scratch), &before);

        folders.iter().for_each(|folder| clean::remove(&root, folder).unwrap());
        let unlisted = before.iter().filter(|path| !listed.iter().any(|it| path.starts_with(it)));
        prop_assert_eq!(everything(&scratch), unlisted.cloned().collect::<BTreeSet<_>>());
        removed.set(removed.get() + folders.len());
        refused.set(refused.get() + kept.len());
        Ok(())
    });
    result.unwrap();
    assert!(removed.get() > 50 && refused.get() > 50, "too tame: {removed:?} {refused:?}");
}

#[test]
fn what_changes_after_the_listing_is_checked_again() {
    type Change = fn(&Path);
    let changes: [Change; 4] = [
        |root| drop(git::text(root, &["add", "-f", "target"]).unwrap()),
        |root| write(&root.join("target/deep/.git"), "gitdir: elsewhere"),
        |root| fs::remove_file(root.join("target").join(MARKER)).unwrap(),
        |root| {
            fs::rename(root.join("target"), root.join("moved")).unwrap();
            symlink("moved", root.join("target")).unwrap();
        },
    ];
    for change in changes {
        let scratch = tempfile::tempdir().unwrap();
        let root = project(scratch.path(), &[]);
        [MARKER, "file"].iter().for_each(|name| write(&root.join("target").join(name), "x"));
        let folders = survey(&root).folders;
        change(&root);
        assert!(clean::remove(&root, &folders[0]).is_err());
        assert!(root.join("target/file").is_file());
    }
}
