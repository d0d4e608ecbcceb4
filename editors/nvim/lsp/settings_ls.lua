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
--- It attaches to project, local, user and managed settings and to `settings-ls.jsonc`, and to no other JSON.

local project_patterns = {
  '/%.claude/settings%.json$',
  '/%.claude/settings%.local%.json$',
  '/%.claude/settings%-ls%.jsonc$',
}

local other_patterns = {
  '/managed%-settings%.json$',
  '/managed%-settings%.d/[^./][^/]*%.json$',
  '/settings%-ls%.jsonc$',
}

---@param path string
---@param patterns string[]
---@return boolean
local function matches(path, patterns)
  return vim.iter(patterns):any(function(pattern)
    return path:find(pattern) ~= nil
  end)
end

--- The user file is often a link into a dotfiles repository, where it may have any name.
---@param path string
---@return boolean
local function is_user_file(path)
  local folder = vim.env.CLAUDE_CONFIG_DIR or vim.fs.normalize('~/.claude')
  local user_file = vim.fs.abspath(vim.fs.joinpath(folder, 'settings.json'))
  return vim.fn.resolve(path) == vim.fn.resolve(user_file)
end

---@type vim.lsp.Config
return {
  cmd = { 'settings-ls', 'serve' },
  filetypes = { 'json', 'jsonc' },
  root_dir = function(bufnr, on_dir)
    local path = vim.fs.normalize(vim.api.nvim_buf_get_name(bufnr), { expand_env = false })
    local is_users = is_user_file(path)
    if not is_users and matches(path, project_patterns) then
      on_dir(vim.fs.dirname(vim.fs.dirname(path)))
    elseif is_users or matches(path, other_patterns) then
      -- These apply to every project, so they are shown as the current one sees them.
      on_dir(vim.fn.getcwd())
    end
  end,
  -- One server holds every buffer, so that an unsaved edit to one layer shows in the others.
  reuse_client = function(client, config)
    return client.name == config.name and not client:is_stopped()
  end,
}
