import * as vscode from "vscode";
import { LanguageClient, type Executable, type RequestType } from "vscode-languageclient/node";
import { settingsFiles, type FileFilter } from "./files";
import { didChangeNotification } from "./protocol";

/** The server process. It starts when it is first needed, so other JSON costs nothing. */
export class Server {
  private readonly log = vscode.window.createOutputChannel("settings-ls", { log: true });
  private readonly changed = new vscode.EventEmitter<void>();
  private files: FileFilter[] = settingsFiles();
  private client: Promise<LanguageClient> | undefined;

  /** Fires when an earlier answer may be out of date. */
  readonly onDidChange: vscode.Event<void> = this.changed.event;

  constructor(private readonly context: vscode.ExtensionContext) {
    context.subscriptions.push(this.log, this.changed);
  }

  handles(document: vscode.TextDocument): boolean {
    return vscode.languages.match(this.files, document) > 0;
  }

  /** Starts the server if a settings file is open. */
  startIfNeeded(): void {
    if (vscode.workspace.textDocuments.some((document): boolean => this.handles(document))) {
      this.running().catch((): void => undefined); // The client has shown the failure.
    }
  }

  async request<Params, Result>(type: RequestType<Params, Result, void>, params: Params): Promise<Result> {
    return (await this.running()).sendRequest<Result>(type.method, params);
  }

  /** Reads the configuration again and replaces the process. */
  async restart(): Promise<void> {
    this.files = settingsFiles();
    await this.stop();
    this.startIfNeeded();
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
      documentSelector: this.files,
      outputChannel: this.log,
      initializationOptions: { didChange: true },
      // VS Code outlines JSON itself, and would show both outlines.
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
