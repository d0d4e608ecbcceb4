// Writes a case's files, inside the seal.
// On Windows, under wine, /repo is C:\repo, /home/dev is C:\users\dev and /etc/claude-code is C:\Program Files\ClaudeCode.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';

/** @typedef {Record<string, any>} Case One line of a suite; see README.md. */
/** @typedef {Record<string, any>} Seen What Claude Code did with a case. */

export const LAYERS = {
  user: '/home/dev/.claude/settings.json',
  project: '/repo/.claude/settings.json',
  local: '/repo/.claude/settings.local.json',
  managed: '/etc/claude-code/managed-settings.json',
  flag: '/flag/settings.json',
};
export const WINE = '/usr/lib/wine/wine64';
export const WINE_ENV = {
  HOME: '/tmp', USER: 'dev', PATH: '/usr/bin', LANG: 'C.UTF-8', WINEPREFIX: '/tmp/prefix', WINEDEBUG: '-all',
  WINEDLLOVERRIDES: 'mscoree,mshtml,winemenubuilder.exe,winedbg.exe=',
};
/** @type {(testCase: Case) => boolean} */
export const isWindows = (testCase) => testCase.os === 'windows';

/** Where a case's path lies in the seal. @type {(testCase: Case, file: string) => string} */
export function place(testCase, file) {
  if (!isWindows(testCase)) return file;
  return '/tmp/prefix/drive_c' + file.replace(/^\/home\/dev/, '/users/dev').replace(/^\/etc\/claude-code/, '/Program Files/ClaudeCode');
}

/** @type {(file: string, content: any) => void} */
function write(file, content) {
  fs.mkdirSync(path.dirname(file), { recursive: true });
  if (content?.$symlink) return fs.symlinkSync(content.$symlink, file);
  if (content?.$base64 !== undefined) return fs.writeFileSync(file, Buffer.from(content.$base64, 'base64'));
  fs.writeFileSync(file, typeof content === 'string' ? content : JSON.stringify(content, null, 2), { mode: file.endsWith('.sh') ? 0o755 : 0o644 });
}

/** Writes a case's files, and returns its start folder. @type {(testCase: Case) => string} */
export function layOut(testCase) {
  const cwd = testCase.cwd ?? '/repo';
  const put = (file, content) => write(place(testCase, file), content);
  if (isWindows(testCase)) {
    execFileSync('/bin/sh', ['-c', 'mkdir /tmp/prefix; cd /opt/prefix; cp -a *.reg .update-timestamp dosdevices /tmp/prefix; cp -as /opt/prefix/drive_c /tmp/prefix/'], { env: WINE_ENV });
    for (const [hive, value] of Object.entries(testCase.registry ?? {})) {
      execFileSync(WINE, ['reg', 'add', `${hive}\\SOFTWARE\\Policies\\ClaudeCode`, '/v', 'Settings', '/d', JSON.stringify(value), '/f'], { env: WINE_ENV, stdio: 'ignore' });
    }
    if (testCase.git !== false) put('/repo/.git/HEAD', 'ref: refs/heads/main\n');
  } else {
    if (testCase.powershell) put('/etc/passwd', 'dev:x:1000:1000::/home/dev:/bin/bash\n');
    if (testCase.git !== false) execFileSync('/usr/bin/git', ['init', '-q', '/repo'], { stdio: 'ignore' });
  }
  const trust = { hasTrustDialogAccepted: testCase.trusted !== false };
  const drive = isWindows(testCase) ? 'C:' : '';
  put('/home/dev/.claude.json', {
    hasCompletedOnboarding: true, customApiKeyResponses: { approved: ['stand-in'], rejected: [] }, projects: { [`${drive}/repo`]: trust, [drive + cwd]: trust },
  });
  for (const [layer, file] of Object.entries(LAYERS)) if (layer in testCase) put(file, testCase[layer]);
  for (const [file, content] of Object.entries(testCase.files ?? {})) put(file, content);
  for (const folder of ['/repo', cwd]) if (!fs.existsSync(place(testCase, folder))) fs.mkdirSync(place(testCase, folder), { recursive: true });
  return place(testCase, cwd);
}
