// Real VS Code (code-server) with the packaged extension, in Chromium, on a scratch machine.
import assert from "node:assert/strict";
import { execFileSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { cpSync, mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { chromium } from "playwright-core";

const repository = join(import.meta.dirname, "..", "..", "..");
const vsix = join(repository, "dist", "vscode", `settings-ls-${process.platform}-${process.arch}.vsix`);
const timeout = 90_000;

const quietEditor = {
  "workbench.startupEditor": "none",
  "workbench.colorTheme": "Default Dark Modern",
  "workbench.secondarySideBar.defaultVisibility": "hidden",
  "breadcrumbs.enabled": false,
  "chat.disableAIFeatures": true,
  "editor.minimap.enabled": false,
  "editor.wordBasedSuggestions": "off",
  "files.autoSave": "off",
  "git.enabled": false,
  "json.schemaDownload.enable": false,
  "security.workspace.trust.startupPrompt": "never",
};

/** Retries an assertion until it holds. */
export async function eventually(assertion) {
  const deadline = Date.now() + timeout;
  for (;;) {
    try {
      return await assertion();
    } catch (error) {
      if (Date.now() > deadline) throw error;
      await sleep(250);
    }
  }
}

export class Workbench {
  root = realpathSync(mkdtempSync(join(tmpdir(), "settings-ls-")));
  #server;
  #browser;
  page;

  constructor() {
    cpSync(join(repository, "testdata", "demo"), this.path("demo"), { recursive: true });
    mkdirSync(this.path("managed"));
  }

  path(name) {
    return join(this.root, name);
  }

  write(name, content, options) {
    mkdirSync(dirname(this.path(name)), { recursive: true });
    writeFileSync(this.path(name), typeof content === "string" ? content : JSON.stringify(content, null, 2) + "\n", options);
  }

  /** Opens the demo project, showing one file. */
  async start(file, { trusted = true, env = {} } = {}) {
    this.write("data/User/settings.json", { ...quietEditor, "settings-ls.arguments": ["--managed-dir", this.path("managed")] });
    const options = { env: { PATH: process.env.PATH, HOME: this.path("home"), EXTENSIONS_GALLERY: "{}", ...env } };
    const flags = ["--user-data-dir", this.path("data"), "--extensions-dir", this.path("extensions")];
    execFileSync("code-server", [...flags, "--install-extension", vsix], options);

    flags.push("--auth", "none", "--bind-addr", "127.0.0.1:0", "--disable-telemetry", "--disable-update-check");
    if (trusted) flags.push("--disable-workspace-trust");
    this.#server = spawn("code-server", flags, { ...options, detached: true, stdio: ["ignore", "pipe", "inherit"] });
    let log = "";
    this.#server.stdout.on("data", (data) => (log += data));
    const host = await eventually(() => /listening on http:\/\/([\d.:]+)/.exec(log)?.[1] ?? assert.fail(log));

    const executablePath = execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim();
    this.#browser = await chromium.launch({ executablePath, env: options.env });
    this.page = await this.#browser.newPage({ viewport: { width: 1360, height: 680 } });
    this.page.setDefaultTimeout(timeout);
    const payload = JSON.stringify([["openFile", `vscode-remote://${host}${this.path(file)}`]]);
    await this.page.goto(`http://${host}/?${new URLSearchParams({ folder: this.path("demo"), payload })}`);
    await this.editor.locator(".view-line").first().waitFor();
  }

  async stop() {
    await this.#browser?.close();
    if (this.#server?.exitCode === null) {
      process.kill(-this.#server.pid, "SIGKILL"); // The group holds the extension host and the language server.
      await once(this.#server, "exit");
    }
    rmSync(this.root, { recursive: true, maxRetries: 10 });
  }

  /** Returns the process IDs of this machine's bundled servers. */
  serverProcesses() {
    const { stdout } = spawnSync("pgrep", ["-f", `^${this.path("extensions")}/.*/bin/settings-ls serve`], { encoding: "utf8" });
    return stdout.split("\n").filter(Boolean);
  }

  /** The editor that has, or last had, the focus. */
  get editor() {
    return this.page.locator(".editor-group-container.active .monaco-editor[data-uri]").first();
  }

  get status() {
    return this.page.locator('[id="settings-ls.settings-ls.layer"]');
  }

  /** Waits until an element's text matches. */
  async sees(locator, pattern) {
    await eventually(async () => {
      const texts = await locator.filter({ visible: true }).allInnerTexts();
      assert.match(texts.join("\n").replaceAll("\u00a0", " "), pattern);
    });
  }

  /** Types into the open quick input, and takes the row with this text. */
  async pick(typed, row) {
    await this.page.locator(".quick-input-box input").fill(typed);
    await this.page.locator(".quick-input-list .monaco-list-row", { hasText: row }).first().click();
    await this.page.mouse.move(0, 0); // Or it raises a tooltip for whatever was under the row.
  }

  async command(title) {
    await this.page.keyboard.press("F1");
    await this.pick(`>${title}`, title);
  }

  async open(name) {
    await this.page.keyboard.press("F1");
    await this.pick(this.path(name), name.split("/").at(-1));
    await this.editor.and(this.page.locator(`[data-uri$="${encodeURI(name)}"]`)).waitFor();
  }

  async goTo(line, column) {
    await this.page.keyboard.press("F1");
    await this.pick(`:${line}:${column}`, `line ${line}`);
  }

  async screenshot(name) {
    await this.page.screenshot({ path: join(repository, "dist", "screenshots", `${name}.png`) });
  }
}
