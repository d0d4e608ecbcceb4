// Each test has a project of its own inside the workspace, so any can be run by name.
import assert from "node:assert/strict";
import { describe, it } from "node:test";
import { eventually, sitting } from "./workbench.mjs";

describe("writing settings", () => {
  const code = sitting("demo/README.md", { files: { "home/profile/settings.json": '{"model": "opus",}' }, configDir: "home/profile" });
  const labels = () => code.suggestions.locator(".label-name").allInnerTexts();

  it("gives one finding for a trailing comma, in every kind of JSON file", async () => {
    // The finding in other JSON shows that VS Code's own server is at work.
    code.write("demo/other.json", '{"a": 1,}');
    await code.open("demo/other.json");
    await code.command("View: Focus Problems");
    await code.sees(code.problems, /Trailing comma\s*json/);
    await code.command("View: Close All Editors");

    code.write("demo/comma/.claude/settings.json", '{"model": "opus"}');
    code.write("demo/comma/.mcp.json", '{"mcpServers": {},}');
    code.write("demo/plugin/.claude-plugin/plugin.json", '{"name": "plugin",}');
    await code.open("demo/comma/.claude/settings.json");
    await code.goTo(1, 17);
    await code.keyboard.type(",");
    await code.hasProblems(/trailing comma.*settings-ls/is);
    await code.closeAll();
    for (const file of ["demo/comma/.mcp.json", "home/profile/settings.json", "demo/plugin/.claude-plugin/plugin.json"]) {
      await code.open(file);
      await code.sees(code.language, /Claude Settings/);
      await code.hasProblems(/trailing comma.*settings-ls/is);
      await code.closeAll();
    }
  });

  it("gives one list of completions", async () => {
    code.write("demo/list/.claude/schema.json", { properties: { model: { description: "From the schema." }, modest: {} } });
    await code.edit("demo/list/.claude/settings.json", '{"$schema": "./schema.json", "mode‸"}');
    await code.keyboard.press("Control+Space");
    await code.sees(code.suggestions, /modelOverrides/);
    assert.deepEqual((await labels()).filter((label) => /^"?mode(l|st)"?$/.test(label)), ["model"]);
  });

  it("moves on with Tab after typing in a rule's placeholder", async () => {
    code.write("demo/tab/.env.example", "");
    await code.edit("demo/tab/.claude/settings.json", '{"language": "makefile", "permissions": {"deny": [‸]}}');
    for (const [form, typed] of Object.entries({ "Bash(command *)": "make", "Read(path)": ".env", "Edit(path)": "./.env" })) {
      await code.keyboard.type(`"${form.slice(0, 3)}`);
      await code.sees(code.suggestion, new RegExp(form.replace(/[()*]/g, "\\$&")));
      await code.keyboard.press("Enter");
      await code.keyboard.type(typed, { delay: 300 }); // A person's pace, at which suggestions have time to open.
      await code.keyboard.press("Tab");
      await code.keyboard.type(",");
    }
    await code.sees(code.editor, /"deny": \["Bash\(make \*\)","Read\(\.env\)","Edit\(\.\/\.env\)",\]/);
  });

  it("completes a path folder by folder", async () => {
    code.write("demo/path/app/[id]/page.tsx", "");
    await code.edit("demo/path/.claude/settings.json", '{"permissions": {"deny": ["Read(ap‸)"]}}');
    await code.keyboard.press("Control+Space");
    for (const name of [/app/, /\[id\]/, /page/]) {
      await code.sees(code.suggestion, name);
      await code.keyboard.press("Enter");
    }
    await code.sees(code.editor, /"Read\(app\/\\\\\[id\]\/page\.tsx\)"/);
  });

  it("suggests values as soon as a key is completed", async () => {
    await code.edit("demo/value/.claude/settings.json", "{‸}");
    await code.keyboard.type('"advisorMo');
    await code.sees(code.suggestion, /advisorModel/);
    await code.keyboard.press("Enter");
    await code.sees(code.suggestions, /opus/);
  });

  it("completes no looser mode on Enter", async () => {
    await code.edit("demo/mode/.claude/settings.json", '{"permissions": {‸}}');
    await code.keyboard.type('"defaultM');
    await code.sees(code.suggestion, /defaultMode/);
    await code.keyboard.press("Enter");
    await code.sees(code.editor, /"defaultMode": "default"/);
    await code.keyboard.press("Delete");
    await code.keyboard.press("Control+Space");
    await code.sees(code.suggestions, /acceptEdits/);
    await code.screenshot("modes");
    await code.keyboard.press("Enter");
    await code.sees(code.editor, /"defaultMode": "default"/);
  });

  it("shows messages as plain text in Problems", async () => {
    await code.edit("demo/plain/.claude/settings.json", '{"‸modle": "opus"}');
    await code.command("View: Focus Problems");
    await code.hasProblems(/^[^`]*‘model’[^`]*$/);
  });

  it("highlights, formats, indents, comments and outlines as in JSON", async () => {
    await code.edit("demo/format/.claude/settings.json", '{"env":{"A":"1"},"verbose":true‸}\n');
    await code.command("Format Document");
    await code.sees(code.editor, /^\{\n {2}"env": \{\n {4}"A": "1"\n {2}\},\n {2}"verbose": true\n\}\n\s?$/);
    /** @param {string} text */
    const colour = (text) => code.editor.locator(".view-line span span", { hasText: text }).getAttribute("class");
    await eventually(async () => assert.notEqual(await colour('"A"'), await colour('"1"')));
    await code.goTo(5, 18);
    await code.keyboard.type(', "x": [\n1');
    await code.keyboard.press("Control+/");
    await code.sees(code.editor, /"x": \[\n {4}\/\/ 1\n {2}\]/);
    await code.command("Go to Symbol in Editor...");
    await code.sees(code.choices, /env.*verbose/s);
  });

  it("keeps a language that the user chose", async () => {
    await code.edit("demo/own/.claude/hooks.json", "{‸}");
    await code.command("Change Language Mode");
    await code.pick("JSON with Comments", "JSON with Comments");
    await code.sees(code.language, /JSON with Comments/);
    await code.keyboard.type('"hoo');
    await code.sees(code.suggestions, /hooks/);
    await code.sees(code.language, /JSON with Comments/);

    code.write("demo/.vscode/settings.json", { "files.associations": { "**/associated/.claude/settings.json": "jsonc" } });
    code.write("demo/associated/.claude/settings.json", {});
    await code.open("demo/associated/.claude/settings.json");
    await code.sees(code.status, /project settings: loaded/);
    await code.sees(code.language, /JSON with Comments/);
  });
});
