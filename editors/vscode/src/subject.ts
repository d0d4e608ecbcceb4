import { homedir } from "node:os";
import * as vscode from "vscode";
import type { Subject } from "./protocol";
import type { Server } from "./server";
import { subjectOfView } from "./views";

/** Returns the settings file or project that the user is looking at, or undefined if they cancel. */
export async function currentSubject(server: Server): Promise<Subject | undefined> {
  const document = vscode.window.activeTextEditor?.document;
  if (document !== undefined && server.isSettings(document)) {
    const uri = document.uri.toString();
    const layer = (await server.status(document))?.layer;
    if (layer === undefined || layer === "project" || layer === "local") {
      return { uri };
    }
    const folder = await chooseFolder(); // The other layers apply in every project.
    return folder === undefined ? undefined : { uri, folder };
  }
  const viewed = document && subjectOfView(document.uri);
  const uri = viewed?.uri ?? (document && vscode.workspace.getWorkspaceFolder(document.uri)?.uri.toString()) ?? (await chooseFolder());
  return uri === undefined ? undefined : { ...viewed, uri };
}

async function chooseFolder(): Promise<string | undefined> {
  const folders = vscode.workspace.workspaceFolders ?? [];
  if (folders.length > 1) {
    return (await vscode.window.showWorkspaceFolderPick({ placeHolder: "Which project?" }))?.uri.toString();
  }
  return (folders[0]?.uri ?? vscode.Uri.file(homedir())).toString();
}
