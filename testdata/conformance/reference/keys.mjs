// Finds the keys of a release that the catalog lacks.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { inProject, unique } from './suites.mjs';

// The Agent SDK's release 0.3.N carries the types of Claude Code 2.1.N.
/** @type {(version: string) => string} */
function sdkTypes(version) {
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

/** @type {(version: string) => string[]} */
export function missingKeys(version) {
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
  return unique(declaredPaths(sdkTypes(version)).filter(outermost).map((names) => names.join('.')));
}
