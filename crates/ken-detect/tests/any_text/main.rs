//! Properties that hold for any text. The seed is fixed, so every run tries the same cases.

mod every_reader;

use ken_detect::{Command, Project, Role};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed};

#[rustfmt::skip]
const PIECES: &[&str] = &[
    "\n", "\n\t", "\n  ", " ", "(", ")", "{", "}", "[", "]", "\"", "'", "`", "\\", "$", "$(", "${",
    "#", "//", "/*", "#{", ":", ":=", "=", ",", ";", "&&", "|", "*", "%", "@", "-", "..", "/", "é",
    "日", "\u{0}", "a", "test", "do", "end", "gem", "task", "def", "include", "require", "project",
    "dependencies", "Package:", "npm run", "cd", "<<", "setup", "1.0",
];

fn text() -> impl Strategy<Value = String> {
    prop::collection::vec(select(PIECES), 0..40).prop_map(|pieces| pieces.concat())
}

proptest! {
    #![proptest_config(Config {
        cases: 200,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    })]

    #[test]
    fn no_text_breaks_a_reader(text in text()) {
        every_reader::read(&text);
    }

    /// The analyser reads a line as a shell does, so a word that stayed text names no other tool.
    #[test]
    fn a_quoted_word_stays_one_word(before in text(), after in text()) {
        let word = format!("{before}; prettier --write . ;{after}");
        let line = Command::new(".", ["eslint", &word]).to_string();
        let manifest = serde_json::json!({"scripts": {"lint": line}});
        let project = Project::in_memory(&format!("-- package.json --\n{manifest}"));
        prop_assert_eq!(&project.rank(".", Role::Lint).chosen[0].tools, &["eslint"]);
    }
}
