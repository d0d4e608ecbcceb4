package lint

import (
	"slices"
	"strings"

	"settings-ls/analysis/config"
)

// Page returns the check's documentation as Markdown that also reads well as plain text.
func (c *Check) Page() string {
	return "## " + c.ID + "\n\n" + c.Summary + " Usual severity: " + c.Severity.String() + ".\n\n" + c.Why + "\n" +
		c.Bad.page("Bad,") + c.Good.page("Good,")
}

// AllFiles returns the example's files, each layer's at its usual path.
func (e Example) AllFiles() []ExampleFile {
	files := slices.DeleteFunc([]ExampleFile{
		{"/etc/claude-code/managed-settings.json", e.Managed},
		{"/home/dev/.claude/settings.json", e.User},
		{"/repo/.claude/settings.json", e.Project},
		{"/repo/.claude/settings.local.json", e.Local},
		{"/repo/.claude/" + config.Name, e.Config},
	}, func(file ExampleFile) bool { return file.Text == "" })
	return append(files, e.Files...)
}

func (e Example) page(title string) string {
	var page strings.Builder
	for i, file := range e.AllFiles() {
		if i > 0 {
			title = "with"
		}
		name := "`" + strings.NewReplacer("/repo/", "", "/home/dev/", "~/").Replace(file.Path) + "`"
		if e.Tracked && file.Text == e.Local {
			name += ", tracked by git"
		}
		page.WriteString("\n" + title + " " + name + ":\n\n")
		for line := range strings.Lines(strings.TrimSpace(file.Text) + "\n") {
			page.WriteString("    " + line)
		}
	}
	return page.String()
}
