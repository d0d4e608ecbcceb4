import * as vscode from "vscode";
import { effectiveRequest } from "./protocol";
import type { Server } from "./server";

const scheme = "settings-ls";

/** Serves the read-only effective-settings documents, and keeps the open ones current. */
export function provideEffective(server: Server): vscode.Disposable {
  const changed = new vscode.EventEmitter<vscode.Uri>();
  return vscode.Disposable.from(
    changed,
    vscode.workspace.registerTextDocumentContentProvider(scheme, {
      onDidChange: changed.event,
      provideTextDocumentContent: async (view: vscode.Uri): Promise<string> =>
        (await server.request(effectiveRequest, { uri: view.query })).text,
    }),
    server.onDidChange((): void => {
      for (const { uri } of vscode.workspace.textDocuments) {
        if (uri.scheme === scheme) {
          changed.fire(uri);
        }
      }
    }),
  );
}

/** Opens the settings in force for a settings file or a folder. */
export async function showEffective(subject: string): Promise<void> {
  const view = vscode.Uri.from({ scheme, path: "/Effective Claude Settings", query: subject });
  await vscode.window.showTextDocument(view, { viewColumn: vscode.ViewColumn.Beside, preserveFocus: true, preview: false });
}

/** Returns what a document shows the effective settings of, if it is such a view. */
export function subjectOfView(view: vscode.Uri): string | undefined {
  return view.scheme === scheme ? view.query : undefined;
}
