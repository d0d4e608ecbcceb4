#!/usr/bin/env node
// Records the suites again with a release of Claude Code, and lists what changed. See README.md.
import { parseArgs } from 'node:util';
import { missingKeys } from './reference/keys.mjs';
import { NEWEST, compareReleases, differences, groupBy, isRecordable, isRelease, pin, record, save, select } from './reference/suites.mjs';

const { values: options, positionals } = parseArgs({ allowPositionals: true, options: { only: { type: 'string', default: '' } } });
const [version = NEWEST] = positionals;
if (positionals.length > 1 || !isRelease(version)) {
  console.error('usage: record.mjs [VERSION] [--only REGEX]');
  process.exit(2);
}
const age = compareReleases(version, NEWEST);

/** Records one case, and says whether it changed. @type {(entry: import('./reference/suites.mjs').Entry) => boolean} */
function recordAgain(entry) {
  const { file, line, testCase } = entry;
  const observed = record(entry, testCase.version ?? version);
  const changes = testCase.observed ? differences(testCase, testCase.observed, observed) : ['new'];
  if (changes.length === 0) return false;
  console.log(`  ${testCase.name}\n${changes.map((change) => `    ${change}`).join('\n')}`);
  // The suites describe the newest release, so an older one is only compared.
  if (age >= 0) save(file, { ...testCase, observed }, line);
  if (age > 0 && testCase.observed) pin(entry, NEWEST, testCase.observed);
  return true;
}

if (positionals.length > 0) console.log(`Keys in the SDK's types that the catalog lacks: ${missingKeys(version).join(', ') || 'none'}`);
// A case with its own version does not change with the release, so it is recorded only when it is new or asked for.
const isDue = ({ testCase }) => !testCase.version || age === 0 && (options.only !== '' || !testCase.observed);
for (const [file, entries] of groupBy(select(options.only).filter(isDue), (entry) => entry.file)) {
  const tally = { changed: 0, same: 0, failed: 0, 'passed over': 0 };
  for (const entry of entries) {
    try {
      tally[!isRecordable(entry) ? 'passed over' : recordAgain(entry) ? 'changed' : 'same']++;
    } catch (error) {
      console.error(`  ${error.message}`);
      tally.failed++;
      process.exitCode = 1;
    }
  }
  console.log(`${file}: ${Object.entries(tally).filter(([, count]) => count).map(([outcome, count]) => `${count} ${outcome}`).join(', ')}`);
}
