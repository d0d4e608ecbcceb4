// Real VS Code (code-server) with the packaged extension, in Chromium, on a scratch machine.
import assert from "node:assert/strict";
import { execFileSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { cpSync, mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, dirname, join } from "node:path";
import { after, afterEach, before } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { chromium } from "playwright-core";

const repository = join(import.meta.dirname, "..", "..", "..");
const vsix = join(repository, "dist", "vscode", `settings-ls-${process.platform}-${process.arch}.vsix`);
const timeout = 90_000;
/** How long a step waits if it can be tried again. */
const attempt = 5000;

// All else is as a new user has it.
const desktopDefaults = { "files.autoSave": "off" };
const quietStart = {
  "workbench.startupEditor": "none",
  "workbench.secondarySideBar.defaultVisibility": "hidden",
  "security.workspace.trust.startupPrompt": "never",
};

/**
 * Retries an assertion until it holds.
 * @template T
 * @param {() => T | Promise<T>} assertion
 */
export async function eventually(assertion, within = timeout) {
  const deadline = Date.now() + within;
  for (;;) {
    try {
      return await assertion();
    } catch (error) {
      if (Date.now() > deadline) throw error;
      await sleep(250);
    }
  }
}

/**
 * Returns a workbench for one suite of tests, each of which starts with no editor open.
 * @param {string} file
 * @param {{ files?: Record<string, string | object>, configDir?: string, folders?: string[] }} options
 */
export function sitting(file, { files = {}, configDir, folders } = {}) {
  const code = new Workbench();
  before(async () => {
    for (const [name, content] of Object.entries(files)) code.write(name, content);
    await code.start(file, { folders, env: configDir ? { CLAUDE_CONFIG_DIR: code.path(configDir) } : {} });
  });
  afterEach(async (t) => {
    await code.screenshot(t.name.replaceAll(/\W+/g, "-"));
    await code.closeAll();
  });
  after(() => code.stop());
  return code;
}

export class Workbench {
  root = realpathSync(mkdtempSync(join(tmpdir(), "settings-ls-")));
  /** @type {import("node:child_process").ChildProcess | undefined} */
  #server;
  /** @type {import("playwright-core").Browser | undefined} */
  #browser;
  /** @type {import("playwright-core").Page | undefined} */
  #page;

  constructor() {
    cpSync(join(repository, "testdata", "demo"), this.path("demo"), { recursive: true });
    mkdirSync(this.path("managed"));
  }

  /** @param {string} name */
  path(name) {
    return join(this.root, name);
  }

  /**
   * @param {string} name
   * @param {string | object} content
   * @param {{ mode: number }} [options]
   */
  write(name, content, options) {
    mkdirSync(dirname(this.path(name)), { recursive: true });
    writeFileSync(this.path(name), typeof content === "string" ? content : JSON.stringify(content, null, 2) + "\n", options);
  }

  /** @param {string} name */
  read(name) {
    return readFileSync(this.path(name), "utf8");
  }

  /**
   * Opens the demo project, or a workspace of folders, showing one file.
   * @param {string} file
   * @param {{ trusted?: boolean, env?: Record<string, string>, folders?: string[] }} options
   */
  async start(file, { trusted = true, env = {}, folders } = {}) {
    this.write("data/User/settings.json", { ...desktopDefaults, ...quietStart, "settings-ls.arguments": ["--managed-dir", this.path("managed")] });
    const options = { env: { PATH: process.env.PATH, HOME: this.path("home"), EXTENSIONS_GALLERY: "{}", ...env } };
    const flags = ["--user-data-dir", this.path("data"), "--extensions-dir", this.path("extensions")];
    execFileSync("code-server", [...flags, "--install-extension", vsix], options);

    flags.push("--auth", "none", "--bind-addr", "127.0.0.1:0", "--disable-telemetry", "--disable-update-check");
    if (trusted) flags.push("--disable-workspace-trust");
    this.#server = spawn("code-server", flags, { ...options, detached: true, stdio: ["ignore", "pipe", "inherit"] });
    let log = "";
    this.#server.stdout?.on("data", (data) => (log += data));
    const host = await eventually(() => /listening on http:\/\/([\d.:]+)/.exec(log)?.[1] ?? assert.fail(log));

    const executablePath = execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim();
    this.#browser = await chromium.launch({ executablePath, env: options.env });
    this.#page = await this.#browser.newPage({ viewport: { width: 1360, height: 680 } });
    this.page.setDefaultTimeout(timeout);
    const payload = JSON.stringify([["openFile", `vscode-remote://${host}${this.path(file)}`]]);
    if (folders) this.write("all.code-workspace", { folders: folders.map((path) => ({ path })) });
    const query = new URLSearchParams({ payload, [folders ? "workspace" : "folder"]: this.path(folders ? "all.code-workspace" : "demo") });
    // Now and then code-server opens a workspace without its folders, and stays that way.
    await eventually(async () => {
      await this.page.goto(`http://${host}/?${query}`);
      await this.editor.locator(".view-line").first().waitFor();
      await this.sees(this.page.locator(".explorer-folders-view"), new RegExp(folders?.at(-1) ?? "README"), 4 * attempt);
    });
  }

  async stop() {
    await this.#browser?.close();
    if (this.#server?.pid && this.#server.exitCode === null) {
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

  get page() {
    return this.#page ?? assert.fail("the workbench has not started");
  }

  get keyboard() {
    return this.page.keyboard;
  }

  /** The editor that has, or last had, the focus. */
  get editor() {
    return this.page.locator(".editor-group-container.active .monaco-editor[data-uri]").first();
  }

  get status() {
    return this.page.locator('[id="settings-ls.settings-ls.layer"]');
  }

  get language() {
    return this.page.locator('[id="status.editor.mode"]');
  }

  get position() {
    return this.page.locator('[id="status.editor.selection"]');
  }

  /** The report that is showing. */
  get view() {
    return this.page.locator('.monaco-editor[data-uri^="settings-ls:"] .view-lines');
  }

  get problems() {
    return this.page.locator(".markers-panel .monaco-list-row:has(.marker-message-line)");
  }

  get suggestions() {
    return this.page.locator(".suggest-widget.visible .monaco-list-row");
  }

  /** The one that Enter takes. */
  get suggestion() {
    return this.suggestions.and(this.page.locator(".focused"));
  }

  get input() {
    return this.page.locator(".quick-input-box input");
  }

  get choices() {
    return this.page.locator(".quick-input-list .monaco-list-row");
  }

  get notifications() {
    return this.page.locator(".notification-list-item-message");
  }

  /**
   * Waits until Problems has one row for each pattern, and no other.
   * @param {...RegExp} patterns
   */
  async hasProblems(...patterns) {
    await eventually(async () => {
      const rows = await this.problems.allInnerTexts();
      assert.equal(rows.length, patterns.length, rows.join("\n"));
      for (const [i, pattern] of patterns.entries()) assert.match(rows[i] ?? "", pattern);
    });
  }

  /**
   * Waits until an element's text matches.
   * @param {import("playwright-core").Locator} locator
   * @param {RegExp} pattern
   */
  async sees(locator, pattern, within = timeout) {
    await eventually(async () => assert.match(await this.#textOf(locator), pattern), within);
  }

  /** @param {import("playwright-core").Locator} locator */
  async #textOf(locator) {
    const texts = await locator.filter({ visible: true }).evaluateAll((elements) =>
      elements.map((element) => {
        // An editor reuses its lines' elements, in any order.
        const lines = [...element.querySelectorAll(".view-line")].sort((a, b) => a.getBoundingClientRect().top - b.getBoundingClientRect().top);
        return lines.length > 0 ? lines.map((line) => line.textContent).join("\n") : /** @type {HTMLElement} */ (element).innerText;
      }),
    );
    return texts.join("\n").replaceAll("\u00a0", " ");
  }

  /**
   * Types into the open quick input, and takes the first row with this text.
   * It uses the keyboard, since a list that is redrawn loses a click.
   * @param {string} typed
   * @param {string} row
   */
  async pick(typed, row, within = timeout) {
    await this.input.fill(typed, { timeout: within });
    const wanted = this.choices.filter({ hasText: row }).first();
    for (let key; key !== "Enter"; ) {
      key = (await wanted.getAttribute("class", { timeout: within }))?.includes("focused") ? "Enter" : "ArrowDown";
      await this.input.and(this.page.locator(":focus")).waitFor({ timeout: within });
      await this.keyboard.press(key);
    }
  }

  /**
   * Picks from the palette, which closes if an editor that is still opening takes the focus.
   * @param {string} typed
   * @param {string} row
   */
  async #palette(typed, row) {
    await eventually(async () => {
      await this.keyboard.press("F1");
      await this.pick(typed, row, attempt);
    });
  }

  /** @param {string} title */
  async command(title) {
    await this.#palette(`>${title}`, title);
  }

  /** @param {string} name */
  async open(name) {
    await eventually(async () => {
      await this.#palette(this.path(name), basename(name)); // A recent file of the same name can come first.
      await this.editor.and(this.page.locator(`.focused[data-uri$="${encodeURI(name)}"]`)).waitFor({ timeout: attempt });
    });
  }

  /**
   * Writes a file and opens it with the cursor at its "‸", once the extension has taken it up.
   * @param {string} name
   * @param {string} text
   */
  async edit(name, text) {
    this.write(name, text.replace("‸", ""));
    await this.open(name);
    await this.sees(this.language, /Claude Settings/);
    if (name.includes("/settings.")) await this.status.waitFor();
    const typed = text.slice(0, text.indexOf("‸"));
    await this.goTo(typed.split("\n").length, typed.length - typed.lastIndexOf("\n"));
  }

  /** Closes every editor, giving up what is unsaved. */
  async closeAll() {
    await this.keyboard.press("Escape");
    const tabs = this.page.locator(".editor-group-container .tab");
    await eventually(async () => {
      for (let open = await tabs.count(); open > 0; open = await tabs.count()) {
        await tabs.first().click({ timeout: attempt });
        await this.command("View: Revert and Close Editor");
        await tabs.nth(open - 1).waitFor({ state: "detached", timeout: attempt });
      }
    });
    await this.page.mouse.move(0, 0); // Or it raises a tooltip for the next tab.
  }

  /**
   * Takes an action from the light bulb's menu, until the editor shows the result. A request of the
   * editor's own can close the menu at any time, after which a key would land in the text: so it clicks.
   * @param {{ menu: RegExp, choose: string, result: RegExp }} action
   */
  async lightBulb({ menu, choose, result }) {
    const widget = this.page.locator(".action-widget").first();
    let chosen = false;
    await eventually(async () => {
      if (chosen && result.test(await this.#textOf(this.editor))) return;
      await this.keyboard.press("Escape");
      await this.keyboard.press("Control+.");
      assert.match(await widget.innerText({ timeout: attempt }), menu);
      const row = widget.locator(".monaco-list-row", { hasText: choose }).first();
      await row.hover({ force: true, timeout: attempt }); // The menu takes no click before the mouse has moved.
      await row.click({ timeout: attempt });
      chosen = true;
      await this.page.mouse.move(0, 0);
      await this.sees(this.editor, result, attempt);
    });
  }

  /**
   * Shows the hover at the cursor, again if a redraw closes it.
   * @param {RegExp} pattern
   */
  async hover(pattern) {
    await eventually(async () => {
      await this.command("Show or Focus Hover");
      await this.sees(this.page.locator(".monaco-hover"), pattern, attempt);
    });
  }

  /**
   * Follows a link in the report that is showing.
   * @param {string} text
   */
  async follow(text) {
    await this.view.locator(".detected-link", { hasText: text }).first().click({ modifiers: ["Control"] });
  }

  /**
   * @param {number} line
   * @param {number} column
   */
  async goTo(line, column) {
    await eventually(async () => {
      await this.#palette(`:${line}:${column}`, `line ${line}`);
      await this.position.filter({ hasText: new RegExp(`Ln ${line}, Col ${column}\\b`) }).waitFor({ timeout: attempt });
      await this.editor.and(this.page.locator(".focused")).waitFor({ timeout: attempt });
    });
  }

  /** @param {string} name */
  async screenshot(name) {
    await this.page.screenshot({ path: join(repository, "dist", "screenshots", `${name}.png`) });
  }
}
