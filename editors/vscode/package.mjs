// Builds one .vsix per platform, each with its own server, into the repository's dist/vscode.
// Arguments choose platforms, such as "darwin-arm64" or "host"; without any it builds all six.
import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { createVSIX } from "@vscode/vsce";
import { build } from "esbuild";

const goTargets = {
  "linux-x64": { GOOS: "linux", GOARCH: "amd64" },
  "linux-arm64": { GOOS: "linux", GOARCH: "arm64" },
  "darwin-x64": { GOOS: "darwin", GOARCH: "amd64" },
  "darwin-arm64": { GOOS: "darwin", GOARCH: "arm64" },
  "win32-x64": { GOOS: "windows", GOARCH: "amd64" },
  "win32-arm64": { GOOS: "windows", GOARCH: "arm64" },
};

const named = process.argv.slice(2).map((name) => (name === "host" ? `${process.platform}-${process.arch}` : name));
const targets = named.length > 0 ? named : Object.keys(goTargets);
const unknown = targets.find((target) => !Object.hasOwn(goTargets, target));
if (unknown !== undefined) {
  console.error(`unknown platform ${unknown}; use host or one of ${Object.keys(goTargets).join(", ")}`);
  process.exit(2);
}

process.chdir(import.meta.dirname);
const { version } = JSON.parse(readFileSync("package.json", "utf8"));
const out = join("..", "..", "dist", "vscode");
mkdirSync(out, { recursive: true });

await build({
  entryPoints: ["src/extension.ts"],
  outfile: "dist/extension.js",
  bundle: true,
  minify: true,
  platform: "node",
  target: "node20",
  external: ["vscode"],
});

for (const target of targets) {
  rmSync("bin", { recursive: true, force: true });
  execFileSync(
    "go",
    ["build", "-trimpath", "-ldflags", `-s -w -X main.version=${version}`, "-o", "bin/", "../../cmd/settings-ls"],
    { env: { ...process.env, ...goTargets[target], CGO_ENABLED: "0" }, stdio: "inherit" },
  );
  await createVSIX({
    target,
    packagePath: join(out, `settings-ls-${target}.vsix`),
    dependencies: false,
    allowMissingRepository: true,
    skipLicense: true,
  });
}
