# --isolated leaves out the committer's user and managed files, so that everyone gets the same answer.
- id: settings-ls
  name: Check Claude Code settings
  description: Reports settings that Claude Code ignores or that do not do what they say.
  entry: settings-ls check --isolated
  language: golang
  # A path cannot tell a plugin's file or a hook's script from others like it: check passes over those.
  files: &files '(^|/)(\.claude/settings(\.local)?\.json|(?i:\.claude/\.?settings[-_.]?ls\.(json[c5]?|ya?ml|toml)(\.txt)?|\.?settings[-_.]?ls\.jsonc(\.txt)?)|managed-settings(\.d/[^./][^/]*)?\.json|(\.|managed-)mcp\.json|\.claude-plugin/plugin\.json|(\.claude|hooks)/hooks\.json|(skills|commands|agents)/.+\.md|SKILL\.md|\.claude/hooks/[^./]+|[^/]+\.(sh|bash|py|[cm]?js|m?ts))$'
  require_serial: true

- id: settings-ls-fix
  name: Fix Claude Code settings
  description: Applies the safe fixes, and reports what is left.
  entry: settings-ls check --isolated --fix
  language: golang
  files: *files
  require_serial: true

# These two need no Go: they run the settings-ls that is on the PATH.
- id: settings-ls-system
  name: Check Claude Code settings
  description: Reports settings that Claude Code ignores or that do not do what they say.
  entry: settings-ls check --isolated
  language: system
  files: *files
  require_serial: true

- id: settings-ls-fix-system
  name: Fix Claude Code settings
  description: Applies the safe fixes, and reports what is left.
  entry: settings-ls check --isolated --fix
  language: system
  files: *files
  require_serial: true
