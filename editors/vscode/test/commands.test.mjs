// Each test has a project of its own inside the workspace, so any can be run by name.
import assert from "node:assert/strict";
import { rmSync } from "node:fs";
import { describe, it } from "node:test";
import { eventually, sitting } from "./workbench.mjs";

describe("commands", () => {
  const code = sitting("demo/README.md");
  /** @param {object} permissions */
  const rules = (permissions) => JSON.stringify({ permissions }, null, 2);
  /** @type {(file: string, want: string[]) => Promise<void>} */
  const savedAllowRules = async (file, want) => {
    await eventually(async () => {
      await code.keyboard.press("Control+s");
      assert.deepEqual(JSON.parse(code.read(file)).permissions.allow, want);
    });
  };

  it("audits the workspace when no settings file is open", async () => {
    await code.open("demo/README.md");
    await code.command("Claude Settings: Audit What Claude Can Do");
    await code.sees(code.view, /trailing comma.*What Claude can do in \S*demo\b/s);
  });

  it("opens a layer that does not exist yet as a file with our features", async () => {
    await code.edit("demo/layer/.claude/settings.json", "{‸}");
    await code.command("Claude Settings: Open a Layer's File");
    await code.pick("local", "create ");
    await code.sees(code.status, /local settings: loaded/);
    await code.keyboard.type('"verbo');
    await code.sees(code.suggestions, /verbose/);
    assert.equal(code.read("demo/layer/.claude/settings.local.json"), "{}\n");
  });

  it("removes all dead rules from the light bulb", async () => {
    const file = "demo/bulb/.claude/settings.json";
    await code.edit(file, rules({ allow: ["Bash(make ‸a)", "Bash(make b)", "Bash(make *)"] }));
    await code.lightBulb({ menu: /Remove all dead rules/, choose: "Remove all dead rules", result: /"allow": \[\s+"Bash\(make \*\)"\s+\]/ });
  });

  it("removes all dead rules from the palette, and says when there are none", async () => {
    const file = "demo/palette/.claude/settings.json";
    await code.edit(file, "‸" + rules({ allow: ["Bash(make a)", "Bash(make b)", "Bash(make *)"] }));
    await code.command("Claude Settings: Remove All Dead Rules");
    await savedAllowRules(file, ["Bash(make *)"]);
    await code.command("Claude Settings: Remove All Dead Rules");
    await code.sees(code.notifications, /no dead rule/);
    await code.open("demo/.claude/settings.json"); // Its dead rule waits for a comma's repair.
    await code.command("Claude Settings: Remove All Dead Rules");
    await code.sees(code.notifications, /Repair the error/);
  });

  it("keeps narrow rules beside bare Bash in every clean-up", async () => {
    const kept = ["Bash", "Bash(make test)", "Bash(npm run lint)"];
    for (const [i, command] of ["Remove All Dead Rules", "Apply All Safe Fixes", "Tidy the Allow Rules"].entries()) {
      const file = `demo/bare${i}/.claude/settings.json`;
      await code.edit(file, "‸" + rules({ allow: [...kept, "Bash(make test)"] }));
      await code.command(`Claude Settings: ${command}`);
      await savedAllowRules(file, kept);
    }
  });

  it("answers a tool call, links to its rule and remembers it", async () => {
    await code.edit("demo/call/.claude/settings.json", "‸" + rules({ allow: ["Bash(make *)"], deny: ["Read(.env)", "Bash(git push *)"] }));
    /** @type {(call: string, answer: RegExp) => Promise<void>} */
    const test = async (call, answer) => {
      await code.command("Claude Settings: Test a Tool Call");
      await code.sees(code.page.locator(".quick-input-title"), /Test a Tool Call/);
      await code.input.fill(call);
      await code.sees(code.choices.first(), answer);
    };
    await test("make $(pwd) && git push origin main", /deny.*make \$\(pwd\) && git push origin main.*Bash\(git push \*\)/s);
    await code.keyboard.press("Enter");
    await code.sees(code.view, /\n +deny +git push origin main\n/);
    await test("Bash(git", /no answer/);
    await code.input.fill("Read(.env)");
    await code.keyboard.press("Enter");
    await code.sees(code.view, /deny +Read\(\.env\).*git push origin main/s);

    await code.sees(code.view.locator(".detected-link"), /json:7/); // The links are those of the new text.
    await code.screenshot("tool-calls");
    await code.follow("json:8");
    await code.sees(code.position, /Ln 8,/);

    await Promise.all([code.page.waitForEvent("load"), code.command("Developer: Reload Window")]);
    await code.editor.waitFor();
    await code.open("demo/call/.claude/settings.json");
    await code.status.waitFor();
    await test("", /deny.*Read\(\.env\)/s);
    await code.sees(code.choices.nth(1), /git push/);
    await code.screenshot("tool-call");
    await code.choices.first().locator(".codicon-go-to-file").click();
    await code.sees(code.position, /Ln 7,/);
  });

  it("shows the effective settings with the project's name and each source in view", async () => {
    const long = `Bash(docker compose ${"--file compose.yaml ".repeat(8)}up *)`;
    code.write("demo/shop/.claude/settings.local.json", { model: "opus" });
    await code.edit("demo/shop/.claude/settings.json", "‸" + JSON.stringify({ model: "sonnet", permissions: { allow: [long, "Bash(make *)"] } }, null, 2));
    await code.command("Claude Settings: Show Effective Settings");
    await code.sees(code.page.locator(".tab"), /shop: Effective Settings/);
    await code.sees(code.view, /local:2 +model = "opus"\n +project:2 +overridden: "sonnet".*project:5 +Bash\(docker.*up\s+\*\)/s);
    const edge = await code.view.locator("xpath=ancestor::*[@data-uri]").boundingBox();
    for (const line of await code.view.locator(".view-line > span").all()) {
      const box = await line.boundingBox();
      assert.ok(box && edge && box.x + box.width <= edge.x + edge.width, await line.innerText());
    }
    await code.screenshot("effective");
    await code.follow("local:2");
    await code.sees(code.status, /local settings/);
    assert.ok(await code.view.isVisible());
  });

  it("audits the project, and keeps the audit current", async () => {
    await code.edit("demo/audit/.claude/settings.json", "‸" + rules({ allow: ["Bash(git *)"], deny: ["Bash(git push --force *)"] }));
    await code.command("Claude Settings: Audit What Claude Can Do");
    await code.sees(code.view, /^What Claude can do in.*leaky +force-push/s);
    await code.screenshot("audit");
    await code.follow("settings.json:4"); // VS Code renews a view's links later than its text, so this comes before the change.
    await code.sees(code.status, /project settings/);
    await code.sees(code.position, /Ln 4,/);

    await code.page.locator(".tab", { hasText: "audit: Audit" }).click();
    await code.sees(code.view, /leaky +force-push/);
    code.write("demo/audit/.claude/settings.local.json", { permissions: { deny: ["Bash"] } });
    await code.sees(code.view, /^What Claude can do in(?!.*leaky +force-push)/s);
  });

  it("drops a deleted file from the status and the merge", async () => {
    code.write("demo/gone/.claude/settings.json", { model: "sonnet" });
    await code.edit("demo/gone/.claude/settings.local.json", '{"model": "opus"‸}');
    await code.command("Claude Settings: Show Effective Settings");
    await code.sees(code.view, /model = "opus"/);
    await code.sees(code.status, /local settings: loaded/);
    rmSync(code.path("demo/gone/.claude/settings.local.json"));
    await code.status.waitFor({ state: "hidden" });
    await code.sees(code.view, /^(?!.*settings\.local).*model = "sonnet"/s);
  });

  it("names a bad server flag or path, and starts once that is put right", async () => {
    await code.edit("demo/flag/.claude/settings.json", "{‸}");
    code.write("demo/.vscode/settings.json", { "settings-ls.arguments": ["--isolatd"] });
    await code.sees(code.notifications, /did not start: unknown flag: --isolatd/);
    await code.screenshot("bad-flag");
    await code.status.waitFor({ state: "hidden" });
    code.write("demo/.vscode/settings.json", { "settings-ls.path": code.path("no-such-server") });
    await code.sees(code.notifications, /did not start: .*no-such-server/);
    code.write("demo/.vscode/settings.json", {});
    await code.sees(code.status, /project settings: loaded/);
  });
});

describe("two folders", () => {
  const userFile = "home/.claude/settings.json";
  const files = { "api/.claude/settings.json": { language: "welsh" }, "web/.claude/settings.json": { language: "basque" } };
  const code = sitting("demo/README.md", { files, folders: ["api", "web"] });

  it("offers each project for a value that leaves the user file", async () => {
    await code.edit(userFile, '{"ver‸bose": true}');
    await code.lightBulb({ menu: /project file of \S*api.*project file of \S*web/s, choose: `project file of ${code.path("web")}`, result: /^\{\}/ });
    await eventually(async () => {
      await code.command("File: Save All Files");
      assert.deepEqual([userFile, ...Object.keys(files)].map((file) => JSON.parse(code.read(file)).verbose), [undefined, undefined, true]);
    });
  });

  it("asks which project a command on the user file is about", async () => {
    await code.open(userFile);
    await code.command("Claude Settings: Show Effective Settings");
    await code.sees(code.choices, /api.*web/s);
    await code.pick("web", "web");
    await code.sees(code.view, /Effective Settings in \S*web.*basque/s);
  });
});
