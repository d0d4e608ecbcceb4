// Fits the server's answers to VS Code's habits.
import * as vscode from "vscode";
import type { Middleware } from "vscode-languageclient/node";
import { settingsLanguage } from "./files";

export const middleware: Middleware = {
  // VS Code outlines other languages itself, and would show both outlines.
  provideDocumentSymbols: (document, token, next): ReturnType<typeof next> => (document.languageId === settingsLanguage ? next(document, token) : null),

  // Tab takes the first suggestion of an open list, so typing in a rule's placeholder must open none.
  // The language's defaults in package.json see to that, but not for a trigger character.
  async provideCompletionItem(document, position, context, token, next): Promise<Awaited<ReturnType<typeof next>>> {
    const before = document.lineAt(position).text.slice(0, position.character);
    if (context.triggerKind === vscode.CompletionTriggerKind.TriggerCharacter && /"\w+\([^"]+$/.test(before)) {
      return null;
    }
    const list = await next(document, position, context, token);
    for (const item of list instanceof vscode.CompletionList ? list.items : []) {
      if (leavesMoreToChoose(item)) {
        item.command = { title: "Suggest", command: "editor.action.triggerSuggest", arguments: [{ auto: true }] };
      }
    }
    return list;
  },
};

/** Reports whether an item is a folder, or ends in an empty string to fill in. */
function leavesMoreToChoose({ kind, insertText }: vscode.CompletionItem): boolean {
  return kind === vscode.CompletionItemKind.Folder || (insertText instanceof vscode.SnippetString && /"\$\{1\}",?$/.test(insertText.value));
}
