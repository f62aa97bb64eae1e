use crate::project::Project;

fn candidates(fixture: &str) -> Vec<String> {
    let folders = Project::in_memory(fixture).clean_candidates().folders;
    folders.iter().map(|it| format!("{} {:?} {:?}", it.path, it.kind, it.proof)).collect()
}

#[test]
fn a_name_is_the_weakest_proof() {
    let fixture = r#"-- package.json --
{"workspaces": ["web", "build"], "opi": {"clean": ["node_modules", "tmp-*"]}}
-- web/package.json --
{"devDependencies": {"vite": "1"}}
-- web/tsconfig.json --
{"compilerOptions": {"outDir": "./lib"}}
-- build/package.json --
{}
-- dist/a --
-- tmp-1/a --
-- node_modules/a --
-- web/.next/BUILD_ID --
-- web/dist/a --
-- web/lib/a --"#;
    assert_eq!(
        candidates(fixture),
        [
            "dist Output Name",
            "node_modules Dependencies Configuration",
            "tmp-1 Output Configuration",
            "web/.next Output Marker",
            "web/dist Output Convention",
            "web/lib Output Configuration",
        ]
    );
}

#[test]
fn an_environment_goes_by_its_marker_unless_it_holds_source() {
    let fixture =
        "-- setup.py --\n-- py311/pyvenv.cfg --\n-- mixed/pyvenv.cfg --\n-- mixed/setup.py --
-- venv/notes.txt --\n-- src/a/__pycache__/b.pyc --\n-- py311/lib/__pycache__/c.pyc --";
    assert_eq!(
        candidates(fixture),
        ["py311 Dependencies Marker", "src/a/__pycache__ Output Marker"]
    );
}

#[test]
fn a_configured_path_that_escapes_is_refused() {
    let fixture = "-- package.json --\n{\"ken\": {\"clean\": [\"..\", \"/\", \"~/x\", \"a/..\", \"\", \"package.json\"]}}";
    let found = Project::in_memory(fixture).clean_candidates();
    assert_eq!((found.folders.len(), found.refused.len()), (0, 6));
}
