// Tests of the installed package. A live test copies this file into a project that has it.
import assert from "node:assert/strict";
import { mkdirSync, mkdtempSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";

import { detectCapabilities, runDetection } from "ken-cli";

function project(files) {
  const root = mkdtempSync("project-");
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(root, name)), { recursive: true });
    writeFileSync(join(root, name), typeof content === "string" ? content : JSON.stringify(content));
  }
  return root;
}

const crate = (name, more = "") => `[package]\nname = "${name}"\n${more}`;
const clippy = "cargo clippy --all-targets --all-features";
const none = { test: "", lint: "", bench: "" };
const alone = { isMonorepo: false, members: [] };
const scripts = { test: "vitest run", lint: "eslint .", bench: "node bench.js" };

// A title, the files, the fields that must come out, and what a note must say.
const cases = [
  ["an empty folder has no commands", {}, { primary: null, ...none }],
  ["an empty folder is no monorepo", {}, alone],
  [
    "a crate always gets clippy",
    { "Cargo.toml": crate("a") },
    { primary: "rust", test: "cargo test", lint: clippy, bench: "" },
    "ALWAYS",
  ],
  ["a crate alone is no monorepo", { "Cargo.toml": crate("a") }, alone],
  ["benches/ means benchmarks", { "Cargo.toml": crate("a"), "benches/a.rs": "" }, { bench: "cargo bench" }, "benches/"],
  ["so does criterion", { "Cargo.toml": crate("a", '[dev-dependencies]\ncriterion = "0.5"') }, { bench: "cargo bench" }],
  ["so does [[bench]]", { "Cargo.toml": crate("a", '[[bench]]\nname = "b"') }, { bench: "cargo bench" }],
  [
    "scripts run through the lock file's manager",
    { "package.json": { scripts }, "bun.lock": "" },
    { test: "bun run test", lint: "bun run lint", bench: "bun run bench" },
    "bun",
  ],
  ["oxlint counts by its configuration", { "package.json": {}, "oxlint.config.ts": "" }, { ...none, lint: "oxlint" }],
  ["so does biome", { "package.json": {}, "biome.json": {} }, { lint: "biome lint ." }],
  ["tests/ means pytest", { "pyproject.toml": "", "tests/test_a.py": "" }, { primary: "python", test: "pytest" }],
  [
    "Go has its own tools",
    { "go.mod": "module a" },
    { primary: "go", test: "go test ./...", lint: "go vet ./...", bench: "" },
  ],
  [
    "Rust comes before Node",
    { "Cargo.toml": crate("a"), "package.json": { scripts } },
    { primary: "rust", ecosystems: ["rust", "node"], test: "cargo test", lint: clippy },
  ],
  ["a broken manifest still marks its ecosystem", { "package.json": "{ no" }, { ecosystems: ["node"], ...none }],
  [
    "a Cargo workspace lists its members",
    {
      "Cargo.toml": '[workspace]\nmembers = ["crates/*", "libs/bridge"]',
      "crates/b/Cargo.toml": crate("second"),
      "crates/a/Cargo.toml": crate("first"),
      "crates/notes/README.md": "",
      "libs/bridge/Cargo.toml": crate("third"),
    },
    {
      isMonorepo: true,
      members: [
        { name: "first", path: "crates/a" },
        { name: "second", path: "crates/b" },
        { name: "third", path: "libs/bridge" },
      ],
    },
  ],
  [
    "so does a Node workspace",
    { "package.json": { workspaces: ["packages/*"] }, "packages/a/package.json": { name: "@x/a" } },
    { isMonorepo: true, members: [{ name: "@x/a", path: "packages/a" }] },
  ],
];

for (const [title, files, fields, note = ""] of cases) {
  test(title, async () => {
    const found = await detectCapabilities(project(files));
    assert.deepEqual(found, { ...found, ...fields });
    assert.ok(found.notes.some((it) => it.includes(note)));
  });
}

test("a missing folder is an empty result", async () => {
  const found = await detectCapabilities("no/such/folder");
  assert.deepEqual({ ...found, notes: found.notes.length }, { ecosystems: [], primary: null, ...none, ...alone, notes: 1 });
});

test("a root that is no text rejects", () => assert.rejects(runDetection(7), TypeError));

test("calls run side by side, and what cannot be read is a warning", async () => {
  const roots = [project({ "package.json": "{" }), project({ "go.mod": "module a" })];
  const [broken, go] = await Promise.all(roots.map(runDetection));
  assert.equal(broken.warnings[0].path, "package.json");
  assert.equal(go.commands.test[0].run, "go test ./...");
});
