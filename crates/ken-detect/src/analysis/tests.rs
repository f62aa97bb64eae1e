use crate::project::Project;

/// What the script `x` ends in, among a few others that it may call.
fn does(script: &str) -> Vec<String> {
    let scripts = serde_json::json!({
        "x": script, "unit": "vitest", "lint:js": "eslint .", "lint:css": "stylelint a.css",
        "loop": "npm run x",
    });
    let project = Project::in_memory(&format!(
        "-- package.json --\n{{\"scripts\": {scripts}}}\n\
         -- scripts/check.sh --\nset -e\nFILES='a b'\nmypy $FILES\n"
    ));
    let behaviour = project.behaviour(&project.tasks_in(".")[0]);
    let stale = behaviour.stale.iter().map(|it| it.evidence.reason.clone());
    let unseen = behaviour.unseen.iter().map(|_| "unseen".to_owned());
    let tools = behaviour.tools.iter().map(|it| it.describe().replace("runs ", ""));
    tools.chain(stale).chain(unseen).collect()
}

#[test]
fn wrappers_are_looked_through() {
    for wrapper in
        ["cross-env A=1", "dotenv -e .env.test --", "c8 -r html", "npx", "pnpm exec", "A=1 yarn"]
    {
        assert_eq!(does(&format!("{wrapper} mocha")), ["`mocha` (test)"], "{wrapper}");
    }
    assert_eq!(does("node --no-warnings node_modules/jest/bin/jest.js"), ["`jest` (test)"]);
    assert_eq!(does("sh -c 'uv run --with x python -m pytest'"), ["`pytest` (test)"]);
}

#[test]
fn calls_are_followed_with_their_arguments() {
    assert_eq!(does("npm run unit"), ["`vitest` (test, never ends)"]);
    assert_eq!(does("npm run unit -- --run"), ["`vitest --run` (test)"]);
    assert_eq!(does("npm run unit --run"), ["`vitest` (test, never ends)"]);
    for both in ["run-s lint:*", "concurrently 'npm:lint:*'", "pnpm run /^lint:/"] {
        assert_eq!(does(both), ["`eslint .` (lint)", "`stylelint a.css` (lint)"], "{both}");
    }
    assert_eq!(does("./scripts/check.sh"), ["`mypy a b` (typecheck)"]);
}

#[test]
fn a_missing_script_is_stale_and_a_cycle_ends() {
    assert_eq!(does("npm run gone"), ["calls `gone`, which does not exist"]);
    assert_eq!(does("npm run gone --if-present && npm run loop"), [""; 0]);
}

#[test]
fn a_swallowed_status_cannot_fail() {
    for tail in ["|| true", "|| exit 0", "| tee log.txt", "; echo done", "&"] {
        assert_eq!(
            does(&format!("eslint . {tail}"))[0],
            "`eslint .` (lint, cannot fail)",
            "{tail}"
        );
    }
    for tail in ["&& echo done", "|| (echo no && exit 1)", "> log.txt", "| snazzy"] {
        assert_eq!(does(&format!("eslint . {tail}"))[0], "`eslint .` (lint)", "{tail}");
    }
}

#[test]
fn a_formatter_serves_the_role_that_its_flags_give_it() {
    assert_eq!(does("prettier -w ."), ["`prettier -w .` (format, rewrites files)"]);
    assert_eq!(does("prettier --check ."), ["`prettier --check .` (format-check)"]);
    assert_eq!(does("black --diff ."), ["`black --diff .` (format-check, cannot fail)"]);
    assert_eq!(does("gofmt -l ."), ["`gofmt -l .` (format-check, cannot fail)"]);
    assert_eq!(does(r#"test -z "$(gofmt -l .)""#), ["`gofmt -l .` (format-check)"]);
}

#[test]
fn an_unknown_program_is_unseen() {
    assert_eq!(does("echo hi && frobnicate"), ["unseen"]);
}
