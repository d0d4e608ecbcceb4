import { cpSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { createVSIX } from "@vscode/vsce";
import { build } from "esbuild";
import { staged } from "../../release/stage.mjs";

const here = import.meta.dirname;

/** @type {{ version: string, main: string, files: string[] }} */
export const manifest = JSON.parse(readFileSync(join(here, "package.json"), "utf8"));

/**
 * Packs the extension around a binary. It works on a copy, so several can run at once.
 * @param {{ target: string, program: string, version: string, packagePath: string }} options
 */
export function packExtension({ target, program, version, packagePath }) {
  const files = { "package.json": JSON.stringify({ ...manifest, version }, null, 2), [`bin/${basename(program)}`]: { program } };
  return staged(files, async (cwd) => {
    const built = ["bin", "dist/extension.js"];
    for (const name of ["README.md", ...manifest.files.filter((name) => !built.includes(name))]) {
      cpSync(join(here, name), join(cwd, name), { recursive: true });
    }
    await build({
      entryPoints: [join(here, "src", "extension.ts")],
      outfile: join(cwd, manifest.main),
      bundle: true,
      minify: true,
      platform: "node",
      target: "node20",
      external: ["vscode"],
      mainFields: ["module", "main"], // jsonc-parser's main file loads its parts in a way that no bundler follows.
    });
    await createVSIX({ cwd, target, packagePath, dependencies: false, allowMissingRepository: true, skipLicense: true });
  });
}
