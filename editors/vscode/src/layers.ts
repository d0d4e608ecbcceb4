import { mkdir, writeFile } from "node:fs/promises";
import { dirname } from "node:path";
import * as vscode from "vscode";
import { layersRequest, type LayerFile, type Subject } from "./protocol";
import type { Server } from "./server";

/** Opens the layer's file that the user picks, creating it if need be. */
export async function openLayer(server: Server, subject: Subject): Promise<void> {
  await pickAndOpen("Open a Layer's File", await server.request(layersRequest, subject));
}

/** Opens the existing file that the user picks. It resolves to undefined if they cancel. */
export async function openExistingLayer(server: Server, subject: Subject, title: string): Promise<vscode.TextDocument | undefined> {
  const files = await server.request(layersRequest, subject);
  return pickAndOpen(title, files.filter(({ exists }): boolean => exists));
}

async function pickAndOpen(title: string, files: LayerFile[]): Promise<vscode.TextDocument | undefined> {
  const items = files.map((file): vscode.QuickPickItem & LayerFile => {
    const path = vscode.workspace.asRelativePath(vscode.Uri.parse(file.uri));
    return { ...file, label: file.layer, description: file.exists ? path : `create ${path}` };
  });
  const picked = await vscode.window.showQuickPick(items, { title });
  if (picked === undefined) {
    return undefined;
  }
  const uri = vscode.Uri.parse(picked.uri);
  if (!picked.exists) {
    await mkdir(dirname(uri.fsPath), { recursive: true });
    await writeFile(uri.fsPath, "{}\n", { flag: "wx" });
  }
  return (await vscode.window.showTextDocument(uri, picked.exists ? {} : { selection: new vscode.Range(0, 1, 0, 1), preview: false })).document;
}
