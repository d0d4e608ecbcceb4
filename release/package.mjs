// Wraps one binary in its npm package, its wheel and its .vsix files. goreleaser runs it after each build.
import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { packExtension } from "../editors/vscode/vsix.mjs";
import { platforms } from "./platforms.mjs";
import { staged } from "./stage.mjs";

const [folder, version = "", goos, goarch, program] = process.argv.slice(2);
const platform = platforms.find((p) => p.goos === goos && p.goarch === goarch);
if (folder === undefined || platform === undefined || program === undefined) {
  console.error("usage: package.mjs FOLDER VERSION GOOS GOARCH BINARY");
  process.exit(2);
}
const out = resolve(folder);
const description = "Tells you what Claude Code will do with your settings";
const readme = readFileSync(join(import.meta.dirname, "README.package.md"), "utf8");

/** @type {(manifest: object, files: Parameters<typeof staged>[0]) => Promise<void>} */
const packForNpm = (manifest, files) =>
  staged({ ...files, "README.md": readme, "package.json": JSON.stringify({ ...manifest, version, description }, null, 2) }, (cwd) =>
    execFileSync("npm", ["pack", "--silent", "--offline", "--pack-destination", out], { cwd }),
  );

/**
 * Spells a version as Python does. A pre-release that it has no word for still sorts before the release.
 * @param {string} semantic
 */
function pythonVersion(semantic) {
  const [release, suffix] = semantic.toLowerCase().split("-");
  if (suffix === undefined) {
    return release;
  }
  const [, stage, number = "0"] = /^(alpha|beta|rc|dev)(?:\.?(\d+))?$/.exec(suffix) ?? [];
  const spelt = new Map([["alpha", "a"], ["beta", "b"], ["rc", "rc"], ["dev", ".dev"]]).get(stage ?? "");
  return spelt === undefined ? `${release}.dev0+${suffix}` : `${release}${spelt}${Number(number)}`;
}

mkdirSync(out, { recursive: true });

const [os, cpu] = platform.node.split("-");
await packForNpm({ name: `settings-ls-${platform.node}`, os: [os], cpu: [cpu], preferUnplugged: true }, { [platform.program]: { program } });

// The launcher is the same everywhere, so it is packed along with one binary only.
if (platform === platforms[0]) {
  const optionalDependencies = Object.fromEntries(platforms.map((p) => [`settings-ls-${p.node}`, version]));
  await packForNpm(
    { name: "settings-ls", bin: { "settings-ls": "launcher.mjs" }, engines: { node: ">=18" }, optionalDependencies },
    { "launcher.mjs": { program: join(import.meta.dirname, "launcher.mjs") } },
  );
}

const wheel = `settings_ls-${pythonVersion(version)}`;
await staged(
  {
    [`${wheel}.data/scripts/${platform.program}`]: { program },
    [`${wheel}.dist-info/METADATA`]:
      `Metadata-Version: 2.1\nName: settings-ls\nVersion: ${pythonVersion(version)}\nSummary: ${description}\n` +
      `Description-Content-Type: text/markdown\n\n${readme}`,
    [`${wheel}.dist-info/WHEEL`]:
      "Wheel-Version: 1.0\nGenerator: settings-ls\nRoot-Is-Purelib: false\n" + platform.wheelTags.map((tag) => `Tag: py3-none-${tag}\n`).join(""),
  },
  (stage) => execFileSync("wheel", ["pack", "--dest-dir", out, stage]),
);

for (const target of platform.extensions) {
  await packExtension({ target, program, version, packagePath: join(out, `settings-ls-${target}-${version}.vsix`) });
}
