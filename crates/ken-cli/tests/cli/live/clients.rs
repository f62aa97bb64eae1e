//! ken as other programs call it: through the official MCP client, and as the npm package.

use std::path::Path;

use serde_json::json;

use crate::support::{Fixture, KEN};

const CLIENT: &str = r#"
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";

const client = new Client({ name: "test", version: "0" });
await client.connect(new StdioClientTransport({ command: process.argv[2], args: ["--mcp"], cwd: "app" }));
const call = async (name, args) => (await client.callTool({ name, arguments: args })).structuredContent;
const { tools } = await client.listTools();
console.log(JSON.stringify({
  tools: tools.filter((it) => it.annotations.readOnlyHint).map((it) => it.name),
  test: (await call("detect", {})).commands.test,
  narrow: (await call("commands_for_path", { path: "a.test.js", role: "test" })).commands.test[0].run,
  listed: (await call("list_tasks", {})).tasks.some((it) => it.name === "deploy"),
  because: (await call("why", { name: "test" })).winners[0].evidence[0].file,
}));
await client.close();
"#;

#[test]
#[ignore = "needs scripts/test-live"]
fn the_official_mcp_client_lists_and_calls_the_tools() {
    let project = Fixture::new("-- package.json --\n{}\n-- app/a.test.js --");
    project.write("app/package.json", r#"{"scripts": {"test": "vitest", "deploy": "x"}}"#);
    project.write("client.mjs", CLIENT);
    project.run("npm", &["install", "@modelcontextprotocol/client@2.6.0"]).ok();
    let expected = json!({
        "tools": ["detect", "commands_for_path", "list_tasks", "why"],
        "test": ["npm run test -- --run"],
        "narrow": "npm run test -- --run a.test.js",
        "listed": true,
        "because": "package.json",
    });
    assert_eq!(project.run("node", &["client.mjs", KEN]).ok().json(), expected);
}

/// A project whose report has something in every field.
const SAMPLE: &str = r#"
-- package.json --
{}
-- sample/package.json --
{"workspaces": ["web"], "version": "1.0.0", "scripts": {"test": "jest"}}
-- sample/web/package.json --
{"dependencies": {"next": "15", "pg": "8"}, "devDependencies": {"jest": "30"}}
-- sample/web/src/a.ts --
-- sample/api/Cargo.toml --
broken
"#;

#[test]
#[ignore = "needs scripts/test-live"]
fn the_packed_npm_package_works_elsewhere() {
    let project = Fixture::new(SAMPLE);
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("../ken-node");
    let mut pack = project.command("npm");
    pack.current_dir(&source).args(["pack", "--pack-destination"]).arg(&project.root);
    pack.envs(std::env::var_os("CARGO_TARGET_DIR").map(|it| ("CARGO_TARGET_DIR", it)));
    project.finish(pack.env("KEN_PROFILE", "dev").env("KEN_PROGRAM", KEN)).ok();
    let tarball = concat!("./ken-cli-", env!("CARGO_PKG_VERSION"), ".tgz");
    project.run("npm", &["install", tarball, "typescript@5.9.3"]).ok();

    project.write("package.test.mjs", include_str!("package.mjs"));
    let tests = project.run("node", &["--test", "--test-reporter=tap", "package.test.mjs"]).ok();
    assert!(tests.stdout.contains("# pass 19\n"), "{tests}");

    let bin = |name: &str| project.root.join("node_modules/.bin").join(name).display().to_string();
    assert_eq!(project.run(&bin("ken"), &["no-such-task"]).status, 2);
    // As literals, the real answers fail to compile if the types have a field more or less.
    let report = project.run(&bin("ken"), &["--detect", "sample", "--json"]).ok().stdout;
    let print = "require('ken-cli').detectCapabilities('sample').then((it) => console.log(it))";
    let short = project.run("node", &["-e", print]).ok().stdout;
    let program = format!(
        "import {{ detectCapabilities, runDetection, type DetectionResult, type Report }} from 'ken-cli';
         export const reports: Report[] = [{report}, await runDetection('.')];
         export const short: DetectionResult[] = [{short}, await detectCapabilities('.')];"
    );
    project.write("use.mts", program);
    project.run(&bin("tsc"), &["--strict", "--noEmit", "--module", "nodenext", "use.mts"]).ok();
}
