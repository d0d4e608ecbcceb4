import * as vscode from "vscode";
import type { Page, Subject } from "./protocol";
import type { Server } from "./server";

const scheme = "settings-ls";

/** A kind of report, by its title. */
export type Reports = Record<string, (subject: Subject) => Promise<Page>>;

interface Address {
  title: string;
  subject: Subject;
}

/** The read-only documents that show reports. Those that are open stay current. */
export class Views implements vscode.Disposable {
  private readonly changed = new vscode.EventEmitter<vscode.Uri>();
  private readonly links = new Map<string, vscode.DocumentLink[]>();
  private readonly registration: vscode.Disposable;

  constructor(
    server: Server,
    private readonly reports: Reports,
  ) {
    this.registration = vscode.Disposable.from(
      this.changed,
      vscode.workspace.registerTextDocumentContentProvider(scheme, {
        onDidChange: this.changed.event,
        provideTextDocumentContent: (view): Promise<string> => this.text(view),
      }),
      vscode.languages.registerDocumentLinkProvider(
        { scheme },
        { provideDocumentLinks: ({ uri }): vscode.DocumentLink[] | undefined => this.links.get(uri.toString()) },
      ),
      server.onDidChange((): void => {
        this.refresh();
      }),
    );
  }

  dispose(): void {
    this.registration.dispose();
  }

  /** Opens a report beside the editor, or where one is showing already. */
  async show(title: string, subject: Subject): Promise<void> {
    const { project } = await this.page({ title, subject });
    const view = vscode.Uri.from({ scheme, path: `/${project.name}: ${title}`, query: JSON.stringify({ title, subject }) });
    const other = vscode.window.visibleTextEditors.find(({ document }): boolean => document.uri.scheme === scheme);
    this.refresh();
    const document = await vscode.languages.setTextDocumentLanguage(await vscode.workspace.openTextDocument(view), "claude-report");
    await vscode.window.showTextDocument(document, { viewColumn: other?.viewColumn ?? vscode.ViewColumn.Beside, preserveFocus: true, preview: false });
  }

  private refresh(): void {
    for (const { uri } of vscode.workspace.textDocuments) {
      if (uri.scheme === scheme) {
        this.changed.fire(uri);
      }
    }
  }

  private page({ title, subject }: Address): Promise<Page> {
    return this.reports[title]?.(subject) ?? Promise.reject(new Error(`There is no report called ${title}.`));
  }

  private async text(view: vscode.Uri): Promise<string> {
    const address = addressOf(view);
    const { project, text, links } = await this.page(address);
    const heading = [`${address.title} in ${project.path}`, ""];
    this.links.set(
      view.toString(),
      links.map(({ range: { start, end }, uri, line }): vscode.DocumentLink => {
        const range = new vscode.Range(start.line + heading.length, start.character, end.line + heading.length, end.character);
        return new vscode.DocumentLink(range, vscode.Uri.parse(uri).with({ fragment: `L${String(line)}` }));
      }),
    );
    return [...heading, text].join("\n");
  }
}

function addressOf(view: vscode.Uri): Address {
  return JSON.parse(view.query) as Address;
}

/** Returns what a document is about, if it is a view. */
export function subjectOfView(view: vscode.Uri): Subject | undefined {
  return view.scheme === scheme ? addressOf(view).subject : undefined;
}
