#!/usr/bin/env node
// Runs the binary from this platform's package, as if it had been started directly.
import { spawn } from "node:child_process";
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { constants } from "node:os";

const platform = `${process.platform}-${process.arch}`;
const name = `settings-ls-${platform}`;

/**
 * Ends with the status that means "could not do the job".
 * @param {string} message
 * @returns {never}
 */
function fail(message) {
  console.error(`settings-ls: ${message}`);
  process.exit(2);
}

function findBinary() {
  /** @type {{ version: string, optionalDependencies: Record<string, string> }} */
  const { version, optionalDependencies } = JSON.parse(readFileSync(new URL("package.json", import.meta.url), "utf8"));
  if (!Object.hasOwn(optionalDependencies, name)) {
    fail(`there is no binary for ${platform}; build one from source with Go`);
  }
  try {
    return createRequire(import.meta.url).resolve(`${name}/settings-ls${process.platform === "win32" ? ".exe" : ""}`);
  } catch {
    return fail(
      `the package ${name}, which holds the binary, is not installed. That happens with --omit=optional, ` +
        `and when node_modules or the lock file comes from another platform. Install version ${version} of it beside settings-ls`,
    );
  }
}

const binary = findBinary();
/** @type {NodeJS.Signals[]} */
const signals = process.platform === "win32" ? ["SIGINT", "SIGBREAK"] : ["SIGHUP", "SIGINT", "SIGQUIT", "SIGTERM"];
for (const signal of signals) {
  // A Windows console signals the binary itself, and kill would end it at once.
  process.on(signal, () => process.platform === "win32" || child.kill(signal));
}
const child = spawn(binary, process.argv.slice(2), { stdio: "inherit" });
child.on("error", (error) => fail(`cannot start ${binary}: ${error.message}`));
child.on("exit", (status, signal) => {
  // Node.js ignores SIGPIPE, so there the status has to tell.
  process.exitCode = signal === null ? (status ?? 2) : 128 + constants.signals[signal];
  if (signal !== null) {
    process.removeAllListeners(signal);
    process.kill(process.pid, signal);
  }
});
