package diff

import (
	"strings"

	"settings-ls/analysis/lazy"
	"settings-ls/analysis/settings"
	"settings-ls/analysis/shell"
)

// A splitSet has a bit for each use of a folder variable that a space in the folder would break.
type splitSet uint64

func (s splitSet) within(other splitSet) bool { return s&^other == 0 }

var quotedFolder = lazy.Compile(`"\$(?:\{(HOME|CLAUDE_PROJECT_DIR)\}|(HOME|CLAUDE_PROJECT_DIR)\b)([\w./-]*)"([\w./-]*)`)

// quoteFolders respells a command with $CLAUDE_PROJECT_DIR and $HOME in double quotes, and says which uses lacked them.
func quoteFolders(command string) (string, splitSet) {
	if !strings.Contains(command, "$") {
		return command, 0
	}
	result := recentQuoting(command)
	return result.text, result.splits
}

type quoting struct {
	text   string
	splits splitSet
}

// recentQuoting spares each trial of a fix the parsing of every hook.
var recentQuoting = lazy.Recent(512, func(command string) quoting {
	var quoted strings.Builder
	var splits splitSet
	done := 0
	for i, use := range shell.OutlineOf(command).Variables {
		if use.Splits && use.Start >= done && (use.Text == settings.ProjectDirVariable || use.Text == "HOME") {
			quoted.WriteString(command[done:use.Start] + `"` + command[use.Start:use.End] + `"`)
			done, splits = use.End, splits|1<<min(i, 63)
		}
	}
	return quoting{quotedFolder().ReplaceAllString(quoted.String()+command[done:], `"$${$1$2}$3$4"`), splits}
})

// onlyQuotes reports whether a command stays the same but for quotes that it gains around folder variables.
func onlyQuotes(before, after string) bool {
	was, wasSplit := quoteFolders(before)
	is, isSplit := quoteFolders(after)
	return was == is && isSplit.within(wasSplit)
}
