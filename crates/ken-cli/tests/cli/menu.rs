//! The menu, in a real pseudo-terminal.

use crate::support::{Fixture, KEN, Terminal};

const DOWN: &str = "\x1b[B";
const RIGHT: &str = "\x1b[C";
const LEFT: &str = "\x1b[D";

fn small() -> Fixture {
    let manifest = r#"-- package.json --
{"name": "shop",
 "scripts": {"dev": "vite", "prebuild": "rimraf dist", "build": "vite build", "test": "vitest run", "deploy": "./ship"},
 "ken": {"scripts": {"deploy": {"description": "Ship to production", "favorite": true, "confirm": true}}}}"#;
    Fixture::new(manifest).stand_in("npm", r#"echo "npm ran: $*""#)
}

fn large() -> Fixture {
    let project = small();
    project.write(
        "package.json",
        r#"{"name": "big", "workspaces": ["p/*"], "scripts": {"dev": "vite", "test": "jest"}}"#,
    );
    for number in 1..=50 {
        let manifest = format!(
            r#"{{"name": "p{number:02}", "scripts": {{"dev": "vite", "seed": "./seed"}}}}"#
        );
        project.write(&format!("p/{number:02}/package.json"), manifest);
    }
    project
}

fn open(project: &Fixture, columns: u16, rows: u16) -> Terminal {
    Terminal::start(&project.command(KEN), columns, rows)
}

#[test]
fn a_small_project_is_one_list_and_enter_runs_the_entry() {
    let project = small();
    let mut terminal = open(&project, 80, 24);
    terminal.expect(
        "
shop  5 tasks · 5 groups

Favorites
❯ deploy   Ship to production
Development
  dev      vite
Build
  build    vite build
Quality
  test     vitest run
Maintenance
  install  npm install

$ npm run deploy  (asks first)
↑↓ move  ↵ run  / search  H health  S security  U updates  C clean  q quit",
    );
    terminal.send(&format!("{DOWN}j\r"));
    assert!(terminal.finish().success() && terminal.is_restored());
    terminal.expect("$ npm run build\nnpm ran: run build");
}

#[test]
fn a_guarded_task_asks_first() {
    let project = small();
    for (answer, runs) in [("n\n", false), ("y\n", true)] {
        let mut terminal = open(&project, 80, 24);
        terminal.wait_for("q quit");
        terminal.send("\r");
        terminal.wait_for("[y/N]");
        terminal.send(answer);
        assert_eq!(terminal.finish().success(), runs);
        assert_eq!(terminal.screen().contains("npm ran: run deploy"), runs);
    }
}

#[test]
fn packages_share_a_tab_and_search_spans_them_all() {
    let project = large();
    let mut terminal = open(&project, 40, 10);
    terminal.wait_for("[Development]");
    terminal.send(&format!("{RIGHT}{LEFT}{LEFT}{DOWN}{DOWN}{DOWN}"));
    terminal.expect(
        "
big  53 tasks · 3 groups · 50 packages
‹ Quality  Maintenance │[Packages]
p02
  seed  ./seed
p03
  seed  ./seed
p04
❯ seed  ./seed
$ cd p/04 && npm run seed
/ search  H health  q quit",
    );
    terminal.send("/zz");
    terminal.wait_for("nothing matches");
    terminal.send("\x15p42sd");
    terminal.wait_for("❯ p42/seed");
    terminal.send("\r");
    terminal.wait_for("$ cd p/42 && npm run seed\nnpm ran: run seed");
}

#[test]
fn any_size_shows_the_selected_entry() {
    let project = large();
    let mut terminal = open(&project, 80, 24);
    terminal.wait_for("q quit");
    terminal.resize(7, 1);
    terminal.expect("❯ dev …");
    terminal.resize(1, 2);
    terminal.expect("…");
    terminal.resize(80, 24);
    terminal.wait_for("U updates");
    terminal.send("q");
    assert!(terminal.finish().success() && terminal.is_restored());
    terminal.expect("");
}

#[test]
fn ctrl_c_and_sigterm_restore_the_terminal() {
    let project = small();
    for is_key in [true, false] {
        let mut terminal = open(&project, 80, 24);
        terminal.wait_for("q quit");
        assert!(!terminal.is_restored());
        if is_key {
            terminal.send("\x03");
        } else {
            project
                .run("sh", &["-c", &format!("kill {}", terminal.child.process_id().unwrap())])
                .ok();
        }
        assert!(terminal.finish().signal().is_some() && terminal.is_restored());
        terminal.expect("");
    }
}

#[test]
fn ctrl_z_gives_the_terminal_back_until_fg() {
    let project = small().with_ken();
    let script = "set -m; ken; stty -a | grep -o '[- ]icanon'; echo stopped; read -r; fg";
    let mut terminal =
        Terminal::start(project.command("bash").args(["--norc", "-ic", script]), 80, 24);
    terminal.wait_for("q quit");
    terminal.send("\x1a");
    assert!(!terminal.wait_for(" icanon\nstopped").contains("q quit") && terminal.is_restored());
    terminal.send("\n");
    terminal.wait_for("q quit");
    terminal.send("j\r");
    terminal.wait_for("npm ran: run dev");
}

#[test]
fn hotkeys_open_the_areas() {
    let project = small();
    let mut terminal = open(&project, 80, 24);
    terminal.wait_for("q quit");
    terminal.send("H");
    terminal.wait_for("health passed");
}

#[test]
fn a_name_cannot_drive_the_terminal() {
    let project = Fixture::new("-- package.json --\n{\"scripts\": {\"a\\u001b[2Jb\": \"x\\ny\"}}");
    open(&project, 80, 24).wait_for(r"a\u{1b}[2Jb  x; y");
}

#[test]
fn a_pipe_gets_the_plain_list() {
    let project = small().with_ken();
    let mut terminal = Terminal::start(project.command("sh").args(["-c", "ken | cat"]), 80, 24);
    assert!(terminal.finish().success());
    terminal.expect(&project.ken(&["--list"]).stdout);
}
