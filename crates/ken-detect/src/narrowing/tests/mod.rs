mod changes;
mod paths;

const PNPM: &str = r#"
-- package.json --
{"name": "hub", "packageManager": "pnpm@10.0.0", "scripts": {"test": "pnpm -r test", "lint": "eslint ."}}
-- pnpm-workspace.yaml --
packages: [packages/*]
-- pnpm-lock.yaml --
-- packages/app/package.json --
{"name": "app", "scripts": {"test": "jest", "build": "tsc"}, "dependencies": {"core": "workspace:*"}}
-- packages/app/src/a.test.js --
-- packages/core/package.json --
{"name": "core", "scripts": {"test": "vitest run", "build": "tsc", "docs": "typedoc"}}
-- packages/core/src/a.ts --
-- packages/core/src/a.test.ts --
-- packages/old/package.json --
{"name": "old", "dependencies": {"core": "^1.0.0"}}
-- packages/old/index.js --
"#;

const CARGO: &str = "
-- Cargo.toml --
[workspace]
members = ['crates/*']
-- Cargo.lock --
-- crates/a/Cargo.toml --
[package]
name = 'a'
[dependencies]
b = { path = '../b' }
-- crates/a/src/lib.rs --
-- crates/a/tests/one.rs --
-- crates/a/tests/cli/main.rs --
mod run;
-- crates/a/tests/cli/run.rs --
#[test]
-- crates/a/tests/common/mod.rs --
-- crates/b/Cargo.toml --
[package]
name = 'b'
-- crates/b/src/lib.rs --
-- crates/c/Cargo.toml --
[package]
name = 'c'
[dependencies]
b = '1'
-- crates/c/src/lib.rs --
";
