import { existsSync, readFileSync, realpathSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { basename, dirname, join, resolve } from "node:path";
import * as vscode from "vscode";

/** The language that package.json declares for our JSON files. */
export const settingsLanguage = "claude-settings";

const standardGlobs: readonly string[] = [
  "**/.claude/settings.json",
  "**/.claude/settings.local.json",
  "**/managed-settings.json",
  "**/managed-settings.d/[!.]*.json",
  "**/settings-ls.jsonc",
];

const scriptName = /^[^.]+$|\.(sh|bash|py|[cm]?js|m?ts)$/;
const maxSettingsSize = 2 << 20;

/** What Claude Code reads in a `.claude` folder or a plugin, with the paths at which a skill is misplaced. */
const componentGlobs: readonly string[] = [
  "skills/*.md",
  "skills/**/{SKILL,Skill,skill}.md",
  "{commands,agents}/**/*.md",
  "hooks.json",
  "hooks/hooks.json",
  "hooks/**/*.{sh,bash,py,js,mjs,cjs,ts,mts}",
];

/** A glob for the files that the server is told about. */
export interface FileFilter {
  scheme: "file";
  pattern: string;
}

/** Selects settings files by path, whatever language they have been given. */
export function settingsFiles(): FileFilter[] {
  const extraGlobs = vscode.workspace.getConfiguration("settings-ls").get<string[]>("extraFiles", []);
  return filters([...standardGlobs, ...spellings(join(userFolder(), "settings.json")).map(literalGlob), ...extraGlobs]);
}

/** Selects skills, commands, agents, MCP files and hook scripts at their usual paths. */
export function neighbourFiles(): FileFilter[] {
  const folders = ["**/.claude", ...spellings(userFolder()).map(literalGlob)];
  return filters(["**/.mcp.json", "**/managed-mcp.json", ...folders.flatMap(componentsIn)]);
}

/** Selects what no fixed glob can: the files of a document's plugin, a script that hooks name, or a skill that is linked to. */
export function filesAround(document: vscode.TextDocument): FileFilter[] {
  if (document.uri.scheme !== "file") {
    return [];
  }
  const path = document.uri.fsPath;
  const hookFiles = [join(userFolder(), "settings.json")];
  const claudeFolders = [userFolder()];
  const globs: string[] = [];
  for (let folder = dirname(path); folder !== dirname(folder); folder = dirname(folder)) {
    const manifest = join(folder, ".claude-plugin", "plugin.json");
    if (existsSync(manifest)) {
      globs.push(literalGlob(manifest), literalGlob(join(folder, "SKILL.md")), ...componentsIn(literalGlob(folder)));
      hookFiles.push(manifest, join(folder, "hooks", "hooks.json"));
    }
    claudeFolders.push(join(folder, ".claude"));
    hookFiles.push(join(folder, "SKILL.md"), join(folder, ".claude", "settings.json"), join(folder, ".claude", "settings.local.json"));
  }
  const name = basename(path);
  const linksHere = (folder: string): boolean => spellings(join(folder, "skills", basename(dirname(path)), name)).includes(path);
  const isNamed = scriptName.test(name) && hookFiles.some((file): boolean => hooksMention(file, name));
  if (isNamed || (name === "SKILL.md" && claudeFolders.some(linksHere))) {
    globs.push(literalGlob(path));
  }
  return filters(globs);
}

function hooksMention(file: string, name: string): boolean {
  try {
    const info = statSync(file);
    const text = info.isFile() && info.size <= maxSettingsSize ? readFileSync(file, "utf8") : "";
    const hooks = text.search(/hooks"?\s*:/);
    return hooks >= 0 && text.includes(`/${name}`, hooks);
  } catch {
    return false; // Most of these files do not exist.
  }
}

function componentsIn(folder: string): string[] {
  return componentGlobs.map((glob): string => `${folder}/${glob}`);
}

function filters(globs: readonly string[]): FileFilter[] {
  return globs.map((pattern): FileFilter => ({ scheme: "file", pattern }));
}

function userFolder(): string {
  const configDir = process.env.CLAUDE_CONFIG_DIR ?? "";
  const project = vscode.workspace.workspaceFolders?.[0]?.uri.fsPath ?? homedir();
  return resolve(project, configDir === "" ? resolve(homedir(), ".claude") : configDir);
}

/** Returns a path and, if that is a link into dotfiles, its target. */
function spellings(path: string): string[] {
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
