use crate::role::Role;
use crate::testing::{dependencies, lines, losers, members, report, tasks};

const PHOENIX: &str = r#"
-- mix.exs --
defmodule Demo.MixProject do
  @moduledoc """
  Add {:demo, "~> 1.0"} to your deps.
  """
  @version "0.3.0"

  def project, do: [app: :demo, version: @version, deps: deps(), aliases: aliases()]

  defp deps do
    [
      {:phoenix, "~> 1.8"},
      # {:oban, "~> 2.0"},
      {:uuid, "~> 2.0", hex: :uuid_erl},
      {:icons, github: "demo/icons", tag: "v2"},
      {:ecto, ecto_version()},
      {:jason, "~> 1.0", optional: true},
      {:credo, ">= 0.0.0", only: ~w(dev test)a, runtime: false}
    ]
  end

  defp aliases do
    [
      setup: ["deps.get", "ecto.setup"],
      "ecto.setup": ["ecto.create", &seed/1],
      test: ["ecto.create --quiet", "test"],
      "assets.build": ["compile", "cmd --cd assets npm run build"],
      lint: ["format", "credo"]
    ]
  end

  defp seed(_), do: {:ok, "1"}
end
-- .formatter.exs --
-- config/dev.exs --
-- lib/demo.ex --
-- test/test_helper.exs --
"#;

#[test]
fn only_tuples_that_declare_a_dependency_count() {
    assert_eq!(
        dependencies(PHOENIX),
        [
            "Production phoenix ~> 1.8",
            "Production uuid_erl ~> 2.0",
            "Production icons",
            "Production ecto",
            "Development credo >= 0.0.0",
            "Optional jason ~> 1.0"
        ]
    );
    let report = report(PHOENIX);
    assert_eq!((&*report.name, report.packages[0].version.as_deref()), ("demo", Some("0.3.0")));
    assert!(report.warnings.is_empty());
}

#[test]
fn aliases_are_tasks_judged_by_their_steps() {
    let names = ["setup", "ecto.setup", "test", "assets.build", "lint"];
    assert_eq!(tasks(PHOENIX), names.map(|name| format!("mix:{name}")));
    assert_eq!(lines(PHOENIX, Role::Lint), ["mix credo"]);
    assert!(
        losers(PHOENIX, Role::Lint).contains(&"mix lint: rewrites files (`mix format`)".into())
    );
    assert_eq!(lines(PHOENIX, Role::Build), ["mix compile"]);
    assert_eq!(lines(PHOENIX, Role::Dev), ["mix phx.server"]);
    assert_eq!(lines(PHOENIX, Role::FormatCheck), ["mix format --check-formatted"]);
}

#[test]
fn an_alias_that_names_itself_runs_the_built_in_task() {
    let evidence = &report(PHOENIX).commands[&Role::Test][0].evidence;
    assert_eq!(evidence[0].reason, "declares the alias `test`");
    assert_eq!(evidence[1].reason, "runs `mix test`");
}

#[test]
fn an_umbrella_is_tested_from_its_root() {
    let fixture = r#"
-- mix.exs --
def project, do: [apps_path: "apps"]
-- apps/core/mix.exs --
def project, do: [app: :core]
-- apps/core/test/test_helper.exs --
-- apps/web/mix.exs --
def project, do: [app: :web, deps: [{:core, in_umbrella: true}]]
-- apps/notes/README.md --"#;
    assert_eq!(members(fixture), ["apps/core", "apps/web"]);
    assert_eq!(lines(fixture, Role::Test), ["mix test"]);
    assert_eq!(report(fixture).packages[2].depends_on, ["apps/core"]);
}

#[test]
fn an_applications_assets_make_no_monorepo() {
    let fixture = format!("{PHOENIX}-- assets/package.json --\n{{}}\n-- assets/js/app.js --");
    assert!(report(&fixture).monorepo.is_none());
}

#[test]
fn an_unclosed_bracket_names_a_line() {
    let warning = &report("-- mix.exs --\ndef project do\n  [app: :a\nend").warnings[0];
    assert_eq!(warning.to_string(), "mix.exs:3: invalid Elixir: unexpected `end`");
}
