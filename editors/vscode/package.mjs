// Builds .vsix files, each with its own server, into the repository's dist/vscode.
// Arguments choose targets, such as "darwin-arm64" or "host"; without any it builds all.
import { execFileSync } from "node:child_process";
import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { platforms } from "../../release/platforms.mjs";
import { staged } from "../../release/stage.mjs";
import { manifest, packExtension } from "./vsix.mjs";

const known = platforms.flatMap((platform) => platform.extensions);
const named = process.argv.slice(2).map((name) => (name === "host" ? `${process.platform}-${process.arch}` : name));
const unknown = named.find((target) => !known.includes(target));
if (unknown !== undefined) {
  console.error(`unknown platform ${unknown}; use host or one of ${known.join(", ")}`);
  process.exit(2);
}

const { version } = manifest;
const repository = join(import.meta.dirname, "..", "..");
const out = join(repository, "dist", "vscode");
mkdirSync(out, { recursive: true });

for (const platform of platforms) {
  const targets = platform.extensions.filter((target) => named.length === 0 || named.includes(target));
  if (targets.length === 0) {
    continue;
  }
  await staged({}, async (folder) => {
    const program = join(folder, platform.program);
    execFileSync("go", ["build", "-trimpath", "-ldflags", `-s -w -X main.version=${version}`, "-o", program, "./cmd/settings-ls"], {
      cwd: repository,
      env: { ...process.env, GOOS: platform.goos, GOARCH: platform.goarch, CGO_ENABLED: "0" },
      stdio: "inherit",
    });
    for (const target of targets) {
      await packExtension({ target, program, version, packagePath: join(out, `settings-ls-${target}.vsix`) });
    }
  });
}
