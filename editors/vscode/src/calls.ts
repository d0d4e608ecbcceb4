import * as vscode from "vscode";
import { canRequest, type Page, type Subject, type Verdict } from "./protocol";
import type { Server } from "./server";
import { reveal } from "./views";

const storageKey = "calls";
const longestHistory = 20;
const icons: Record<string, string> = { allow: "pass", ask: "question", deny: "circle-slash" };

interface CallItem extends vscode.QuickPickItem {
  /** The call as typed, unless it is malformed. */
  call?: string;
  verdict?: Verdict;
}

/** Tests tool calls, and remembers them for the workspace. */
export class Calls {
  /** The latest is first. */
  private history: string[];

  constructor(
    private readonly server: Server,
    private readonly storage: vscode.Memento,
  ) {
    this.history = storage.get<string[]>(storageKey, []);
  }

  /** Answers every remembered call in full. */
  report(subject: Subject): Promise<Page> {
    const [call, ...earlier] = this.history;
    return call === undefined ? Promise.reject(new Error("No call has been tested yet.")) : this.server.request(canRequest, { ...subject, call, earlier });
  }

  /** Answers as a call is typed, above the earlier ones. It resolves to whether the user chose one. */
  async ask(subject: Subject): Promise<boolean> {
    const earlier = await Promise.all(this.history.map((call): Promise<CallItem> => this.item(subject, call)));
    const picker = vscode.window.createQuickPick<CallItem>();
    picker.title = "Test a Tool Call: nothing is run, and Enter gives the full answer";
    picker.placeholder = "git push, Read(.env), WebFetch(https://example.com) or mcp__server__tool";
    picker.matchOnDescription = true;
    picker.items = earlier;
    let answered = Promise.resolve();
    picker.onDidChangeValue((typed): void => {
      answered = answered.then(async (): Promise<void> => {
        const first = typed.trim() === "" ? [] : [await this.item(subject, typed.trim())];
        picker.items = [...first, ...earlier.filter(({ call }): boolean => call !== typed.trim() && call?.includes(typed) === true)];
        picker.activeItems = picker.items.slice(0, 1);
      });
    });
    picker.onDidTriggerItemButton(async ({ item }): Promise<void> => {
      if (item.verdict?.rule) {
        await reveal(item.verdict.rule);
      }
    });
    const chosen = await new Promise<CallItem | undefined>((resolve): void => {
      picker.onDidHide((): void => {
        resolve(undefined);
      });
      picker.onDidAccept(async (): Promise<void> => {
        await answered; // Enter can come before the answer to the last keystroke.
        const item = picker.activeItems[0];
        if (item?.call !== undefined) {
          resolve(item);
        }
      });
      picker.show();
    });
    picker.dispose();
    if (chosen?.call !== undefined) {
      await this.remember(chosen.call, chosen.verdict?.call.includes("[redacted]") === false);
    }
    return chosen !== undefined;
  }

  /** A call that holds a credential is remembered only until the window closes. */
  private async remember(call: string, mayStore: boolean): Promise<void> {
    const latestFirst = (calls: string[]): string[] => [...new Set([call, ...calls])].slice(0, longestHistory);
    this.history = latestFirst(this.history);
    if (mayStore) {
      await this.storage.update(storageKey, latestFirst(this.storage.get<string[]>(storageKey, [])));
    }
  }

  private async item(subject: Subject, call: string): Promise<CallItem> {
    try {
      const verdict = await this.server.request(canRequest, { ...subject, call });
      const { rule } = verdict;
      const where = rule && `${vscode.workspace.asRelativePath(vscode.Uri.parse(rule.uri))}:${String(rule.line)}`;
      return {
        call,
        verdict,
        alwaysShow: true,
        label: `$(${icons[verdict.decision] ?? "info"}) ${verdict.decision}`,
        description: withoutIcons(verdict.call),
        detail: withoutIcons(rule ? `${verdict.reason}: ${rule.text}` : verdict.reason),
        buttons: where === null ? [] : [{ iconPath: new vscode.ThemeIcon("go-to-file"), tooltip: `Go to the rule at ${where}` }],
      };
    } catch (error: unknown) {
      return { alwaysShow: true, label: "$(warning) no answer", detail: withoutIcons(error instanceof Error ? error.message : String(error)) };
    }
  }
}

/** Keeps a list from drawing a command substitution such as `$(date)` as an icon. */
function withoutIcons(text: string): string {
  return text.replace(/\$\([\w~-]+\)/g, "\\$&");
}
