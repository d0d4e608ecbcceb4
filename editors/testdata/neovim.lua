-- nvim --clean --headless -l neovim.lua SCENARIO BIN_DIR, in a scratch copy of the demo project and with a scratch HOME.

local scenario, bin_dir = arg[1], arg[2]
local timeout = 60000
local project_file = '.claude/settings.json'
local user_file = vim.fs.normalize('~/.claude/settings.json')

local function write(path, text)
  vim.fn.mkdir(vim.fs.dirname(path), 'p')
  vim.fn.writefile(vim.split(text, '\n'), path)
end

local function equal(got, want)
  assert(vim.deep_equal(got, want), ('got %s, want %s'):format(vim.inspect(got), vim.inspect(want)))
end

local function contains(text, part)
  assert(text:find(part, 1, true), ('%q is missing from:\n%s'):format(part, text))
end

--- Waits until observe() returns want.
local function eventually(observe, want)
  vim.wait(timeout, function()
    return vim.deep_equal(observe(), want)
  end, 20)
  equal(observe(), want)
end

local function is_attached(buffer)
  return #vim.lsp.get_clients({ bufnr = buffer, name = 'settings_ls' }) == 1
end

local function edit(path)
  vim.cmd.edit(vim.fn.fnameescape(path))
  return vim.api.nvim_get_current_buf()
end

local function open(path)
  local buffer = edit(path)
  assert(vim.wait(timeout, function()
    return is_attached(buffer)
  end), path .. ' did not attach')
  return buffer
end

local function text_of(buffer)
  return table.concat(vim.api.nvim_buf_get_lines(buffer, 0, -1, true), '\n')
end

local function move_to(text)
  assert(vim.fn.search('\\V' .. text, 'cw') > 0, text .. ' is not in the buffer')
end

--- Returns an observer of a buffer's findings, hints apart, as "line check".
local function findings(buffer)
  return function()
    local diagnostics = vim.diagnostic.get(buffer, { severity = { min = vim.diagnostic.severity.INFO } })
    table.sort(diagnostics, function(a, b)
      return a.lnum < b.lnum
    end)
    return vim.tbl_map(function(d)
      return ('%d %s'):format(d.lnum + 1, d.code)
    end, diagnostics)
  end
end

local function at_cursor(method)
  local client = vim.lsp.get_clients({ bufnr = 0 })[1]
  local params = vim.lsp.util.make_position_params(0, client.offset_encoding)
  -- Given buffer 0, Neovim would not send the pending edits first.
  local reply = assert(client:request_sync(method, params, timeout, vim.api.nvim_get_current_buf()))
  return assert(reply.result, vim.inspect(reply))
end

local demo_findings = { '4 setting-in-env', '7 mode-ignored', '9 bare-bash', '10 shadowed-rule', '14 invalid-json' }

local scenarios = {}

function scenarios.five_diagnostics()
  eventually(findings(open(project_file)), demo_findings)
end

function scenarios.quick_fix()
  local buffer = open(project_file)
  eventually(findings(buffer), demo_findings)
  local repaired = text_of(buffer):gsub('push %*%)",', 'push *)"')
  vim.cmd('normal! 14G$')
  vim.lsp.buf.code_action({
    apply = true,
    filter = function(action)
      return action.isPreferred == true
    end,
  })
  eventually(function()
    return text_of(buffer)
  end, repaired)
  eventually(findings(buffer), vim.list_slice(demo_findings, 1, 4))
end

function scenarios.cross_file_hover()
  write(user_file, '{\n  "model": "opus"\n}')
  write(project_file, '{"env": {"GREETING": "héllo 😀"}, "model": "sonnet"}')
  local project = open(project_file)
  move_to('model')
  local hover = at_cursor('textDocument/hover').contents.value
  contains(hover, 'sonnet')
  contains(hover, 'opus')
  contains(hover, vim.uri_from_fname(user_file))

  -- An edit counts in the other layers before it is saved.
  vim.api.nvim_buf_set_lines(open(user_file), 1, 2, true, { '  "model": "haiku"' })
  move_to('model')
  contains(at_cursor('textDocument/hover').contents.value, vim.uri_from_bufnr(project))
  vim.api.nvim_set_current_buf(project)
  move_to('model')
  contains(at_cursor('textDocument/hover').contents.value, 'haiku')
end

function scenarios.definition()
  write(user_file, '{"model": "opus"}')
  write(project_file, '{\n  "model": "sonnet"\n}')
  open(user_file)
  move_to('opus')
  vim.lsp.buf.definition()
  eventually(function()
    return { vim.fn.expand('%:.'), vim.fn.line('.') }
  end, { project_file, 2 })
end

function scenarios.completion()
  write(project_file, '{\n  "permissions": {\n    "defaultMode": "acc"\n')
  local buffer = open(project_file)
  move_to('cc"')
  local result = at_cursor('textDocument/completion')
  local item = assert(vim.iter(result.items or result):find(function(item)
    return item.label:find('acceptEdits')
  end), vim.inspect(result))
  vim.lsp.util.apply_text_edits({ item.textEdit }, buffer, 'utf-16')
  contains(text_of(buffer), '"defaultMode": "acceptEdits"\n')
end

-- Neovim watches no files for the server on Linux.
function scenarios.change_on_disk()
  write(user_file, '{"permissions": {"deny": ["Bash(npm *)"]}}')
  write(project_file, '{"permissions": {"allow": ["Bash(npm test)"]}}')
  local buffer = open(project_file)
  eventually(findings(buffer), { '1 shadowed-rule' })
  write(user_file, '{}')
  eventually(findings(buffer), {})
