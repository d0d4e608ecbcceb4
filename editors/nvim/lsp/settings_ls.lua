---@brief
---
--- Language server for Claude Code's settings files: it says what Claude Code will do with them.
---
--- Put `settings-ls` on your `PATH`, then:
---
--- ```lua
--- vim.lsp.enable('settings_ls')
--- ```
---
--- It attaches to settings, `settings-ls.jsonc`, skills, commands, agents, MCP files, plugins and hook scripts,
--- and to no other JSON, Markdown or script.

local project_patterns = {
  '/%.claude/settings%.json$',
  '/%.claude/settings%.local%.json$',
  '/%.claude/settings%-ls%.jsonc$',
}

local other_patterns = {
  '/managed%-settings%.json$',
  '/managed%-settings%.d/[^./][^/]*%.json$',
  '/settings%-ls%.jsonc$',
  '/%.mcp%.json$',
  '/managed%-mcp%.json$',
}

-- What Claude Code reads in a `.claude` folder or a plugin, with the paths at which a skill is misplaced.
local component_patterns = {
  '^/skills/[^/]+%.md$',
  '^/skills/.+/[Ss][Kk][Ii][Ll][Ll]%.md$',
  '^/SKILL%.md$',
  '^/commands/.+%.md$',
  '^/agents/.+%.md$',
  '^/hooks%.json$',
  '^/hooks/hooks%.json$',
  '^/%.claude%-plugin/plugin%.json$',
}

local script_filetypes = { 'sh', 'bash', 'python', 'javascript', 'typescript' }
local max_settings_size = 2 * 1024 * 1024

---@param path string
---@param patterns string[]
---@return boolean
local function matches(path, patterns)
  return vim.iter(patterns):any(function(pattern)
    return path:find(pattern) ~= nil
  end)
end

---@return string
local function user_folder()
  return vim.fs.abspath(vim.env.CLAUDE_CONFIG_DIR or vim.fs.normalize('~/.claude'))
end

--- Returns a path as Claude Code finds it. The user's files are often links into
--- a dotfiles repository, where they may have any name, and Neovim resolves links to folders.
---@param path string
---@param folder string
---@return string
local function through_links(path, folder)
  local real = vim.fn.resolve(path) .. '/'
  local skill = 'skills/' .. vim.fs.basename(vim.fs.dirname(path))
  for _, name in ipairs({ 'settings.json', skill, 'skills', 'commands', 'agents', 'hooks' }) do
    local link = vim.fs.joinpath(folder, name)
    local target = vim.fn.resolve(link)
    if vim.startswith(real, target .. '/') then
      return link .. real:sub(#target + 1, -2)
    end
  end
  return path
end

---@param file string
---@param name string
---@return boolean
local function hooks_mention(file, name)
  local info = vim.uv.fs_stat(file)
  if not info or info.type ~= 'file' or info.size > max_settings_size or vim.fn.filereadable(file) == 0 then
    return false
  end
  local text = table.concat(vim.fn.readfile(file))
  local hooks = text:find('hooks"?%s*:')
  return hooks ~= nil and text:find('/' .. name, hooks, true) ~= nil
end

--- Reports whether a file is part of a `.claude` folder or plugin, or a script that the hooks around it name.
---@param path string
---@param is_script boolean
---@return boolean
local function is_component(path, is_script)
  local hook_files = { user_folder() .. '/settings.json' }
  for folder in vim.fs.parents(path) do
    local manifest, rest = folder .. '/.claude-plugin/plugin.json', path:sub(#folder + 1)
    if vim.fs.basename(folder) == '.claude' or folder == user_folder() or vim.uv.fs_stat(manifest) then
      if matches(rest, component_patterns) or is_script and vim.startswith(rest, '/hooks/') then
        return true
      end
      vim.list_extend(hook_files, { manifest, folder .. '/hooks/hooks.json' })
    end
    vim.list_extend(hook_files, {
      folder .. '/SKILL.md',
      folder .. '/.claude/settings.json',
      folder .. '/.claude/settings.local.json',
    })
  end
  return is_script and vim.iter(hook_files):any(function(file)
    return hooks_mention(file, vim.fs.basename(path))
  end)
end

---@type vim.lsp.Config
return {
  cmd = { 'settings-ls', 'serve' },
  filetypes = vim.list_extend({ 'json', 'jsonc', 'markdown' }, script_filetypes),
  root_dir = function(bufnr, on_dir)
    local name = vim.fs.normalize(vim.api.nvim_buf_get_name(bufnr), { expand_env = false })
    local path = through_links(through_links(name, vim.fn.getcwd() .. '/.claude'), user_folder())
    local is_users = vim.startswith(path, user_folder() .. '/')
    if not is_users and matches(path, project_patterns) then
      on_dir(vim.fs.dirname(vim.fs.dirname(path)))
    elseif
      path == user_folder() .. '/settings.json'
      or matches(path, project_patterns)
      or matches(path, other_patterns)
      or is_component(path, vim.list_contains(script_filetypes, vim.bo[bufnr].filetype))
    then
      -- Those that apply to every project are shown as the current one sees them. The server finds the others' own.
      on_dir(vim.fn.getcwd())
    end
  end,
  -- One server holds every buffer, so that an unsaved edit to one layer shows in the others.
  reuse_client = function(client, config)
    return client.name == config.name and not client:is_stopped()
  end,
}
