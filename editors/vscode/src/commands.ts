import { homedir } from "node:os";
import * as vscode from "vscode";
import { showEffective, subjectOfView } from "./effective";
import { canRequest, layersRequest } from "./protocol";
import type { Server } from "./server";

/** Registers the commands that package.json declares. */
export function registerCommands(server: Server): vscode.Disposable {
  const aboutSubject = (name: string, run: (subject: string, server: Server) => Promise<void>): vscode.Disposable =>
    vscode.commands.registerCommand(name, async (): Promise<void> => {
      const subject = await currentSubject(server);
      if (subject !== undefined) {
        await run(subject, server);
      }
    });
  return vscode.Disposable.from(
    aboutSubject("settings-ls.showEffective", showEffective),
    aboutSubject("settings-ls.testCall", testCall),
    aboutSubject("settings-ls.openLayer", openLayer),
    vscode.commands.registerCommand("settings-ls.restart", (): Promise<void> => server.restart()),
  );
}

/** Returns the URI of the settings file or project that the user is looking at, or undefined if they cancel. */
async function currentSubject(server: Server): Promise<string | undefined> {
  const document = vscode.window.activeTextEditor?.document;
  if (document !== undefined) {
    const owner = server.isSettings(document) ? document.uri : vscode.workspace.getWorkspaceFolder(document.uri)?.uri;
    const subject = owner?.toString() ?? subjectOfView(document.uri);
    if (subject !== undefined) {
      return subject;
    }
  }
  const folders = vscode.workspace.workspaceFolders ?? [];
  if (folders.length > 1) {
    return (await vscode.window.showWorkspaceFolderPick())?.uri.toString();
  }
  return (folders[0]?.uri ?? vscode.Uri.file(homedir())).toString();
}

/** Answers under the input box as the call is typed. */
async function testCall(subject: string, server: Server): Promise<void> {
  await vscode.window.showInputBox({
    title: "Test a Tool Call",
    placeHolder: "Bash(git push), Read(.env), WebFetch(https://example.com) or mcp__server__tool",
    prompt: "Nothing is run.",
    validateInput: async (call: string): Promise<vscode.InputBoxValidationMessage | undefined> => {
      if (call.trim() === "") {
        return undefined;
      }
      const { Info, Warning } = vscode.InputBoxValidationSeverity;
      try {
        const verdict = await server.request(canRequest, { uri: subject, call });
        return { message: asMessage(verdict.text), severity: Info };
      } catch (error: unknown) {
        return { message: asMessage(error instanceof Error ? error.message : String(error)), severity: Warning };
      }
    },
  });
}

/**
 * Fits text into an input box's message, which runs lines together. It also makes
 * `[label](command:…)` clickable and has no escape for that, so a zero-width space breaks it up.
 */
function asMessage(text: string): string {
  const lines = text.trim().split("\n");
  return lines.map((line): string => line.trim()).join(" • ").replaceAll("](", "]\u200b(");
}

interface LayerItem extends vscode.QuickPickItem {
  uri: vscode.Uri;
  exists: boolean;
}

async function openLayer(subject: string, server: Server): Promise<void> {
  const files = await server.request(layersRequest, { uri: subject });
  const items = files.map((file): LayerItem => {
    const uri = vscode.Uri.parse(file.uri);
    const description = vscode.workspace.asRelativePath(uri) + (file.exists ? "" : " (new file)");
    return { label: file.layer, description, uri, exists: file.exists };
  });
  const picked = await vscode.window.showQuickPick(items, { title: "Open a Layer's File" });
  if (picked !== undefined) {
    // An untitled document with a path reaches the disk only when it is saved.
    await vscode.window.showTextDocument(picked.exists ? picked.uri : picked.uri.with({ scheme: "untitled" }));
  }
}
