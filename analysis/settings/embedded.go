package settings

import (
	"slices"
	"strings"

	"settings-ls/analysis/frontmatter"
	"settings-ls/analysis/jsonc"
	"settings-ls/analysis/lazy"
)

// Claude Code knows no Markdown here: both forms also run inside code and comments, and over several lines.
var embeddings = []lazy.Regexp{lazy.Compile("(?s)```!(.*?)```"), lazy.Compile("(?:^|[\\s\\v\\pZ\uFEFF])!`([^`]+)`")}

// EmbeddedCommands returns, as strings, the shell commands in the text of a skill or command.
// Each runs before Claude sees the text, if it needs no prompt; no PreToolUse hook hears of it.
func (d *Document) EmbeddedCommands() (commands []*jsonc.Node) {
	start := 0
	if block, ok := frontmatter.Block(d.File); ok {
		start = block.End + len("---")
	}
	body := d.File.Text[start:]
	if d.Kind != SkillKind && d.Kind != CommandKind || !d.HasReadableEncoding() || !strings.Contains(body, "!`") && !strings.Contains(body, "`!") {
		return nil
	}
	for _, form := range embeddings {
		for _, at := range form().FindAllStringSubmatchIndex(body, -1) {
			if text := strings.TrimSpace(body[at[2]:at[3]]); text != "" {
				commands = append(commands, &jsonc.Node{Kind: jsonc.String, Text: text, Span: d.File.Span(start+at[2], start+at[3])})
			}
		}
	}
	slices.SortFunc(commands, func(a, b *jsonc.Node) int { return a.Span.Start - b.Span.Start })
	return commands
}
