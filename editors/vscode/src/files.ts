import { realpathSync } from "node:fs";
import { homedir } from "node:os";
import { resolve } from "node:path";
import * as vscode from "vscode";

const standardGlobs: readonly string[] = [
  "**/.claude/settings.json",
  "**/.claude/settings.local.json",
  "**/managed-settings.json",
  "**/managed-settings.d/[!.]*.json",
  "**/settings-ls.jsonc",
];

/** A glob for the files that the server is told about. */
export interface FileFilter {
  scheme: "file";
  pattern: string;
}

/** Selects settings files by path, since their language is plain `json` or `jsonc`. */
export function settingsFiles(): FileFilter[] {
  const extraGlobs = vscode.workspace.getConfiguration("settings-ls").get<string[]>("extraFiles", []);
  const globs = [...standardGlobs, ...userFiles().map(literalGlob), ...extraGlobs];
  return globs.map((pattern): FileFilter => ({ scheme: "file", pattern }));
}

/** Returns the user's file and, if that is a link into dotfiles, its target. */
function userFiles(): string[] {
  const configDir = process.env.CLAUDE_CONFIG_DIR ?? "";
  const project = vscode.workspace.workspaceFolders?.[0]?.uri.fsPath ?? homedir();
  const path = resolve(project, configDir === "" ? resolve(homedir(), ".claude") : configDir, "settings.json");
  try {
    return [path, realpathSync(path)];
  } catch {
    return [path]; // It does not exist yet.
  }
}

function literalGlob(path: string): string {
  // fsPath spells a drive letter as VS Code's documents do.
  return vscode.Uri.file(path).fsPath.replaceAll("\\", "/").replace(/[*?[\]{}]/g, "[$&]");
}
