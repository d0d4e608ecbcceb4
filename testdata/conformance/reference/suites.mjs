// Reads the suites, records their cases, and compares recordings.
import fs from 'node:fs';
import path from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { LAYERS } from './layout.mjs';
import { observe } from './seal.mjs';

/** @import { Case, Seen } from './layout.mjs' */
/** @typedef {Record<string, any>} Observed */
/** @typedef {{ file: string, line: number, testCase: Case }} Entry */

const folder = path.dirname(import.meta.dirname);

/** @type {(file: string) => string} */
export const inProject = (file) => fs.readFileSync(path.join(folder, '../..', file), 'utf8');

/** @type {(texts: string[]) => string[]} */
export const unique = (texts) => [...new Set(texts)].sort();

/** @type {<T>(items: T[], keyOf: (item: T) => string) => [string, T[]][]} */
export const groupBy = (items, keyOf) => unique(items.map(keyOf)).map((key) => [key, items.filter((item) => keyOf(item) === key)]);

/** The releases that are modelled. */
export const [OLDEST, NEWEST] = ['OldestVersion', 'ClaudeCodeVersion'].map((name) => inProject('schema/release.go').match(`${name} += "(.*)"`)[1]);

/** @type {(text: string) => boolean} */
export const isRelease = (text) => /^\d+\.\d+\.\d+$/.test(text);

/** @type {(a: string, b: string) => number} */
export const compareReleases = (a, b) => a.localeCompare(b, 'en', { numeric: true });

/** @type {(source: string | number) => string[]} */
export const linesOf = (source) => fs.readFileSync(source, 'utf8').split('\n').filter((line) => line.trim());

/** The cases whose FILE:NAME matches. @type {(only: string) => Entry[]} */
export function select(only) {
  return fs.readdirSync(folder).filter((file) => file.endsWith('.jsonl') && !file.startsWith('traps')) // those are labelled, not recorded
    .flatMap((file) => linesOf(path.join(folder, file)).map((text, line) => ({ file, line, testCase: JSON.parse(text) })))
    .filter(({ file, testCase }) => new RegExp(only).test(`${file}:${testCase.name}`));
}

/** Replaces a case, or without a line adds it. @type {(file: string, testCase: Case, line?: number) => void} */
export function save(file, testCase, line) {
  const at = path.join(folder, file), lines = fs.existsSync(at) ? linesOf(at) : [];
  lines[line ?? lines.length] = JSON.stringify(testCase);
  fs.writeFileSync(at, lines.join('\n') + '\n');
}

/** Adds a recording that holds for one release only, beside its suite. @type {(entry: Entry, version: string, observed: Observed) => void} */
export function pin({ file, testCase }, version, observed) {
  const name = `${version}/${testCase.version ? testCase.name.replace(`${testCase.version}/`, '') : testCase.name}`;
  const pinned = `${file.match(/^[a-z]+/)[0]}-releases.jsonl`;
  save(pinned, { ...testCase, name, version, observed }, select(`^${pinned}:`).find((entry) => entry.testCase.name === name)?.line);
}

const SOURCES = { user: 'userSettings', project: 'projectSettings', local: 'localSettings', flag: 'flagSettings', managed: 'policySettings' };

/** How each field of "observed" follows from what was seen. @type {Record<string, (seen: Seen, testCase: Case) => unknown>} */
const FIELDS = {
  refusesToStart: () => false,
  dropped: (seen) => unique(seen.errors.map((error) => error.file).filter((file) => !file.startsWith(path.dirname(LAYERS.managed)))),
  droppedLayers: (seen, testCase) => Object.keys(SOURCES).filter((layer) => layer in testCase && !seen.loaded.includes(SOURCES[layer])).sort(),
  merged: (seen) => seen.effective,
  mode: (seen) => seen.mode,
  faults: (seen) => unique(seen.errors.map((error) => error.path)),
  effort: (seen) => seen.applied.effort ?? '',
  decisions: (seen) => seen.calls.map((call) => call.decision),
  output: (seen) => seen.calls.map((call) => (call.show ? call.detail : null)),
  readBack: (seen) => seen.readBack,
  verdict: (seen) => {
    if (Object.values(seen.effective.permissions ?? {}).flat().length === 0) return 'skipped';
    return seen.doctor.length > 0 ? 'warned' : 'ok';
  },
};

/** The fields of a case's recording: those that it has, or else its suite's. @type {(entry: Entry) => string[]} */
function fieldsOf({ file, testCase }) {
  if (testCase.observed && !testCase.observed.refusesToStart) return Object.keys(testCase.observed);
  if (file.startsWith('grammar')) return ['verdict'];
  if (testCase.readBack || testCase.calls) return [testCase.readBack ? 'readBack' : file.startsWith('sandbox') ? 'output' : 'decisions'];
  if (testCase.surface === 'terminal') return ['mode'];
  return testCase.os ? ['refusesToStart', 'droppedLayers', 'mode'] : ['refusesToStart', 'dropped', 'merged', 'mode'];
}

/** @type {(entry: Entry) => boolean} */
export const isRecordable = (entry) => fieldsOf(entry).every((field) => field in FIELDS);

/** @type {(entry: Entry, version: string) => Observed} */
export function record(entry, version) {
  const fields = fieldsOf(entry), { testCase } = entry;
  const seen = observe({ ...testCase, doctor: fields.includes('verdict') }, version);
  if (fields.includes('refusesToStart') && seen.failed?.startsWith('exited with status')) return { refusesToStart: true };
  if (seen.failed) throw new Error(`${testCase.name} on ${version}: ${seen.failed}\n${seen.stderr?.join('\n') ?? ''}`);
  return Object.fromEntries(fields.map((field) => [field, FIELDS[field](seen, testCase)]));
}

/** @type {(value: unknown) => value is Record<string, any>} */
const isObject = (value) => typeof value === 'object' && value !== null && !Array.isArray(value);

/** Describes each way in which two recordings of a case differ. @type {(testCase: Case, before: Observed, after: Observed) => string[]} */
export function differences(testCase, before, after) {
  /** @type {(at: string[], a: any, b: any) => string[]} */
  function compare(at, a, b) {
    // Hooks run in parallel, so the order of the lines that they write means nothing.
    if (at[0] === 'readBack' && at.length === 2) [a, b] = [a, b].map((text) => text?.split('\n').sort());
    if (isDeepStrictEqual(a, b)) return [];
    if (isObject(a) && isObject(b)) return unique(Object.keys({ ...a, ...b })).flatMap((name) => compare([...at, name], a[name], b[name]));
    if (at[0] === 'decisions' && at.length === 1 && a && b) return testCase.calls.flatMap((call, i) => compare([JSON.stringify(call)], a[i], b[i]));
    return [`${at.join('.')}: ${JSON.stringify(a) ?? 'absent'} → ${JSON.stringify(b) ?? 'absent'}`];
  }
  return compare([], before, after);
}
