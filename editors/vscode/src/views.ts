import * as vscode from "vscode";
import type { Page, Place, Subject } from "./protocol";
import type { Server } from "./server";

const scheme = "settings-ls";
const revealCommand = "settings-ls.reveal";

export interface Report {
  page(subject: Subject): Promise<Page>;
  /** Set for a text that names its project itself. */
  titled?: boolean;
  /** Set for a text that needs the editor's whole width. */
  wide?: boolean;
}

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
    private readonly reports: Record<string, Report>,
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
      vscode.commands.registerCommand(revealCommand, reveal),
      server.onDidChange((): void => {
        this.refresh();
      }),
    );
  }

  dispose(): void {
    this.registration.dispose();
  }

  /** Opens a report, where one is showing already if any is. */
  async show(title: string, subject: Subject): Promise<void> {
    const report = this.report(title);
    const { project } = await report.page(subject);
    const view = vscode.Uri.from({ scheme, path: `/${project.name}: ${title}`, query: JSON.stringify({ title, subject }) });
    const showing = vscode.window.visibleTextEditors.find(({ document }): boolean => document.uri.scheme === scheme);
    const viewColumn = showing?.viewColumn ?? (report.wide ? vscode.ViewColumn.Active : vscode.ViewColumn.Beside);
    this.refresh();
    const document = await vscode.languages.setTextDocumentLanguage(await vscode.workspace.openTextDocument(view), "claude-report");
    await vscode.window.showTextDocument(document, { viewColumn, preserveFocus: true, preview: false });
  }

  private refresh(): void {
    for (const { uri } of vscode.workspace.textDocuments) {
      if (uri.scheme === scheme) {
        this.changed.fire(uri);
      }
    }
  }

  private report(title: string): Report {
    const report = this.reports[title];
    if (report === undefined) {
      throw new Error(`There is no report called ${title}.`);
    }
    return report;
  }

  private async text(view: vscode.Uri): Promise<string> {
    const { title, subject } = addressOf(view);
    const report = this.report(title);
    const { project, text, links } = await report.page(subject);
    const heading = report.titled ? [] : [`${title} in ${project.path}`, ""];
    this.links.set(
      view.toString(),
      links.map(({ range: { start, end }, uri, line }): vscode.DocumentLink => {
        const range = new vscode.Range(start.line + heading.length, start.character, end.line + heading.length, end.character);
        // A link to the file itself would open it over the report.
        const target = vscode.Uri.from({ scheme: "command", path: revealCommand, query: encodeURIComponent(JSON.stringify({ uri, line })) });
        return Object.assign(new vscode.DocumentLink(range, target), { tooltip: "Go to this line" });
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

/** Goes to a line, leaving a report beside it in view. */
export async function reveal({ uri, line }: Place): Promise<void> {
  const viewColumn = vscode.window.visibleTextEditors.find(({ document }): boolean => document.uri.scheme === "file")?.viewColumn;
  await vscode.window.showTextDocument(vscode.Uri.parse(uri), { viewColumn, selection: new vscode.Range(line - 1, 0, line - 1, 0) });
}
