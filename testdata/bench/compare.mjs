#!/usr/bin/env node
// Times a settings-ls binary beside its peers in one run and prints each ratio.
//   compare.mjs BINARY SCHEMA      needs Go, npm, hyperfine and bubblewrap
// SCHEMA is SchemaStore's claude-code-settings.json, which the JSON server validates against.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { fileURLToPath } from 'node:url';

const [binary, schema] = process.argv.slice(2);
if (!schema) {
  console.error('usage: compare.mjs BINARY SCHEMA');
  process.exit(2);
}
const peers = path.join(os.tmpdir(), 'settings-ls-bench-peers');
if (!fs.existsSync(path.join(peers, 'empty'))) {
  execFileSync('npm', ['install', '--prefix', peers, '--ignore-scripts', '--silent', '@carlrannaberg/cclint@0.2.10', 'claude-code-lint@0.5.0', 'vscode-langservers-extracted@4.10.0'], { stdio: 'inherit' });
  fs.writeFileSync(path.join(peers, 'empty.go'), 'package main\n\nfunc main() {}\n');
  execFileSync('go', ['build', '-o', 'empty', 'empty.go'], { cwd: peers });
}

// Rules vary from run to run (SEED fixes them), so nothing can be tuned to one file.
let seed = Number(process.env.SEED ?? Date.now() % 1e6) + 1;
console.log(`SEED=${seed - 1}`);
const below = (n) => (seed = (seed * 48271) % 2147483647) % n;
const pick = (...choices) => choices[below(choices.length)];
const word = () => below(60_000).toString(36);
const command = () => `${pick('npm run', 'git', 'make', 'docker', 'go test', 'kubectl get', 'uv run')} ${word()}`;
const rule = () => pick(
  () => `Bash(${command()})`, () => `Bash(${command()} *)`, () => `Bash(${command()}:*)`, () => `Bash(${command()} --${word()})`,
  () => pick(`Bash(${command()} * --${word()})`, `Bash(* --${word()})`), () => `Edit(/src/${word()}/**)`,
  () => pick(`Read(**/*.${word()})`, `Read(~/${word()}/*.txt)`), () => `WebFetch(domain:${pick('', '*.')}${word()}.test)`, () => `mcp__s${below(40)}__${word()}`,
)();
const rules = (n) => Array.from({ length: n }, rule);
const settings = (n) => ({
  model: 'opus', effortLevel: 'high', cleanupPeriodDays: 30, attribution: { commit: '', pr: '' },
  env: { BASH_DEFAULT_TIMEOUT_MS: '120000' },
  permissions: { defaultMode: 'acceptEdits', allow: rules(n * 0.8), ask: rules(n * 0.1), deny: rules(n * 0.1) },
  hooks: { PostToolUse: [{ matcher: 'Edit|Write', hooks: [{ type: 'command', command: 'cd "$CLAUDE_PROJECT_DIR" && make fmt', timeout: 10 }] }] },
  statusLine: { type: 'command', command: 'git branch --show-current' },
});

const scratch = fs.mkdtempSync(path.join(os.tmpdir(), 'compare-'));
process.on('exit', () => fs.rmSync(scratch, { recursive: true, force: true }));
function put(project, file, content) {
  const target = path.join(scratch, `${project}`, file);
  fs.mkdirSync(path.dirname(target), { recursive: true });
  fs.writeFileSync(target, typeof content === 'string' ? content : JSON.stringify(content, null, 2), { mode: file.endsWith('.sh') ? 0o755 : 0o644 });
}
for (const n of [30, 300, 5000]) put(n, '.claude/settings.json', settings(n));

