use super::Unresolved;
use crate::project::Project;

const WORKSPACE: &str = r#"
-- package.json --
{
  "workspaces": ["apps/*", "libs/*"],
  "scripts": {
    "test": "vitest", "prebuild": "rm -r dist", "build": "vite build", "preview": "vite preview",
    "view": "x", "db": "x", "db:seed": "x", "deploy": "x", "misc": "x", "star": "x", "blog/x": "x"
  },
  "ken": {"scripts": {"star": {"favorite": true}, "deploy": {"confirm": true, "favorite": "yes"}}}
}
-- Makefile --
misc:
	x
-- apps/blog/package.json --
{"name": "@site/blog", "scripts": {"build": "x", "feed": "x", "x": "x"}}
-- apps/core/package.json --
{"name": "@site/core", "scripts": {"feed": "x"}}
-- libs/core/package.json --
{"name": "@lib/core", "scripts": {"feed": "x"}}
"#;

fn resolve(name: &str) -> Result<String, Unresolved> {
    Ok(Project::in_memory(WORKSPACE).resolve(name)?.commands[0].to_string())
}

#[test]
fn a_role_is_made_to_work_and_its_script_stays_reachable() {
    assert_eq!(resolve("test").unwrap(), "npm run test -- --run");
    assert_eq!(resolve("npm:test").unwrap(), "npm run test");
}

#[test]
fn a_member_answers_to_its_name_its_short_name_and_its_folder() {
    for name in ["@site/blog/feed", "blog/feed", "apps/blog/feed", "./apps/blog/feed"] {
        assert_eq!(resolve(name).unwrap(), "cd apps/blog && npm run feed", "{name}");
    }
}

#[test]
fn a_tasks_own_name_comes_before_any_address() {
    assert_eq!(resolve("blog/x").unwrap(), "npm run blog/x");
}

#[test]
fn an_unclear_name_runs_nothing() {
    let choices = |name| match resolve(name) {
        Err(
            Unresolved::Ambiguous { choices, .. } | Unresolved::Unknown { similar: choices, .. },
        ) => choices,
        other => panic!("{other:?}"),
    };
    assert_eq!(choices("misc"), ["make:misc", "npm:misc"]);
    assert_eq!(choices("core/feed"), ["./apps/core/feed", "./libs/core/feed"]);
    assert_eq!(choices("biuld")[0], "build");
    assert!(matches!(resolve("lint"), Err(Unresolved::EmptyRole { .. })));
}

#[test]
fn the_list_is_grouped_without_hooks_and_shadowed_scripts() {
    let listing = Project::in_memory(WORKSPACE).listing();
    let groups = listing.groups().map(|(group, entries)| {
        format!("{group}: {}", entries.iter().map(|it| &*it.name).collect::<Vec<_>>().join(" "))
    });
    assert_eq!(
        groups.collect::<Vec<_>>(),
        [
            "Favorites: star",
            "Build: build",
            "Preview: preview",
            "Quality: test npm:test",
            "Deploy: deploy",
            "Maintenance: install",
            "db: db db:seed",
            "Other: make:misc view npm:misc blog/x",
            "@lib/core: @lib/core/feed",
            "@site/core: @site/core/feed",
            "blog: blog/feed ./apps/blog/x",
        ]
    );
}

#[test]
fn every_listed_name_runs_what_the_list_shows() {
    let project = Project::in_memory(WORKSPACE);
    for entry in project.listing().entries {
        let resolved = project.resolve(&entry.name).unwrap();
        assert_eq!(resolved.commands, entry.runnable.commands, "{}", entry.name);
    }
}

#[test]
fn a_setting_of_the_wrong_type_costs_only_itself() {
    let settings = Project::in_memory(WORKSPACE).resolve("deploy").unwrap().settings;
    assert_eq!((settings.confirm, settings.favorite), (Some(true), None));
}