end

local faulty = { md = '---\nname: a\n  b: [\n---', sh = '#!/bin/sh\necho "$CLAUDE_TOOL_INPUT" | grep -q rm && exit 2' }

--- Opens the ignored files first, so that they have had their chance when the others have attached.
local function expect_attachment(attached, ignored)
  for _, path in ipairs(vim.list_extend(vim.list_slice(attached), ignored)) do
    write(path, faulty[path:match('%w+$')] or '{"broken": 1,}')
  end
  local ignored_buffers = vim.tbl_map(edit, ignored)
  for _, path in ipairs(attached) do
    local buffer = open(path)
    eventually(function()
      return #findings(buffer)() > 0
    end, true)
  end
  equal(vim.tbl_map(vim.api.nvim_buf_get_name, vim.tbl_filter(is_attached, ignored_buffers)), {})
  equal(#vim.lsp.get_clients(), 1)
end

function scenarios.attaches()
  local dotfile = vim.fs.normalize('~/dotfiles/claude.json')
  vim.fn.mkdir(vim.fs.dirname(user_file), 'p')
  assert(vim.uv.fs_symlink(dotfile, user_file))
  expect_attachment({
    project_file,
    '.claude/settings.local.json',
    '.claude/settings-ls.jsonc',
    'packages/web/.claude/settings.json',
    dotfile,
    'policy/managed-settings.json',
    'policy/managed-settings.d/10-team.json',
  }, {
    'package.json',
    'settings.json',
    '.vscode/settings.json',
    '.claude/launch.json',
    'not.claude/settings.json',
    'policy/managed-settings.d/.hidden.json',
  })
end

function scenarios.front_matter()
  local skill = '.claude/skills/ship/SKILL.md'
  write(project_file, '{"permissions": {"deny": ["Bash(npm *)"]}}')
  write(skill, '---\nallowed-tools: Bash(npm test)\ncontext: fo\n---\nDo it.')
  local buffer = open(skill)
  move_to('fo')
  local item = assert(vim.iter(at_cursor('textDocument/completion').items):find(function(item)
    return item.label == 'fork'
  end))
  vim.lsp.util.apply_text_edits({ item.textEdit }, buffer, 'utf-16')
  contains(text_of(buffer), '\ncontext: fork\n')
  move_to('npm')
  contains(at_cursor('textDocument/hover').contents.value, 'Never applies')
  eventually(findings(buffer), { '2 shadowed-rule' })
  write(project_file, '{}')
  eventually(findings(buffer), {})
end

function scenarios.attaches_to_neighbours()
  local command = '\\"$CLAUDE_PROJECT_DIR\\"/tools/guard.sh'
  write(project_file, ('{"hooks": {"PreToolUse": [{"hooks": [{"type": "command", "command": "%s"}]}]}}'):format(command))
  write('tool/.claude-plugin/plugin.json', '{"name": "tool"}')
  vim.fn.mkdir('shared', 'p')
  assert(vim.uv.fs_symlink('../shared', '.claude/commands'))
  write('.agents/skills/shared/SKILL.md', '')
  vim.fn.mkdir('.claude/skills', 'p')
  assert(vim.uv.fs_symlink('../../.agents/skills/shared', '.claude/skills/shared'))
  expect_attachment({
    '.agents/skills/shared/SKILL.md',
    '.claude/skills/ship/SKILL.md',
    '.claude/agents/team/a.md',
    'shared/linked.md',
    vim.fs.normalize('~/.claude/commands/c.md'),
    '.mcp.json',
    'policy/managed-mcp.json',
    'tool/agents/a.md',
    'tool/hooks/hooks.json',
    'tools/guard.sh',
  }, {
    'README.md',
    '.claude/CLAUDE.md',
    '.claude/skills/ship/notes.md',
    '.agents/skills/unlinked/SKILL.md',
    'agents/a.md',
    'hooks/hooks.json',
    'tool/README.md',
    'tools/build.sh',
  })
end

function scenarios.config_dir()
  vim.env.CLAUDE_CONFIG_DIR = vim.fs.normalize('~/work-profile')
  expect_attachment({ vim.fs.normalize('~/work-profile/settings.json') }, { vim.fs.normalize('~/other/settings.json') })
end

-- docs/editors.md gives this command for a file that only the configuration makes a settings file.
function scenarios.attach_by_hand()
  write('.claude/settings-ls.jsonc', '{"layers": {"policies/*.json": "managed"}}')
  write('policies/team.json', '{"verbose": true,}')
  local buffer = edit('policies/team.json')
  vim.lsp.start(vim.tbl_extend('force', vim.lsp.config.settings_ls, { root_dir = vim.fn.getcwd() }))
  eventually(findings(buffer), { '1 invalid-json' })
end

local managed_dir = vim.fs.normalize('~/managed')
vim.fn.mkdir(managed_dir, 'p')
vim.env.PATH = bin_dir .. ':' .. vim.env.PATH
vim.opt.runtimepath:append(vim.fs.joinpath(vim.fs.dirname(vim.fs.dirname(arg[0])), 'nvim'))
vim.cmd('filetype on')
vim.lsp.config('settings_ls', {
  cmd = vim.list_extend(vim.list_slice(vim.lsp.config.settings_ls.cmd), { '--managed-dir', managed_dir }),
})
vim.lsp.enable('settings_ls')

scenarios[scenario]()
print('passed')
