"use strict";
// Builds the addon and the program, and puts them where the package looks for them.
//
//   KEN_PROFILE  the Cargo profile; `release` unless set
//   KEN_PROGRAM  a `ken` that is built already, to pack instead of building one

const { execFileSync } = require("node:child_process");
const fs = require("node:fs");
const path = require("node:path");
const { addon, program } = require("./js/native.js");

/** Builds one crate, and returns what Cargo says of its target of this kind. */
function build(crate, kind) {
  const profile = process.env.KEN_PROFILE ?? "release";
  const args = ["build", "--locked", `--package=${crate}`, `--profile=${profile}`];
  const messages = execFileSync("cargo", [...args, "--message-format=json-render-diagnostics"], {
    cwd: __dirname,
    encoding: "utf8",
    maxBuffer: Infinity,
    stdio: ["ignore", "pipe", "inherit"],
  });
  const artifacts = messages.trim().split("\n").map((line) => JSON.parse(line));
  return artifacts.findLast((it) => it.reason === "compiler-artifact" && it.target.kind.includes(kind));
}

const library = build("ken-node", "cdylib").filenames.find((it) => /\.(so|dylib|dll)$/.test(it));
fs.mkdirSync(path.dirname(addon), { recursive: true });
fs.copyFileSync(library, addon);
fs.copyFileSync(process.env.KEN_PROGRAM ?? build("ken-cli", "bin").executable, program);
fs.copyFileSync(path.join(__dirname, "../../LICENSE"), path.join(__dirname, "LICENSE"));
