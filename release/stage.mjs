import { chmodSync, copyFileSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";

/**
 * Lays files out in a temporary folder for as long as pack runs.
 * @param {Record<string, string | { program: string }>} files each path's text, or the program to copy there
 * @param {(folder: string) => unknown} pack
 */
export async function staged(files, pack) {
  const folder = mkdtempSync(join(tmpdir(), "settings-ls-"));
  try {
    for (const [name, content] of Object.entries(files)) {
      const path = join(folder, name);
      mkdirSync(dirname(path), { recursive: true });
      if (typeof content === "string") {
        writeFileSync(path, content);
      } else {
        copyFileSync(content.program, path);
      }
      chmodSync(path, typeof content === "string" ? 0o644 : 0o755);
    }
    await pack(folder);
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
