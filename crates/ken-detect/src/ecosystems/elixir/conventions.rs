//! Mix's own tasks, and those of the project's dependencies. In an umbrella they cover every app.

use crate::command::Command;
use crate::ecosystems::Convention;
use crate::evidence::Evidence;
use crate::package::Dependency;
use crate::role::Role;
use crate::scope::Scope;

const PARSE_SOURCE: &str = concat!(
    r#"for root <- ["", "apps/*/"], "#,
    r#"file <- Path.wildcard(root <> "{lib,test,config}/**/*.{ex,exs}"), "#,
    "do: Code.string_to_quoted!(File.read!(file), file: file)",
);

pub(super) fn of(scope: Scope<'_>, role: Role) -> Option<Convention> {
    let plain = |words: &[&str], evidence| {
        Convention::new(Command::new(scope.dir(), words.iter().copied()), evidence)
    };
    let fitted = |key, evidence| {
        let (words, seen) = scope.fitted(key, role, &[]);
        Convention::new(Command::new(scope.dir(), words), evidence).citing(seen)
    };
    let dependency = |name| scope.dependency(name).map(Dependency::evidence);
    Some(match role {
        Role::Install => plain(&["mix", "deps.get"], scope.manifest("lists the dependencies")),
        Role::Dev => {
            // A library for Phoenix has no endpoint to configure.
            scope.config(&["config/dev.exs"])?;
            plain(&["mix", "phx.server"], dependency("phoenix")?)
        }
        Role::Build => plain(&["mix", "compile"], scope.manifest("is a Mix project")),
        Role::Test => {
            let mut folders = scope.packages().map(|package| package.file("test"));
            let folder = folders.find(|folder| scope.files().is_dir(folder))?;
            plain(&["mix", "test"], Evidence::of(folder, "holds the tests"))
        }
        Role::Lint => fitted("mix credo", dependency("credo")?),
        Role::Typecheck => plain(&["mix", "dialyzer"], dependency("dialyxir")?),
        Role::Format | Role::FormatCheck => {
            fitted("mix format", scope.config(&[".formatter.exs"])?)
        }
        Role::Syntax => plain(&["elixir", "-e", PARSE_SOURCE], scope.manifest("is a Mix project")),
        Role::Bench => return None,
    })
}
