use crate::role::Role;
use crate::testing::{dependencies, lines, losers, report, tasks};

const TEST: &str = "\n-- app/main.py --\n-- tests/test_a.py --\ndef test_a(): pass\n";
const PACKAGE: &str = "-- pyproject.toml --\n[build-system]\n[project]\nname = 'a'\n";

#[test]
fn each_manager_installs_and_runs_what_the_tests_need() {
    for (manifest, install, test) in [
        (
            "[dependency-groups]\ntest = ['pytest']\n-- uv.lock --",
            "uv sync --group test",
            "uv run --group test pytest",
        ),
        ("[dependency-groups]\ndev = ['pytest']\n-- uv.lock --", "uv sync", "uv run pytest"),
        (
            "optional-dependencies.qa = ['pytest']\n-- pdm.lock --",
            "pdm install -G qa",
            "pdm run pytest",
        ),
        (
            "[tool.poetry.group.qa]\noptional = true\ndependencies.pytest = '*'",
            "poetry install --with qa --no-root",
            "poetry run python -m pytest",
        ),
        (
            "-- Pipfile --\n[dev-packages]\npytest = '*'",
            "pipenv install --dev",
            "pipenv run python -m pytest",
        ),
        (
            "[tool.hatch.envs.qa]\ndependencies = ['pytest']",
            "hatch env create",
            "hatch run qa:pytest",
        ),
        (
            "[tool.pixi]\nenvironments.ci = ['qa']\nfeature.qa.dependencies.pytest = '*'",
            "pixi install",
            "pixi run -e ci pytest",
        ),
        (
            "optional-dependencies.test = ['pytest-cov']",
            "python3 -m venv .venv && .venv/bin/pip install -e '.[test]'",
            ".venv/bin/pytest",
        ),
    ] {
        let fixture = format!("{PACKAGE}{manifest}{TEST}");
        assert_eq!(
            [lines(&fixture, Role::Install), lines(&fixture, Role::Test)],
            [[install], [test]]
        );
    }
}

#[test]
fn conda_names_its_environment() {
    let fixture = format!(
        "-- environment.yml --\nname: lab\ndependencies: [python=3.12, conda-forge::pytest=8]{TEST}"
    );
    assert_eq!(dependencies(&fixture), ["Production pytest 8"]);
    assert_eq!(
        lines(&fixture, Role::Test),
        ["conda run --no-capture-output --name lab python -m pytest"]
    );
}

#[test]
fn includes_are_followed_and_compiled_indirect_pins_left_out() {
    let fixture = format!(
        "-- requirements-dev.txt --\n-r lists/base.txt\npytest\n\
         -- lists/base.txt --\n-r ../requirements-dev.txt\nflask==3.1\n    # via -r base.in\njinja2==3\n    # via flask{TEST}"
    );
    assert_eq!(dependencies(&fixture), ["Production flask 3.1", "Development pytest"]);
    assert_eq!(
        lines(&fixture, Role::Install),
        ["python3 -m venv .venv && .venv/bin/pip install -r requirements-dev.txt"]
    );
}

#[test]
fn setup_py_gives_its_literals_and_not_its_comments() {
    let fixture = r#"
        -- setup.py --
        REQUIRED = ["requests>=2",  # "django"
        ]
        setup(name="a", install_requires=REQUIRED, extras_require={"test": ["pytest"]})
    "#;
    assert_eq!(dependencies(fixture), ["Production requests >=2", "Development pytest"]);
    assert_eq!(report(fixture).name, "a");
}

#[test]
fn a_target_with_bare_tools_runs_in_the_environment_or_loses() {
    let makefile = "-- Makefile --\ntest:\n\tpytest -q";
    let pip = format!("-- requirements.txt --\npytest{TEST}{makefile}");
    assert_eq!(lines(&pip, Role::Test), [". .venv/bin/activate && make test"]);
    let uv = format!("{PACKAGE}dependencies = ['pytest']\n-- uv.lock --{TEST}{makefile}");
    assert_eq!(
        losers(&uv, Role::Test),
        ["make test: runs `pytest` outside the project's environment"]
    );
}

#[test]
fn a_target_that_installs_with_another_manager_loses() {
    let makefile = "-- Makefile --\ntest:\n\tuv pip install -e .\n\tpytest";
    let fixture = format!("-- requirements.txt --\npytest{TEST}{makefile}");
    assert_eq!(lines(&fixture, Role::Test), [".venv/bin/python -m pytest"]);
}

#[test]
fn ruff_that_is_configured_to_fix_is_told_not_to() {
    let fixture =
        format!("{PACKAGE}dependencies = ['ruff']\n[tool.ruff]\nfix = true\n-- uv.lock --");
    assert_eq!(lines(&fixture, Role::Lint), ["uv run ruff check --no-fix ."]);
    let only = fixture.replace("fix =", "fix-only =");
    assert_eq!(lines(&only, Role::Lint), ["uv run ruff check --no-fix-only ."]);
}

#[test]
fn a_module_called_setup_is_no_package() {
    let fixture =
        "-- requirements.txt --\n-- app/setup.py --\ndef setup(app): pass\n-- app/a.py --";
    assert_eq!(report(fixture).packages.len(), 1);
}

