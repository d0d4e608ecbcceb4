import * as vscode from "vscode";
import { Calls } from "./calls";
import { openExistingLayer, openLayer } from "./layers";
import { auditRequest, effectiveRequest, type Page, type Subject } from "./protocol";
import type { Server } from "./server";
import { currentSubject } from "./subject";
import { Views } from "./views";

/** Registers the commands that package.json declares. */
export function registerCommands(server: Server, storage: vscode.Memento): vscode.Disposable {
  const calls = new Calls(server, storage);
  const views = new Views(server, {
    "Effective Settings": { page: (subject): Promise<Page> => server.request(effectiveRequest, { ...subject, narrow: true }) },
    Audit: { page: (subject): Promise<Page> => server.request(auditRequest, subject), titled: true, wide: true },
    "Tool Calls": { page: (subject): Promise<Page> => calls.report(subject) },
  });
  const aboutSubject = (name: string, run: (subject: Subject) => Promise<void>): vscode.Disposable =>
    vscode.commands.registerCommand(`settings-ls.${name}`, async (): Promise<void> => {
      const subject = await currentSubject(server);
      if (subject !== undefined) {
        await run(subject);
      }
    });
  const onWholeFile = (name: string, nothingToDo: string): vscode.Disposable =>
    vscode.commands.registerCommand(`settings-ls.${name}`, (): Promise<void> => applySourceAction(server, name, nothingToDo));
  return vscode.Disposable.from(
    views,
    aboutSubject("showEffective", (subject): Promise<void> => views.show("Effective Settings", subject)),
    aboutSubject("audit", (subject): Promise<void> => views.show("Audit", subject)),
    aboutSubject("testCall", async (subject): Promise<void> => {
      if (await calls.ask(subject)) {
        await views.show("Tool Calls", subject);
      }
    }),
    aboutSubject("openLayer", (subject): Promise<void> => openLayer(server, subject)),
    onWholeFile("fixAll", "This file has no finding with a safe fix."),
    onWholeFile("removeDeadRules", "This file has no dead rule that can go."),
    onWholeFile("tidy", "This file has no allow rule to tidy away."),
    vscode.commands.registerCommand("settings-ls.restart", (): Promise<void> => server.restart()),
  );
}

/** Applies the server's action of the kind `source.NAME` to the active settings file, or to one that the user picks. */
async function applySourceAction(server: Server, name: string, nothingToDo: string): Promise<void> {
  let document = vscode.window.activeTextEditor?.document;
  if (document === undefined || !server.handles(document)) {
    const subject = await currentSubject(server);
    document = subject && (await openExistingLayer(server, subject, "Which file?"));
  }
  if (document === undefined) {
    return;
  }
  const edit = await server.sourceEdit(document, `source.${name}.settings-ls`);
  if (edit !== undefined) {
    await vscode.workspace.applyEdit(edit);
  } else if ((await server.status(document))?.state === "dropped") {
    void vscode.window.showWarningMessage("Claude Code does not load this file. Repair the error under Problems first.");
  } else {
    void vscode.window.showInformationMessage(nothingToDo);
  }
}
