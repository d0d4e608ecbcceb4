import * as vscode from "vscode";
import { statusRequest, type Status } from "./protocol";
import type { Server } from "./server";

/** Shows the active file's layer, and whether Claude Code loads it. */
export function showStatus(server: Server): vscode.Disposable {
  const item = vscode.window.createStatusBarItem("layer", vscode.StatusBarAlignment.Right, 101);
  item.name = "Claude Settings Layer";
  item.command = "settings-ls.showEffective";

  let latest = 0;
  const update = async (): Promise<void> => {
    const turn = ++latest;
    const status = await statusOfActiveFile(server);
    if (turn === latest) {
      render(item, status);
    }
  };
  void update();
  return vscode.Disposable.from(item, vscode.window.onDidChangeActiveTextEditor(update), server.onDidChange(update));
}

async function statusOfActiveFile(server: Server): Promise<Status | null> {
  const document = vscode.window.activeTextEditor?.document;
  if (document === undefined || !server.isSettings(document)) {
    return null;
  }
  // A server that is down has no status, and the client has said why.
  return server.request(statusRequest, { uri: document.uri.toString() }).catch((): null => null);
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
