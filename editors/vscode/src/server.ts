import { execFile } from "node:child_process";
import { existsSync } from "node:fs";
import * as vscode from "vscode";
import { CodeActionRequest, CodeActionResolveRequest, Command, LanguageClient, Range, type Executable, type RequestType } from "vscode-languageclient/node";
import { filesAround, neighbourFiles, settingsFiles, type FileFilter } from "./files";
import { middleware } from "./middleware";
import { didChangeNotification, statusRequest, type Status } from "./protocol";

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

  handles(document: vscode.TextDocument): boolean {
    return this.isSettings(document) || vscode.languages.match(this.neighbours, document) > 0;
  }

  /** Returns null for anything but a settings file. A server that is down has no status, and has said why. */
  async status(document: vscode.TextDocument): Promise<Status | null> {
    return this.isSettings(document) ? this.request(statusRequest, { uri: document.uri.toString() }).catch((): null => null) : null;
  }

  /** Reports whether the server checks a document. A glob of the user's can select one that it knows no layer for. */
  async checks(document: vscode.TextDocument): Promise<boolean> {
    return vscode.languages.match(this.neighbours, document) > 0 || (await this.status(document)) !== null;
  }

  /** Returns the edit of an action on a whole file, or undefined if it has nothing to do. */
  async sourceEdit(document: vscode.TextDocument, kind: string): Promise<vscode.WorkspaceEdit | undefined> {
    const client = await this.running();
    const params = { textDocument: { uri: document.uri.toString() }, range: Range.create(0, 0, 0, 0), context: { diagnostics: [], only: [kind] } };
    const [action] = (await client.sendRequest(CodeActionRequest.type, params)) ?? [];
    if (action === undefined || Command.is(action)) {
      return undefined;
    }
    return client.protocol2CodeConverter.asWorkspaceEdit((await client.sendRequest(CodeActionResolveRequest.type, action)).edit);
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
      this.running().catch((): void => undefined); // The failure has been shown.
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
    const executable = this.executable();
    const refusal = await refusalOf(executable);
    if (refusal !== undefined) {
      this.log.error(refusal);
      void explain(refusal);
      throw new Error(refusal);
    }
    const client = new LanguageClient("settings-ls", "settings-ls", executable, {
      documentSelector: [...this.settings, ...this.neighbours],
      outputChannel: this.log,
      initializationOptions: { didChange: true },
      middleware,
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
    const folders = vscode.workspace.workspaceFolders?.map(({ uri }): string => uri.fsPath) ?? [];
    return {
      command: path === "" ? bundled : path,
      args: ["serve", ...config.get<string[]>("arguments", [])],
      // In an untrusted workspace, a relative path of the user's could find the workspace's own program.
      options: { cwd: vscode.workspace.isTrusted ? folders.find(existsSync) : this.context.extensionPath },
    };
  }
}

/**
 * Runs the server with no input, at the end of which it exits, and returns why it will not serve, if so.
 * The language client would report only a closed connection.
 */
function refusalOf({ command, args = [], options }: Executable): Promise<string | undefined> {
  return new Promise((resolve): void => {
    execFile(command, args, { cwd: options?.cwd }, (error, stdout, stderr): void => {
      if (error !== null) {
        resolve(stderr.trim().replace(/^settings-ls: /, "") || error.message);
      } else {
        resolve(stdout === "" ? undefined : `"${args.join(" ")}" prints text instead of serving`);
      }
    }).stdin?.end();
  });
}

async function explain(refusal: string): Promise<void> {
  // A notification makes `[label](command:…)` clickable and has no escape for that, so a zero-width space breaks it up.
  const message = `settings-ls did not start: ${refusal.replaceAll("](", "]\u200b(")}`;
  if ((await vscode.window.showErrorMessage(message, "Open Settings")) !== undefined) {
    await vscode.commands.executeCommand("workbench.action.openSettings", "@ext:settings-ls.settings-ls");
  }
}
