// Our JSON files have a language of their own, since VS Code's JSON support cannot be
// switched off for one file, and would repeat our findings and completions.
import { format } from "jsonc-parser";
import * as vscode from "vscode";
import { settingsLanguage } from "./files";
import type { Server } from "./server";

/** Gives the language to the files that package.json's associations cannot name, and formats it. */
export function provideLanguage(server: Server): vscode.Disposable {
  // A change of language opens a document again, and the user's choice must stand.
  const adopted = new Set<string>();
  const adopt = async (document: vscode.TextDocument): Promise<void> => {
    const name = document.uri.toString();
    if (["json", "jsonc"].includes(document.languageId) && !adopted.has(name) && !isAssociated(document) && (await server.checks(document))) {
      adopted.add(name);
      await vscode.languages.setTextDocumentLanguage(document, settingsLanguage);
    }
  };
  const adoptAll = (): Promise<unknown> => Promise.all(vscode.workspace.textDocuments.map(adopt));
  void adoptAll();
  return vscode.Disposable.from(
    server.onDidChange(adoptAll),
    // A document that was closed for a change of language is open again in the same turn.
    vscode.workspace.onDidCloseTextDocument(({ uri }): void => {
      setImmediate((): void => {
        if (!vscode.workspace.textDocuments.some((open): boolean => open.uri.toString() === uri.toString())) {
          adopted.delete(uri.toString());
        }
      });
    }),
    vscode.languages.registerDocumentRangeFormattingEditProvider(settingsLanguage, { provideDocumentRangeFormattingEdits: formatRange }),
  );
}

/** Reports whether `files.associations` names a document: then it has had its language from there. */
function isAssociated(document: vscode.TextDocument): boolean {
  const globs = Object.keys(vscode.workspace.getConfiguration("files").get<object>("associations", {}));
  return globs.some((glob): boolean => vscode.languages.match({ pattern: glob.includes("/") ? glob : `**/${glob}` }, document) > 0);
}

/** Formats with the library behind VS Code's own JSON formatter, and by its settings. */
function formatRange(document: vscode.TextDocument, range: vscode.Range, { tabSize, insertSpaces }: vscode.FormattingOptions): vscode.TextEdit[] {
  const config = vscode.workspace.getConfiguration("json.format");
  if (!config.get<boolean>("enable", true)) {
    return [];
  }
  const offset = document.offsetAt(range.start);
  const options = { tabSize, insertSpaces, keepLines: config.get<boolean>("keepLines", false), insertFinalNewline: document.getText().endsWith("\n") };
  return format(document.getText(), { offset, length: document.offsetAt(range.end) - offset }, options).map((edit): vscode.TextEdit => {
    const replaced = new vscode.Range(document.positionAt(edit.offset), document.positionAt(edit.offset + edit.length));
    return vscode.TextEdit.replace(replaced, edit.content);
  });
}
