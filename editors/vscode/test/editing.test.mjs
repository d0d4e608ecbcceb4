// One sitting with the demo project: each step starts where the one before it ended.
import assert from "node:assert/strict";
import { after, afterEach, before, describe, it } from "node:test";
import { Workbench, eventually } from "./workbench.mjs";

describe("editing the demo project", () => {
  const code = new Workbench();
  const localFile = "demo/.claude/settings.local.json";

  before(async () => {
    code.write("home/.claude/settings.json", { model: "opus" });
    code.write("demo/.vscode/settings.json", { "editor.codeActionsOnSave": { "source.fixAll": "explicit" } });
    await code.start("demo/.claude/settings.json");
  });
  afterEach((t) => code.screenshot(t.name.replaceAll(/\W+/g, "-")));
  after(() => code.stop());

  it("shows the diagnostics, and that the file is not loaded", async () => {
    await code.editor.locator(".squiggly-error").first().waitFor();
    await code.sees(code.status, /project settings: not loaded/);
    await code.command("View: Close Primary Side Bar");
    await code.command("View: Toggle Breadcrumbs"); // They would put the scratch folder into the docs' screenshot.
    await code.command("View: Focus Problems");
    await code.sees(code.problems, /trailing comma.*ignores this whole file/i);
    await eventually(async () => assert.equal(await code.problems.filter({ hasText: "settings-ls" }).count(), 5));
  });

  it("applies a quick fix", async () => {
    await code.goTo(14, 25);
    await code.lightBulb({ menu: /comma/i, choose: "comma", result: /"Bash\(git push \*\)"\s+\]/ });
    await code.sees(code.status, /project settings: loaded/);
    await eventually(async () => assert.equal(await code.problems.filter({ hasText: "invalid-json" }).count(), 0));
  });

  it("hovers with the overridden value and its file", async () => {
    await code.goTo(2, 16);
    await code.hover(/^model is "sonnet" from project.*"opus" from user settings, ~\/\.claude\/settings\.json:2/s);
  });

  it("follows the hover's link to the value that loses", async () => {
    await eventually(async () => {
      await code.hover(/opus/);
      await code.page.locator(".monaco-hover a", { hasText: "~/.claude" }).first().click({ timeout: 5000 });
    });
    await code.sees(code.status, /user settings: loaded/);
    await code.command("View: Move Editor into Right Group");
    await code.sees(code.editor, /"opus".*overrid/i); // The inlay hint.
    await code.goTo(2, 4);
    await code.hover(/from project settings, \.claude\/settings\.json:2/);
    await code.screenshot("overridden-value"); // docs/screenshot.png
    await code.command("View: Close Editor");
    await code.sees(code.status, /project settings/);
  });

  it("completes a key", async () => {
    await code.goTo(1, 2);
    await code.keyboard.type('\n"cleanupPer');
    await code.sees(code.suggestion, /cleanupPeriodDays/);
    await code.keyboard.press("Enter");
    await code.keyboard.type("45");
    await code.sees(code.editor, /"cleanupPeriodDays": 45,/);
  });

  it("shows the effective settings, and keeps them current", async () => {
    await code.command("Claude Settings: Show Effective Settings");
    await code.sees(code.view, /cleanupPeriodDays\W+45/);
    code.write("home/.claude/settings.json", { model: "opus", language: "welsh" });
    await code.sees(code.view, /language\W+welsh/);
  });

  it("restarts the server, which still has the unsaved text", async () => {
    const [first] = code.serverProcesses();
    await code.command("Claude Settings: Restart Server");
    await eventually(() => assert.deepEqual(code.serverProcesses().map((pid) => pid === first), [false]));
    code.write("home/.claude/settings.json", { language: "basque" });
    await code.sees(code.view, /language\W+basque/);
    await code.sees(code.view, /cleanupPeriodDays\W+45/);
  });

  it("fixes on saving", async () => {
    await code.edit(localFile, "{‸}");
    await code.keyboard.insertText('"verbose": true,');
    await code.sees(code.status, /not loaded/);
    await code.keyboard.press("Control+s");
    await eventually(() => assert.deepEqual(JSON.parse(code.read(localFile)), { verbose: true }));
  });

  it("attaches to a file that the configuration gives a layer", async () => {
    code.write("demo/policies/team.json", {});
    code.write("demo/.claude/settings-ls.jsonc", { layers: { "policies/*.json": "managed" } });
    await code.open("demo/policies/team.json");
    await code.status.waitFor({ state: "hidden" });
    code.write("demo/.vscode/settings.json", { "settings-ls.extraFiles": ["**/policies/*.json"] });
    await code.sees(code.status, /managed settings: loaded/);
  });
});
