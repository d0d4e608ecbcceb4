import * as vscode from "vscode";
import { LanguageClient, type Executable, type RequestType } from "vscode-languageclient/node";
import { filesAround, neighbourFiles, settingsFiles, type FileFilter } from "./files";
import { didChangeNotification } from "./protocol";

/** The server process. It starts when it is first needed, so other files cost nothing. */
export class Server {
  private readonly log = vscode.window.createOutputChannel("settings-ls", { log: true });
  private readonly changed = new vscode.EventEmitter<void>();
  private settings: FileFilter[] = settingsFiles();
  private neighbours: FileFilter[] = neighbourFiles();
  private client: Promise<LanguageClient> | undefined;

  /** Fires when an earlier answer may be out of date. */
  readonly onDidChange: vscode.Event<void> = this.changed.event;

  constructor(private readonly context: vscode.ExtensionContext) {
    context.subscriptions.push(this.log, this.changed);
  }

  isSettings(document: vscode.TextDocument): boolean {
    return vscode.languages.match(this.settings, document) > 0;
  }

  private handles(document: vscode.TextDocument): boolean {
    return this.isSettings(document) || vscode.languages.match(this.neighbours, document) > 0;
  }

  /** Attaches to those of the documents that are ours, starting the server if there are any. */
  async attach(documents: readonly vscode.TextDocument[]): Promise<void> {
    const known = this.neighbours.length;
    for (const document of documents.filter((other): boolean => !this.handles(other))) {
      const more = filesAround(document);
      if (vscode.languages.match(more, document) > 0) {
        this.neighbours.push(...more);
      }
    }
    if (this.neighbours.length > known) {
      await this.stop(); // A client's selector is fixed when it starts.
    }
    if (vscode.workspace.textDocuments.some((document): boolean => this.handles(document))) {
      this.running().catch((): void => undefined); // The client has shown the failure.
    }
  }

  async request<Params, Result>(type: RequestType<Params, Result, void>, params: Params): Promise<Result> {
    return (await this.running()).sendRequest<Result>(type.method, params);
  }

  /** Reads the configuration again and replaces the process. */
  async restart(): Promise<void> {
    this.settings = settingsFiles();
    this.neighbours = neighbourFiles();
    await this.stop();
    await this.attach(vscode.workspace.textDocuments);
    this.changed.fire();
  }

  async stop(): Promise<void> {
    const client = this.client;
    this.client = undefined;
    try {
      await (await client)?.dispose();
    } catch (error: unknown) {
      this.log.warn("The server was not running properly:", error);
    }
  }

  private running(): Promise<LanguageClient> {
    return (this.client ??= this.start());
  }

  private async start(): Promise<LanguageClient> {
    const client = new LanguageClient("settings-ls", "settings-ls", this.executable(), {
      documentSelector: [...this.settings, ...this.neighbours],
      outputChannel: this.log,
      initializationOptions: { didChange: true },
      // VS Code outlines JSON and Markdown itself, and would show both outlines.
      middleware: { provideDocumentSymbols: (): null => null },
    });
    client.onNotification(didChangeNotification, (): void => {
      this.changed.fire();
    });
    await client.start();
    return client;
  }

  /** VS Code hides an untrusted workspace's values of these settings: see restrictedConfigurations in package.json. */
  private executable(): Executable {
    const config = vscode.workspace.getConfiguration("settings-ls");
    const path = config.get<string>("path", "");
    const bundled = this.context.asAbsolutePath(process.platform === "win32" ? "bin/settings-ls.exe" : "bin/settings-ls");
    return {
      command: path === "" ? bundled : path,
      args: ["serve", ...config.get<string[]>("arguments", [])],
      // The default is the workspace, where a relative path of the user's could find the workspace's own program.
      options: vscode.workspace.isTrusted ? {} : { cwd: this.context.extensionPath },
    };
  }
}
