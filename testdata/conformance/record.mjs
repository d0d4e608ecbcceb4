#!/usr/bin/env node
// Records the suites again with any release of Claude Code, names the cases
// whose outcome changed, and lists the keys that the catalog lacks. See README.md.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { isDeepStrictEqual, parseArgs } from 'node:util';

const here = path.dirname(fileURLToPath(import.meta.url));
const inProject = (file) => fs.readFileSync(path.join(here, '../..', file), 'utf8');

const { values: options, positionals } = parseArgs({
  allowPositionals: true,
  options: { only: { type: 'string', default: '' } },
});
const version = positionals[0] ?? inProject('schema/release.go').match(/ClaudeCodeVersion = "(.*)"/)[1];
if (positionals.length > 1 || !/^\d+\.\d+\.\d+$/.test(version)) {
  console.error('usage: record.mjs [VERSION] [--only REGEX]');
  process.exit(2);
}

// ---- recording ----

const unique = (texts) => [...new Set(texts)].sort();

// How each field of "observed" follows from what observe.mjs saw.
const FIELDS = {
  refusesToStart: () => false,
  dropped: (seen) => unique(seen.errors.map((error) => error.file).filter((file) => !file.startsWith('/etc/claude-code/'))),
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
const USUAL_FIELDS = {
  loading: ['refusesToStart', 'dropped', 'merged', 'mode'], grammar: ['verdict'], decisions: ['decisions'], hooks: ['readBack'],
  sandbox: ['output'],
};

/** @type {(suite: string, testCase: Record<string, any>) => Record<string, unknown>} */
function record(suite, { observed = {}, ...input }) {
  const seen = JSON.parse(execFileSync(process.execPath, [path.join(here, 'observe.mjs'), '-'], {
    input: JSON.stringify({ ...input, doctor: suite === 'grammar' }),
    env: { ...process.env, REFERENCE_VERSION: version },
    maxBuffer: 1 << 28,
  }));
  if (seen.failed) {
    if (suite === 'loading' && seen.failed === 'exited with status 1') return { refusesToStart: true };
    throw new Error(`${input.name}: ${seen.failed}\n${seen.stderr?.join('\n') ?? ''}`);
  }
  const fields = new Set([...USUAL_FIELDS[suite], ...Object.keys(observed)]);
  return Object.fromEntries([...fields].map((field) => [field, FIELDS[field](seen)]));
}

// Hooks run in parallel, so the order of the lines that they write means nothing.
const comparable = ({ readBack = {}, ...rest } = {}) => [rest, Object.values(readBack).map((text) => text?.split('\n').sort())];

/** @type {(name: string) => void} */
function recordFile(name) {
  const suite = name.match(/^[a-z]+/)[0];
  if (!USUAL_FIELDS[suite]) return; // labelled, not recorded
  const file = path.join(here, name);
  const lines = fs.readFileSync(file, 'utf8').split('\n').filter(Boolean);
  let recorded = 0, changed = 0;
  for (const [i, line] of lines.entries()) {
    const testCase = JSON.parse(line);
    if (!new RegExp(options.only).test(`${name}:${testCase.name}`)) continue;
    const observed = record(suite, testCase);
    recorded++;
    if (isDeepStrictEqual(comparable(observed), comparable(testCase.observed))) continue;
    changed++;
    console.log(`  changed: ${testCase.name}`);
    lines[i] = JSON.stringify({ ...testCase, observed });
    fs.writeFileSync(file, lines.join('\n') + '\n');
  }
  if (recorded > 0) console.log(`${name}: ${recorded} recorded, ${changed} changed`);
}

// ---- keys that the catalog lacks ----

// The Agent SDK's release 0.3.N carries the types of Claude Code 2.1.N.
/** @type {() => string} */
function sdkTypes() {
  const sdk = `@anthropic-ai/claude-agent-sdk@${process.env.SDK_VERSION ?? `0.3.${version.split('.')[2]}`}`;
  const dir = fs.mkdtempSync(path.join(os.tmpdir(), 'settings-ls-sdk-'));
  try {
    const archive = execFileSync('npm', ['pack', '--silent', sdk], { cwd: dir, encoding: 'utf8' }).trim();
    return execFileSync('tar', ['-xzOf', archive, 'package/sdk.d.ts'], { cwd: dir, encoding: 'utf8', maxBuffer: 1 << 28 });
  } finally {
    fs.rmSync(dir, { recursive: true });
  }
}

// Returns the members of `interface Settings` at any depth, as paths of names. "*" is a map's entry.
/** @type {(types: string) => string[][]} */
function declaredPaths(types) {
  const body = types.replaceAll('\r', '').match(/interface Settings \{\n([^]*?)\n\}/)[1];
  const paths = [], open = [];
  for (const [, indent, name = '*'] of body.matchAll(/^( +)(?:([\w$]+)\??|\[k: string\]): (?!unknown;)/gm)) {
    while (open.length > 0 && open.at(-1).depth >= indent.length) open.pop();
    open.push({ depth: indent.length, name });
    paths.push(open.map((member) => member.name));
  }
  return paths;
}

/** @type {(types: string) => string[]} */
function missingKeys(types) {
  const catalog = JSON.parse(inProject('schema/catalog.json'));
  const forms = (shape) => (!shape ? [] : [
    shape,
    ...forms(shape.$ref?.split('/').slice(1).reduce((at, name) => at[name], catalog)),
    ...forms(shape.items),
    ...(shape.oneOf ?? []),
  ]);
  const has = (shape, [name, ...rest]) => shape && (name === undefined
    || forms(shape).some((form) => has(name === '*' ? form.additionalProperties : form.properties?.[name], rest)));
  const outermost = (names) => !has(catalog, names) && has(catalog, names.slice(0, -1));
  return unique(declaredPaths(types).filter(outermost).map((names) => names.join('.')));
}

const missing = missingKeys(sdkTypes());
console.log(`Keys in the SDK's types that the catalog lacks: ${missing.join(', ') || 'none'}`);
fs.readdirSync(here).filter((name) => name.endsWith('.jsonl')).forEach(recordFile);
