//! Completion in zsh and fish.

use crate::completion::{assert_completes, project};
use crate::support::Terminal;

#[test]
#[ignore = "needs scripts/test-live"]
fn zsh_completes_and_quotes_names() {
    let project = project();
    let setup =
        "PS1='ready '\nautoload -U compinit && compinit -u -D\nsource <(ken --completions zsh)";
    project.write("../.zshrc", setup);
    let mut terminal = Terminal::start(project.command("zsh").env("ZDOTDIR", ".."), 100, 40);
    assert_completes(&project, &mut terminal);
}

#[test]
#[ignore = "needs scripts/test-live"]
fn fish_completes_and_quotes_names() {
    let project = project();
    let setup = "function fish_prompt; echo 'ready '; end; ken --completions fish | source";
    let mut fish = project.command("fish");
    // Newer versions would wait for the terminal to describe itself.
    fish.args(["--no-config", "--private", "--features=no-query-term", "-C", setup]);
    assert_completes(&project, &mut Terminal::start(&fish, 100, 40));
}