#[test]
fn a_lint_task_that_cannot_be_read_yields_to_the_tool() {
    let fixture = format!(
        "{PACKAGE}dependencies = ['ruff']\n[tool.poe.tasks]\nlint.script = 'tasks:lint'\n\
         -- uv.lock --\n-- CONTRIBUTING.md --\nRun `poe lint`."
    );
    assert_eq!(lines(&fixture, Role::Lint), ["uv run ruff check ."]);
}

#[test]
fn every_task_source_is_read() {
    let fixture = format!(
        "{PACKAGE}[tool.pdm.scripts]\na = 'x'\n[tool.poe.tasks]\nb = ['a']\n[tool.hatch.envs.qa.scripts]\nc = 'x'\n\
         [tool.pixi.tasks]\nd = 'x'\n-- tox.ini --\n[testenv:{{e,f}}]\ncommands = x\n\
         -- noxfile.py --\n@nox.session(name='g')\ndef first(session): pass\ndef helper(): pass"
    );
    assert_eq!(
        tasks(&fixture),
        ["pdm:a", "pixi:d", "hatch:qa:c", "poe:b", "tox:e", "tox:f", "nox:g"]
    );
}

#[test]
fn an_egg_fragment_and_a_dynamic_file_declare_dependencies() {
    let egg =
        "-- requirements.txt --\n-e git+https://example.com/x.git@v1#egg=Django&subdirectory=a";
    assert_eq!(dependencies(egg), ["Production django"]);
    let dynamic = "-- pyproject.toml --\n[project]\nname = 'a'\n\
        [tool.setuptools.dynamic]\ndependencies = { file = 'deps.txt' }\n-- deps.txt --\nflask";
    assert_eq!(dependencies(dynamic), ["Production flask"]);
}

const HOOKS: &str = "-- .pre-commit-config.yaml --\nrepos:\n\
    - {repo: r, rev: v0.9.1, hooks: [{id: ruff}, {id: ruff-format, args: [--preview]}]}\n\
    - {repo: m, rev: 0a1b2c, hooks: [{id: mypy, additional_dependencies: [types-toml, attrs]}]}\n";

#[test]
fn a_hook_declares_its_tool() {
    let pip = format!("{PACKAGE}{HOOKS}");
    assert!(lines(&pip, Role::Install)[0].ends_with("-e . ruff==0.9.1 mypy types-toml"));
    assert_eq!(lines(&pip, Role::FormatCheck), [".venv/bin/ruff format --check --preview ."]);
    let uv = format!("{pip}-- uv.lock --");
    assert_eq!(lines(&uv, Role::Lint), ["uv run --with ruff==0.9.1 ruff check ."]);
    assert_eq!(lines(&uv, Role::Typecheck), [""; 0]);
    let frozen = uv.replace("types-toml, attrs]}]}", "]}]} # frozen: v1.2");
    assert_eq!(lines(&frozen, Role::Typecheck), ["uv run --with mypy==1.2 mypy ."]);
    assert_eq!(lines(&format!("{pip}-- poetry.lock --"), Role::Lint), [""; 0]);
}

#[test]
fn a_tool_that_only_a_task_names_is_installed() {
    for task in [
        "tox.ini --\n[testenv:lint]\ndeps = flake8\ncommands = flake8 app",
        "Makefile --\nlint:\n\tvenv/bin/flake8 app",
    ] {
        let fixture = format!("{PACKAGE}-- app/a.py --\n-- {task}");
        assert!(lines(&fixture, Role::Install)[0].ends_with("-e . flake8"), "{task}");
        assert_eq!(lines(&fixture, Role::Lint), [".venv/bin/flake8 app"], "{task}");
    }
}

fn with_ci(project: &str, steps: &str) -> String {
    format!(
        "{project}\n-- .github/workflows/ci.yml --\non: push\njobs: {{a: {{steps: [{steps}]}}}}"
    )
}

#[test]
fn every_linter_that_ci_enforces_runs() {
    let project = "-- app/a.py --\n-- requirements.txt --\nflake8\npylint\nruff";
    let fixture = with_ci(project, "{run: flake8 app}, {run: pylint app}");
    assert_eq!(lines(&fixture, Role::Lint), [".venv/bin/flake8 app", ".venv/bin/pylint app"]);
}

#[test]
fn the_settings_on_which_ci_agrees_hold_for_the_tests() {
    let test = |steps| {
        lines(&with_ci(&format!("-- requirements.txt --\npytest{TEST}"), steps), Role::Test)
    };
    assert_eq!(
        test("{run: pytest -m 'not slow' --cov, env: {PYTHONPATH: src, TOKEN: x}}"),
        ["PYTHONPATH=src .venv/bin/python -m pytest -m 'not slow'"]
    );
    for steps in ["{run: pytest -m 'not slow'}, {run: pytest -m slow}", "{run: pytest -m smoke}"] {
        assert_eq!(test(steps), [".venv/bin/python -m pytest"], "{steps}");
    }
}

