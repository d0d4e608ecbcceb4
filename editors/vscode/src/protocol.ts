// The server's additions to the Language Server Protocol, as docs/server.md describes them.
import { NotificationType0, RequestType } from "vscode-languageclient/node";

/** A settings file or a project folder. */
export interface Subject {
  uri: string;
}

export interface Status {
  layer: string;
  state: string;
  detail: string;
}

export interface LayerFile {
  layer: string;
  uri: string;
  exists: boolean;
}

export const statusRequest = new RequestType<Subject, Status | null, void>("settings-ls/status");
export const effectiveRequest = new RequestType<Subject, { text: string }, void>("settings-ls/effective");
export const canRequest = new RequestType<Subject & { call: string }, { text: string }, void>("settings-ls/can");
export const layersRequest = new RequestType<Subject, LayerFile[], void>("settings-ls/layers");
export const didChangeNotification = new NotificationType0("settings-ls/didChange");
