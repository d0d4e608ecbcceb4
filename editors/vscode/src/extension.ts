import * as vscode from "vscode";
import { registerCommands } from "./commands";
import { provideLanguage } from "./language";
import { Server } from "./server";
import { showStatus } from "./status";

const startupSettings: readonly string[] = ["settings-ls.path", "settings-ls.arguments", "settings-ls.extraFiles"];

let active: Server | undefined;

export function activate(context: vscode.ExtensionContext): void {
  const server = (active = new Server(context));
  context.subscriptions.push(
    registerCommands(server, context.workspaceState),
    provideLanguage(server),
    showStatus(server),
    vscode.workspace.onDidOpenTextDocument((document): Promise<void> => server.attach([document])),
    vscode.workspace.onDidGrantWorkspaceTrust((): Promise<void> => server.restart()),
    vscode.workspace.onDidChangeConfiguration(async (event): Promise<void> => {
      if (startupSettings.some((name): boolean => event.affectsConfiguration(name))) {
        await server.restart();
      }
    }),
  );
  void server.attach(vscode.workspace.textDocuments);
}

export async function deactivate(): Promise<void> {
  await active?.stop();
}
