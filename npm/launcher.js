#!/usr/bin/env node
// Runs the native program, which is in the package for this system. Hooks do not come this way: `init` gives them the program itself.
"use strict";
const { spawn } = require("node:child_process");

const { platform, arch } = process;
const nativePackage = `ctxjournal-${platform}-${arch}`;

function fail(message) {
  console.error(`ctxjournal: ${message}`);
  process.exit(2);
}

function findProgram() {
  if (!(nativePackage in require("./package.json").optionalDependencies)) {
    fail(`there is no npm package for ${platform} on ${arch}; build the program with Go`);
  }
  try {
    return require.resolve(`${nativePackage}/bin/ctxjournal${platform === "win32" ? ".exe" : ""}`);
  } catch {
    return fail(`${nativePackage} is not installed; install ctxjournal again, with its optional dependencies`);
  }
}

const signals = ["SIGINT", "SIGTERM", "SIGHUP"];
const child = spawn(findProgram(), process.argv.slice(2), { stdio: "inherit" });
for (const signal of signals) {
  process.on(signal, () => child.kill(signal));
}
child.on("error", (error) => fail(error.message));
child.on("exit", (status, signal) => {
  if (signal) {
    process.removeAllListeners(signal);
    process.kill(process.pid, signal);
  }
  process.exitCode = status ?? 2;
});