#[test]
fn the_extras_that_ci_tests_with_are_installed() {
    let project =
        format!("{PACKAGE}optional-dependencies = {{ test = ['pytest'], yaml = ['pyyaml'] }}");
    let fixture = with_ci(&project, "{run: 'pip install -e .[test,yaml,gone]'}");
    assert!(lines(&fixture, Role::Install)[0].ends_with("-e '.[test,yaml]'"));
}

#[test]
fn a_target_that_needs_another_environment_or_skips_tests_loses() {
    let reason = |recipe: &str, other: &str| {
        let files =
            format!("-- app.py --\n-- tests/unit/test_a.py --\n-- tests/{other}/test_b.py --");
        let makefile = format!("-- Makefile --\ntest:\n\t{recipe}");
        losers(&format!("-- requirements.txt --\npytest\n{files}\n{makefile}"), Role::Test)
            .join("; ")
    };
    assert_eq!(
        reason(". venv/bin/activate; pytest", "api"),
        "make test: runs `venv/bin/activate`, which `install` does not make"
    );
    assert_eq!(reason("pytest tests/unit", "api"), "make test: leaves out tests/api/test_b.py");
    assert_eq!(reason("pytest tests/unit", "integration"), "");
}

#[test]
fn a_bare_workspace_root_leaves_the_checks_to_its_members() {
    let fixture = "-- uv.lock --\n-- pyproject.toml --\n[tool.uv.workspace]\nmembers = ['api']\n\
        -- api/pyproject.toml --\n[project]\nname = 'api'\ndependencies = ['pytest', 'mypy']\n\
        -- api/app/main.py --\n-- api/tests/test_a.py --";
    assert_eq!(lines(fixture, Role::Test), ["cd api && uv run python -m pytest"]);
    assert_eq!(lines(fixture, Role::Typecheck), ["cd api && uv run mypy app"]);
}

#[test]
fn hatch_s_own_linter_counts_where_ci_runs_it() {
    let fixture = with_ci(&format!("{PACKAGE}[tool.hatch.envs.a]"), "{run: hatch fmt --check}");
    assert_eq!(lines(&fixture, Role::Lint), ["hatch fmt --linter --check"]);
    assert_eq!(lines(&fixture, Role::Format), ["hatch fmt --formatter"]);
}

#[test]
fn an_application_that_its_backend_cannot_package_is_not_installed() {
    let install = |backend: &str, files: &str| {
        let project = "-- pyproject.toml --\n[project]\nname = 'shop'\ndependencies = ['flask']";
        let fixture = format!("{project}\n[build-system]\nbuild-backend = '{backend}'\n{files}");
        lines(&fixture, Role::Install)[0].split(" install ").last().unwrap().to_owned()
    };
    assert_eq!(install("hatchling.build", "-- api/a.py --"), "flask");
    assert_eq!(install("hatchling.build", "-- src/shop/a.py --"), "-e .");
    assert_eq!(
        install("setuptools.build_meta", "-- api/a.py --\n-- migrations/env.py --"),
        "flask"
    );
    assert_eq!(install("setuptools.build_meta", "-- api/a.py --\n-- docs/conf.py --"), "-e .");
}

#[test]
fn a_leftover_or_manual_hook_gives_way() {
    let hooks = "-- .pre-commit-config.yaml --\nrepos: [{repo: r, rev: '22.3.0', hooks: \
        [{id: black}, {id: pylint, stages: [manual]}]}]";
    let fixture = with_ci(&format!("-- requirements.txt --\nruff\n{hooks}"), "{run: ruff format}");
    assert_eq!(lines(&fixture, Role::Format), [".venv/bin/ruff format"]);
    assert_eq!(lines(&fixture, Role::Lint), [".venv/bin/ruff check ."]);
}

#[test]
fn mypy_keeps_to_the_files_that_it_is_configured_for() {
    let fixture = "-- requirements.txt --\nmypy\n-- app/a.py --\n-- mypy.ini --\n[mypy]\n";
    assert_eq!(lines(fixture, Role::Typecheck), [".venv/bin/mypy app"]);
    assert_eq!(lines(&format!("{fixture}files = app, tests"), Role::Typecheck), [".venv/bin/mypy"]);
}

#[test]
fn flake8_stays_out_of_the_environment() {
    let fixture = "-- requirements.txt --\nflake8\n-- Makefile --\nlint:\n\tflake8 .\n";
    assert_eq!(lines(fixture, Role::Lint), [".venv/bin/flake8 . --extend-exclude=.venv"]);
    let configured = format!("{fixture}-- .flake8 --\n[flake8]\nexclude = .venv");
    assert_eq!(lines(&configured, Role::Lint), [". .venv/bin/activate && make lint"]);
}

#[test]
fn a_tool_s_plugins_are_installed_with_it() {
    let tox =
        "-- tox.ini --\n[testenv:lint]\ndeps =\n flake8\n flake8-bugbear\n six\ncommands = flake8";
    assert!(
        lines(&format!("{PACKAGE}{tox}"), Role::Install)[0].ends_with(" flake8 flake8-bugbear")
    );
}
