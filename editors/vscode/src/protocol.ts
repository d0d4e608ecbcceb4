// The server's additions to the Language Server Protocol, as docs/server.md describes them.
import { NotificationType0, RequestType, type Range } from "vscode-languageclient/node";

/** A settings file or a project folder. */
export interface Subject {
  uri: string;
  /** The project that a user or managed file is seen from. */
  folder?: string;
}

export interface Place {
  uri: string;
  /** Counted from 1. */
  line: number;
}

export interface Page {
  text: string;
  project: { name: string; path: string };
  links: (Place & { range: Range })[];
}

export interface Verdict extends Page {
  /** Masked. */
  call: string;
  decision: string;
  reason: string;
  rule: (Place & { text: string }) | null;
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
export const effectiveRequest = new RequestType<Subject & { narrow: boolean }, Page, void>("settings-ls/effective");
export const canRequest = new RequestType<Subject & { call: string; earlier?: string[] }, Verdict, void>("settings-ls/can");
export const auditRequest = new RequestType<Subject, Page, void>("settings-ls/audit");
export const layersRequest = new RequestType<Subject, LayerFile[], void>("settings-ls/layers");
export const didChangeNotification = new NotificationType0("settings-ls/didChange");
