use serde_json::Value;

use crate::support::Fixture;

fn fleet() -> Fixture {
    let fleet = Fixture::new(
        r#"
-- all/shop/.git/HEAD --
-- all/shop/package.json --
{"scripts": {"test": "node --test"}, "dependencies": {"react": "^19.0.0"}}
-- all/shop/inner/.git/HEAD --
-- all/team/blog|x/.git --
gitdir: elsewhere
-- all/team/blog|x/package.json --
{"dependencies": {"react": "^18.2.0"}}
-- all/team/broken/.git/HEAD --
-- all/team/broken/package.json --
{
-- all/notes/package.json --
{}
"#,
    );
    std::os::unix::fs::symlink("..", fleet.root.join("all/team/loop")).unwrap();
    fleet
}

#[test]
fn each_repository_gets_one_line_which_is_its_report() {
    let fleet = fleet();
    let run = fleet.ken(&["--scan", "all", "all/team", "--json"]).ok();
    let lines: Vec<Value> =
        run.stdout.lines().map(|it| serde_json::from_str(it).unwrap()).collect();
    let report = |dir| fleet.ken(&["--json", "--detect", dir]).json();
    assert_eq!(lines, ["all/shop", "all/team/blog|x", "all/team/broken"].map(report));
}

#[test]
fn the_summary_names_versions_and_gaps() {
    insta::assert_snapshot!(fleet().ken(&["--scan", "--format=markdown", "all"]).ok().stdout, @r"
    # 3 repositories

    ## Main languages

    | Language | Count | Repositories |
    | --- | --- | --- |
    | javascript | 3 | shop, team/blog\|x, team/broken |

    ## Technologies

    | Technology | Version | Count | Repositories |
    | --- | --- | --- | --- |
    | npm |  | 3 | shop, team/blog\|x, team/broken |
    | react | ^18.2.0 | 1 | team/blog\|x |
    | react | ^19.0.0 | 1 | shop |

    ## No test command (2)

    - team/blog\|x
    - team/broken

    ## With warnings (1)

    - team/broken
    ");
}

#[test]
fn a_missing_folder_is_a_wrong_call() {
    let run = fleet().ken(&["--scan", "all", "typo"]);
    assert_eq!((run.status, &*run.stdout), (2, ""));
}

#[test]
fn a_json_line_holds_no_control_character() {
    let run = Fixture::new("-- package.json --\n{\"name\": \"a\\u009b2J\"}")
        .ken(&["--scan", ".", "--json"])
        .ok();
    assert!(run.stdout.contains(r"a\u009b2J") && !run.stdout.contains('\u{9b}'), "{run}");
}
