#!/usr/bin/env node
// Finds the releases of Claude Code at which the outcome of some cases changes. See README.md.
import { execFileSync } from 'node:child_process';
import { parseArgs } from 'node:util';
import { discard, packageOf } from './reference/seal.mjs';
import { NEWEST, OLDEST, compareReleases, differences, groupBy, isRecordable, isRelease, pin, record, select } from './reference/suites.mjs';

/** @import { Entry, Observed } from './reference/suites.mjs' */
/** @typedef {{ entry: Entry, before: Observed, after: Observed }} Suspect A case, as recorded at both ends of a range. */

const { values: options, positionals: [only, ...extra] } = parseArgs({
  allowPositionals: true,
  options: { from: { type: 'string', default: OLDEST }, to: { type: 'string', default: NEWEST }, keep: { type: 'boolean' } },
});
const { from, to } = options;
if (!only || extra.length > 0 || !isRelease(from) || !isRelease(to) || compareReleases(from, to) >= 0) {
  console.error('usage: bisect.mjs REGEX [--from VERSION] [--to VERSION] [--keep]');
  process.exit(2);
}

/** Records cases with one release, which is downloaded once for all. @type {(entries: Entry[], version: string) => Observed[]} */
function recordAll(entries, version) {
  try {
    return entries.map((entry) => record(entry, version));
  } finally {
    if (version !== NEWEST) discard(version);
  }
}

/** @type {(releases: string[], suspects: Suspect[]) => void} */
function bisect(releases, suspects) {
  suspects = suspects.filter(({ entry, before, after }) => differences(entry.testCase, before, after).length > 0);
  if (suspects.length === 0) return;
  if (releases.length === 2) return suspects.forEach((suspect) => report(releases, suspect));
  const half = releases.length >> 1, between = recordAll(suspects.map(({ entry }) => entry), releases[half]);
  bisect(releases.slice(0, half + 1), suspects.map((suspect, i) => ({ ...suspect, after: between[i] })));
  bisect(releases.slice(half), suspects.map((suspect, i) => ({ ...suspect, before: between[i] })));
}

let found = 0;

/** @type {(neighbours: string[], suspect: Suspect) => void} */
function report([older, newer], { entry, before, after }) {
  for (const change of differences(entry.testCase, before, after)) console.log(`${newer}  ${entry.testCase.name}  ${change}`);
  found++;
  if (!options.keep) return;
  pin(entry, older, before);
  pin(entry, newer, after);
}

const chosen = select(only).filter(isRecordable);
for (const [name, entries] of groupBy(chosen, ({ testCase }) => packageOf(testCase))) {
  const published = JSON.parse(execFileSync('npm', ['view', name, 'versions', '--json'], { encoding: 'utf8' }));
  const inside = published.filter((version) => isRelease(version) && compareReleases(from, version) < 0 && compareReleases(version, to) < 0);
  const [before, after] = [from, to].map((version) => recordAll(entries, version));
  bisect([from, ...inside.sort(compareReleases), to], entries.map((entry, i) => ({ entry, before: before[i], after: after[i] })));
}
console.log(`Cases: ${chosen.length}. Changes between ${from} and ${to}: ${found}.`);
