#!/usr/bin/env node
"use strict";

const { spawn } = require("node:child_process");
const { existing, program } = require("./native.js");

function fail(error) {
  console.error(`error: ${error.message}`);
  process.exit(1);
}

try {
  const ken = spawn(existing(program), process.argv.slice(2), { stdio: "inherit" });
  ken.on("error", fail);
  // The terminal sends these to ken as well, and ken decides what they mean.
  for (const signal of ["SIGINT", "SIGQUIT"]) process.on(signal, () => {});
  for (const signal of ["SIGTERM", "SIGHUP"]) process.on(signal, () => ken.kill(signal));
  ken.on("exit", (status, signal) => {
    process.exitCode = status ?? 1;
    if (signal) process.removeAllListeners(signal).kill(process.pid, signal);
  });
} catch (error) {
  fail(error);
}
