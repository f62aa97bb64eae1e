"use strict";

const fs = require("node:fs");
const path = require("node:path");

const platform = `${process.platform}-${process.arch}`;
const folder = path.join(__dirname, "..", "native", platform);

/** Where this platform's addon and program belong. */
exports.addon = path.join(folder, "ken.node");
exports.program = path.join(folder, process.platform === "win32" ? "ken.exe" : "ken");

/** Returns one of those paths, or throws if the package was not built for this platform. */
exports.existing = (file) => {
  if (fs.existsSync(file)) return file;
  throw new Error(`this package has no build of ken for ${platform}; \`cargo install\` can make one`);
};
