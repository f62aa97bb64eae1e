use crate::role::Role;
use crate::testing::{dependencies, lines, members, warnings};

const CABAL: &str = "Name: demo
version: 1.0
description:
  build-depends: prose
library
  Build-Depends: base >=4 && <5
    -- , gone
    , aeson ^>=2.2 -- why
  if flag(x)
    build-depends: lens:{core, extra}
test-suite spec
  build-depends:
    demo,
    hspec
";

#[test]
fn a_cabal_file_lists_dependencies_by_component() {
    let fixture = format!("-- demo.cabal --\n{CABAL}");
    assert_eq!(
        dependencies(&fixture),
        [
            "Production base >=4 && <5",
            "Production aeson ^>=2.2",
            "Production lens",
            "Development hspec"
        ]
    );
    assert_eq!(lines(&fixture, Role::Test), ["cabal test all --enable-tests"]);
    let with_returns = format!("-- demo.cabal --\n{}", CABAL.replace('\n', "\r"));
    assert_eq!(dependencies(&with_returns), dependencies(&fixture));
}

#[test]
fn a_project_file_lists_the_members() {
    let fixture = format!(
        "-- cabal.project --\npackages: libs/*/*.cabal\n  app/\n  -- old\n\
         -- libs/a/a.cabal --\n{CABAL}-- app/app.cabal --\nname: app\n-- old/README --"
    );
    assert_eq!(members(&fixture), ["app", "libs/a"]);
}

#[test]
fn stack_reads_hpack() {
    let fixture = "-- stack.yaml --\npackages: [.]\n-- package.yaml --
name: demo\ndependencies: [base >= 4]\ntests: {spec: {dependencies: {hspec: '>= 2'}}}
-- .hlint.yaml --\n-- src/A.hs --";
    assert_eq!(dependencies(fixture), ["Production base >= 4", "Development hspec >= 2"]);
    assert_eq!(lines(fixture, Role::Test), ["stack test"]);
    assert_eq!(lines(fixture, Role::Lint), ["hlint src"]);
}

#[test]
fn a_cabal_file_without_a_name_costs_a_warning() {
    assert_eq!(
        warnings("-- a.cabal --\nlibrary"),
        ["a.cabal:1: invalid Cabal file: it has no `name` field"]
    );
}
