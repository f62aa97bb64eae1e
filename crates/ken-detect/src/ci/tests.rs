use crate::files::Files;

/// Every command as `file:line folder: words`.
fn commands(fixture: &str) -> Vec<String> {
    let files = Files::in_memory(fixture);
    let mut found = Vec::new();
    for step in super::steps(&files) {
        let name = crate::path::name(&step.file);
        for it in step.script.commands() {
            found.push(format!(
                "{name}:{} {}: {}",
                step.script.line + it.line,
                step.dir,
                it.words.join(" ")
            ));
        }
    }
    found
}

#[test]
fn github_steps_keep_their_lines_and_folders() {
    let fixture = "
        -- .github/workflows/ci.yml --
        on: [push]
        jobs:
          web:
            defaults: {run: {working-directory: web}}
            steps:
              - run: |
                  npm ci
                  npm test -- ${{ matrix.shard }}
              - uses: ./.github/actions/lint
              - {run: flaky, continue-on-error: true}
              - {uses: actions/checkout@v4, with: {repository: other/project}}
              - run: theirs
        -- .github/actions/lint/action.yml --
        runs:
          steps:
            - {uses: golangci/golangci-lint-action@v8, with: {args: --fast}}
        -- .github/workflows/nightly.yml --
        {on: schedule, jobs: {a: {steps: [{run: rare}]}}}
        -- web/package.json --
    ";
    assert_eq!(
        commands(fixture),
        [
            "ci.yml:7 web: npm ci",
            "ci.yml:8 web: npm test -- ${expression}",
            "action.yml:3 .: golangci-lint run --fast"
        ]
    );
}

#[test]
fn other_providers_and_the_docs_are_read() {
    let fixture = "
        -- .gitlab-ci.yml --
        include: {local: /ci/more.yml}
        -- ci/more.yml --
        test:
          before_script: [cd api]
          script:
            - pytest
        -- .circleci/config.yml --
        jobs: {a: {steps: [checkout, {run: {command: make test}}]}}
        -- .pre-commit-config.yaml --
        repos: [{hooks: [{id: ruff-format}]}]
        -- CONTRIBUTING.md --
        Run `just lint` on `main`:
        ```console
        $ cargo nextest run
        ```
        ```rust
        let x = 1;
        ```
    ";
    assert_eq!(
        commands(fixture),
        [
            "more.yml:2 .: cd api",
            "more.yml:4 .: pytest",
            "config.yml:1 .: make test",
            ".pre-commit-config.yaml:1 .: ruff format",
            "CONTRIBUTING.md:1 .: just lint",
            "CONTRIBUTING.md:3 .: cargo nextest run",
        ]
    );
}
