import assert from "node:assert/strict";
import { existsSync, mkdirSync, symlinkSync } from "node:fs";
import { after, afterEach, before, describe, it } from "node:test";
import { Workbench, eventually } from "./workbench.mjs";

describe("an untrusted workspace", () => {
  const code = new Workbench();
  const dotfile = "home/dot [files]/claude.json";
  const layers = {
    [dotfile]: "user",
    "demo/web/.claude/settings.local.json": "local",
    "managed/managed-settings.json": "managed",
    "demo/.claude/settings.json": "project",
    "managed/managed-settings.d/10-team.json": "managed",
  };

  before(async () => {
    for (const file of Object.keys(layers)) code.write(file, {});
    mkdirSync(code.path("home/profile"));
    symlinkSync(code.path(dotfile), code.path("home/profile/settings.json"));
    code.write("demo/.claude/settings-ls.jsonc", { checks: { "no-such-check": "off" } });
    code.write("demo/package.json", {});
    code.write("demo/own-server", `#!/bin/sh\ntouch ${code.path("ran")}\n`, { mode: 0o755 });
    code.write("demo/.vscode/settings.json", {
      "settings-ls.path": code.path("demo/own-server"),
      "settings-ls.arguments": ["--managed-dir", code.path("managed"), "--no-such-flag"],
      "settings-ls.extraFiles": ["**/*.json"],
    });
    await code.start("demo/package.json", { trusted: false, env: { CLAUDE_CONFIG_DIR: code.path("home/profile") } });
  });
  afterEach((t) => code.screenshot(t.name.replaceAll(/\W+/g, "-")));
  after(() => code.stop());

  it("starts no server for other JSON", async () => {
    await code.sees(code.page.locator(".statusbar"), /Restricted Mode/);
    await code.open("demo/.vscode/settings.json");
    await code.command("Developer: Show Running Extensions");
    await code.sees(code.page.locator(".runtime-extensions-editor .extension", { hasText: "settings-ls" }), /Activation: \d+ms/);
    assert.deepEqual(code.serverProcesses(), []);
  });

  it("attaches to every layer with the bundled server", async () => {
    for (const [file, layer] of Object.entries(layers)) {
      await code.open(file);
      await code.sees(code.status, new RegExp(`${layer} settings: loaded`));
    }
    assert.equal(existsSync(code.path("ran")), false);
  });

  it("attaches to the configuration", async () => {
    await code.open("demo/.claude/settings-ls.jsonc");
    await code.editor.locator(".squiggly-warning, .squiggly-error").first().waitFor();
  });

  it("has no status for other JSON", async () => {
    await code.open("demo/.claude/settings.json");
    await code.status.waitFor();
    await code.open("demo/package.json");
    await code.status.waitFor({ state: "hidden" });
  });

  it("may choose the binary once it is trusted", async () => {
    await code.command("Workspaces: Manage Workspace Trust");
    await code.page.getByRole("button", { name: "Trust", exact: true }).click();
    await eventually(() => assert.ok(existsSync(code.path("ran"))));
  });
});

describe("skills, plugins and hook scripts", () => {
  const code = new Workbench();
  const squiggle = () => code.editor.locator(".squiggly-warning, .squiggly-error").first();
  const broken = "---\nname: a\n  b: [\n---\n";
  const guard = '#!/bin/sh\necho "$CLAUDE_TOOL_INPUT" | grep -q rm && exit 2\nexit 0\n';

  before(async () => {
    for (const file of ["README.md", ".claude/skills/ship/notes.md", "agents/other.md", "tool/agents/helper.md"]) code.write(`demo/${file}`, broken);
    for (const file of ["tools/build.sh", "tools/guard.sh"]) code.write(`demo/${file}`, guard, { mode: 0o755 });
    code.write("demo/.claude/skills/ship/SKILL.md", "---\ndescription: d\nallowed-tools: Raed\n---\nDo it.\n");
    code.write("demo/.agents/skills/shared/SKILL.md", "---\nallowed-tools: Bash(make test)\n---\n");
    symlinkSync("../../.agents/skills/shared", code.path("demo/.claude/skills/shared"));
    code.write("home/.claude/settings.json", { permissions: { deny: ["Bash(make *)"] } });
    code.write("demo/tool/.claude-plugin/plugin.json", { name: "tool" });
    const handler = { type: "command", command: '"$CLAUDE_PROJECT_DIR"/tools/guard.sh' };
    code.write("demo/.claude/settings.json", { hooks: { PreToolUse: [{ matcher: "Bash", hooks: [handler] }] } });
    await code.start("demo/README.md");
  });
  afterEach((t) => code.screenshot(t.name.replaceAll(/\W+/g, "-")));
  after(() => code.stop());

  it("starts no server for other Markdown and scripts", async () => {
    for (const file of [".claude/skills/ship/notes.md", "agents/other.md", "tools/build.sh"]) await code.open(`demo/${file}`);
    await code.command("Developer: Show Running Extensions");
    await code.sees(code.page.locator(".runtime-extensions-editor .extension", { hasText: "settings-ls" }), /Activation: \d+ms/);
    assert.deepEqual(code.serverProcesses(), []);
  });

  it("checks and completes front matter", async () => {
    await code.open("demo/.claude/skills/ship/SKILL.md");
    await squiggle().waitFor();
    await code.goTo(3, 20);
    await code.keyboard.type(", WebSea");
    await code.keyboard.press("Control+Space");
    await code.sees(code.suggestion, /WebSearch/);
    await code.keyboard.press("Enter");
    await code.sees(code.editor, /allowed-tools: Raed, WebSearch/);
  });

  it("attaches to a plugin's agent, a linked skill and a script that a hook runs", async () => {
    await code.command("View: Focus Problems");
    const checks = {
      "tool/agents/helper.md": /invalid-front-matter/,
      ".agents/skills/shared/SKILL.md": /shadowed-rule/,
      "tools/guard.sh": /assumed-variable/,
    };
    for (const [file, check] of Object.entries(checks)) {
      await code.open(`demo/${file}`);
      await code.sees(code.page.locator(".markers-panel .monaco-list-row"), check);
    }
  });
});
