//! Completion and the man page.

use crate::support::{Fixture, Terminal};

/// `npm` shows the script's name as it arrives.
pub(crate) fn project() -> Fixture {
    let manifests = r#"-- package.json --
{"workspaces": ["web"], "scripts": {"db:seed": "x", "test": "jest", "odd $(touch hit) 'x*": "x", "bell\u0007": "x"}}
-- web/package.json --
{"name": "web", "scripts": {"test": "jest", "serve": "vite"}}
-- ken.yaml --
workflows: {nightly: [test]}"#;
    Fixture::new(manifests).with_ken().stand_in("npm", r#"echo "ran [$2]""#)
}

/// Types the start of two names at a shell whose prompt is `ready`, and runs what Tab makes of them.
pub(crate) fn assert_completes(project: &Fixture, terminal: &mut Terminal) {
    terminal.wait_for("ready");
    for (typed, name) in [("db:s", "db:seed"), ("od", "odd $(touch hit) 'x*")] {
        terminal.send(&format!("ken {typed}\t\r"));
        terminal.wait_for(&format!("ran [{name}]"));
    }
    assert!(!project.root.join("hit").exists());
}

#[test]
fn bash_completes_and_quotes_names() {
    let project = project();
    project.write("../rc", "PS1='ready '\nHISTFILE=\neval \"$(ken --completions bash)\"");
    let mut terminal =
        Terminal::start(project.command("bash").args(["--rcfile", "../rc"]), 100, 40);
    assert_completes(&project, &mut terminal);
}

#[test]
fn what_is_offered_depends_on_the_words_before() {
    let project = project();
    let offered = |words: &[&str]| -> Vec<String> {
        let run = project.ken(&[&["--complete", "fish", "--", "ken"], words].concat()).ok();
        run.stdout.lines().map(|line| line.split('\t').next().unwrap().to_owned()).collect()
    };
    assert_eq!(offered(&["web/"]), ["web/serve", "web/dev", "web/test", "web/install"]);
    assert_eq!(offered(&["-C", "web", "se"]), ["serve"]);
    assert_eq!(offered(&["--check", "n"]), ["nightly"]);
    assert_eq!(offered(&["--compl"]), ["--completions"]);
    assert_eq!(offered(&["--format", "j"]), ["json"]);
    assert_eq!([offered(&["test", ""]), offered(&["bell"])], [[""; 0]; 2]);
}

#[test]
fn the_man_page_has_every_option_of_the_help() {
    let project = Fixture::new("");
    let page = project.ken(&["--man"]).ok().stdout.replace(r"\-", "-");
    let help = project.ken(&["-h"]).ok().stdout;
    let options = help.split([' ', '[', '`', '\n', ':', ',']).filter(|word| word.starts_with("--"));
    assert!(page.contains(".TH ken 1") && options.clone().count() > 10);
    assert_eq!(options.filter(|option| !page.contains(option)).collect::<Vec<_>>(), [""; 0]);
}
