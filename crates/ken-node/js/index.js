"use strict";

const { resolve } = require("node:path");
const { addon, existing } = require("./native.js");

const native = require(existing(addon));

// The root is resolved now, since the current folder may change before detection starts.
exports.detectCapabilities = async (root) => JSON.parse(await native.capabilities(resolve(root)));
exports.runDetection = async (root) => JSON.parse(await native.report(resolve(root)));
