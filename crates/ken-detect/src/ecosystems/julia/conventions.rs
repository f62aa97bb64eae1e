//! Pkg has no command line, so each command is a line of Julia.

use crate::command::Command;
use crate::ecosystems::Convention;
use crate::evidence::Evidence;
use crate::role::Role;
use crate::scope::Scope;

/// The parser returns its errors as expressions, which throw when they are evaluated.
const PARSE_SOURCE: &str = concat!(
    r#"for (dir, _, names) in walkdir("src"), name in filter(endswith(".jl"), names); "#,
    "file = joinpath(dir, name); code = Meta.parseall(read(file, String); filename = file); ",
    "foreach(eval, filter(it -> Meta.isexpr(it, (:error, :incomplete)), code.args)); end",
);

pub(super) fn of(scope: Scope<'_>, role: Role) -> Option<Convention> {
    let julia = |args: &[&str], evidence| {
        let command = Command::new(scope.dir(), ["julia", "--project"]).args(args.iter().copied());
        Convention::new(command, evidence)
    };
    let code = |code: &str, evidence| julia(&["-e", code], evidence);
    let file = |name: &str, reason: &str| {
        scope.files().find(scope.dir(), &[name]).map(|file| Evidence::of(file, reason))
    };
    let formatter = || {
        let dependency = scope.package.dependency("JuliaFormatter").map(|it| it.evidence());
        scope.config(&[".JuliaFormatter.toml"]).or(dependency)
    };
    let is_package = scope.files().toml(&scope.package.manifest)["uuid"].exists();
    Some(match role {
        Role::Install => code("using Pkg; Pkg.instantiate()", scope.manifest("lists the packages")),
        Role::Build => code("using Pkg; Pkg.build()", file("deps/build.jl", "is the build step")?),
        Role::Test => {
            let evidence = file("test/runtests.jl", "runs the tests")?;
            // `Pkg.test` refuses an environment that is no package.
            let args = if is_package {
                &["-e", "using Pkg; Pkg.test()"][..]
            } else {
                &["test/runtests.jl"]
            };
            julia(args, evidence)
        }
        Role::Format => code(r#"using JuliaFormatter; format(".")"#, formatter()?),
        Role::FormatCheck => code(
            r#"using JuliaFormatter; exit(format("."; overwrite = false) ? 0 : 1)"#,
            formatter()?,
        ),
        Role::Syntax => code(PARSE_SOURCE, file("src/*.jl", "is Julia source")?),
        Role::Dev | Role::Lint | Role::Typecheck | Role::Bench => return None,
    })
}