const times = (n, make) => Array.from({ length: n }, (_, i) => make(i));
const page = (front) => `---\n${front}\ndescription: Use this when working on ${word()}.\n---\n${times(60, () => `Run the ${word()} step and read its output.\n`).join('')}`;
const guard = (i) => ({ matcher: 'Bash', hooks: [{ type: 'command', command: `"$CLAUDE_PROJECT_DIR"/.claude/hooks/h${i}.sh` }] });
const refusal = () => `if [[ $command == *${word()}* ]]; then echo no >&2; exit 2; fi\n`;
put('tree', '.claude/settings.json', { ...settings(30), hooks: { PreToolUse: times(10, guard) } });
times(10, (i) => put('tree', `.claude/hooks/h${i}.sh`, `#!/bin/bash\ncommand=$(jq -r .tool_input.command)\n${times(20, refusal).join('')}`));
times(30, (i) => put('tree', `.claude/skills/s${i}/SKILL.md`, page(`name: s${i}\nallowed-tools: ${JSON.stringify(rules(3))}`)));
times(20, (i) => put('tree', `.claude/commands/c${i}.md`, page(`allowed-tools: ${JSON.stringify(rules(2))}`)));
times(20, (i) => put('tree', `.claude/agents/a${i}.md`, page(`name: a${i}\ntools: Read, Bash`)));
put('tree', '.mcp.json', { mcpServers: Object.fromEntries(times(5, (i) => [`s${i}`, { command: word() }])) });

const sealed = (n, ...argv) => execFileSync('bwrap', [
  '--unshare-all', '--die-with-parent', '--clearenv', '--setenv', 'HOME', '/tmp', '--setenv', 'PATH', '/opt:/peers/node_modules/.bin:/usr/bin',
  '--ro-bind', '/usr', '/usr', '--symlink', 'usr/bin', '/bin', '--symlink', 'usr/lib', '/lib', '--symlink', 'usr/lib64', '/lib64',
  '--proc', '/proc', '--dev', '/dev', '--tmpfs', '/tmp', '--ro-bind', peers, '/peers', '--ro-bind', fileURLToPath(new URL('.', import.meta.url)), '/bench',
  '--ro-bind', path.resolve(schema), '/schema.json', '--ro-bind', path.resolve(binary), '/opt/settings-ls', '--ro-bind', process.execPath, '/opt/node',
  '--bind', path.join(scratch, `${n}`), '/repo', '--chdir', '/repo', ...argv,
], { encoding: 'utf8', stdio: ['ignore', 'pipe', 'pipe'] });

function wallMs(n, runs, commandLine) {
  sealed(n, 'hyperfine', '-N', '-i', '--warmup', '1', '--runs', `${runs}`, '--export-json', 'time.json', commandLine);
  const [result] = JSON.parse(fs.readFileSync(path.join(scratch, `${n}/time.json`))).results;
  if (result.exit_codes.some((code) => code !== 0 && code !== 1)) throw new Error(`${commandLine} failed on ${n} rules`);
  return result.median * 1000;
}
const serve = (n, ...server) => JSON.parse(sealed(n, 'node', '/bench/lspbench.mjs', '.claude/settings.json', '--edits', n > 1000 ? '30' : '400', ...server));

function row(what, ours, theirs, peer) {
  console.log(`${what.padEnd(36)}${ours.toFixed(2).padStart(9)}  ${peer.padEnd(18)}${theirs.toFixed(2).padStart(9)}${(theirs / ours).toFixed(2).padStart(8)}x`);
}

const small = wallMs(30, 40, 'settings-ls check');
row('check, 30 rules, ms', small, wallMs(30, 7, 'cclint settings --root .'), 'cclint');
row('check, 30 rules, ms', small, wallMs(30, 40, '/peers/empty'), 'empty Go program');
row('check, 5,000 rules, ms', wallMs(5000, 10, 'settings-ls check'), wallMs(5000, 7, 'cclint settings --root .'), 'cclint');
row('check, a whole .claude tree, ms', wallMs('tree', 20, 'settings-ls check'), wallMs('tree', 3, 'claudelint check-all --no-cache'), 'claudelint');
for (const n of [30, 300, 5000]) {
  const ours = serve(n, '--', 'settings-ls', 'serve');
  const theirs = serve(n, '--schema', '/schema.json', '--', 'vscode-json-language-server', '--stdio');
  const compare = (what, key) => row(`${what}, ${n} rules`, ours[key], theirs[key], 'JSON server');
  compare('edit to diagnostics ms', 'editMedianMs');
  if (n !== 300) continue;
  compare('first diagnostics ms', 'firstDiagnosticsMs');
  compare('peak memory MB', 'peakRssMb');
  compare('hover ms', 'hoverMs');
  compare('completion ms', 'completionMs');
}
