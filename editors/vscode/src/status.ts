import * as vscode from "vscode";
import type { Status } from "./protocol";
import type { Server } from "./server";

/** Shows the active file's layer, and whether Claude Code loads it. */
export function showStatus(server: Server): vscode.Disposable {
  const item = vscode.window.createStatusBarItem("layer", vscode.StatusBarAlignment.Right, 101);
  item.name = "Claude Settings Layer";
  item.command = "settings-ls.showEffective";

  let latest = 0;
  const update = async (): Promise<void> => {
    const turn = ++latest;
    const document = vscode.window.activeTextEditor?.document;
    const status = document === undefined ? null : await server.status(document);
    if (turn === latest) {
      render(item, status);
    }
  };
  void update();
  return vscode.Disposable.from(item, vscode.window.onDidChangeActiveTextEditor(update), server.onDidChange(update));
}

function render(item: vscode.StatusBarItem, status: Status | null): void {
  if (status === null) {
    item.hide();
    return;
  }
  const loads = status.state === "loaded";
  item.text = `${loads ? "$(check)" : "$(error)"} Claude ${status.layer} settings: ${loads ? "loaded" : "not loaded"}`;
  item.tooltip = status.detail;
  item.backgroundColor = loads ? undefined : new vscode.ThemeColor("statusBarItem.errorBackground");
  item.show();
}
