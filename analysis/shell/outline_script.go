package shell

import (
	"path"
	"slices"
	"strings"

	"settings-ls/schema"
)

// A Script is a file that a command runs.
type Script struct {
	Operand
	// Interpreter is the program that is given the file, without a version: "python",
	// "node", or "uv" for a runner. It is empty if the file is executed itself.
	Interpreter string
	// Moved is set if the command changes folder first. After cd "$DIR", though,
	// a relative path is given as one that starts with DIR.
	Moved bool
	// Optional is set if the command tests for something first, or has a fallback.
	Optional bool
	// Last is set if the script's failure is the command's exit status.
	Last bool
	// Argued is set if it is given arguments, and Diverted if its input or output is piped or redirected.
	Argued, Diverted bool
}

// OutlineOfArgs outlines a command that has args, which no shell sees: only
// ${CLAUDE_PROJECT_DIR} is replaced (hook/script/exec-form).
func OutlineOfArgs(args []string) *Outline {
	words := make([]Operand, len(args))
	for i, arg := range args {
		words[i] = Operand{Excerpt: Excerpt{0, len(arg), arg}, Index: i}
		if rest, ok := strings.CutPrefix(arg, "${CLAUDE_PROJECT_DIR}"); ok {
			words[i].Variable, words[i].Text = "CLAUDE_PROJECT_DIR", rest
		}
		words[i].Exact = !strings.Contains(words[i].Text, "${CLAUDE_PROJECT_DIR}")
	}
	script, inline, found := findScript(words)
	if !found || inline {
		return &Outline{}
	}
	script.Last, script.Argued = true, script.Index < len(args)-1
	return &Outline{Scripts: []Script{script}}
}

// findScript returns the file that a simple command runs or, with inline set,
// the code that it gives to a shell.
func findScript(words []Operand) (script Script, inline, found bool) {
	if len(words) == 0 {
		return script, false, false
	}
	wrappers := words[:len(words)-len(unwrapped(words))]
	words = words[len(wrappers):]
	script.Moved = slices.ContainsFunc(wrappers, func(word Operand) bool { return word.Text == "-C" || strings.HasPrefix(word.Text, "--chdir") })
	name := ProgramName(words[0].Text)
	current := schema.ProgramNamed(name).Starts
	if current == nil {
		return Script{Operand: words[0], Moved: script.Moved}, false, strings.ContainsAny(words[0].Text, `/\`)
	}
	for i := 1; i < len(words); i++ {
		word := words[i]
		option, _, joined := strings.Cut(word.Text, "=")
		if word.Variable != "" || !strings.HasPrefix(option, "-") {
			if next := schema.ProgramNamed(ProgramName(word.Text)).Starts; next != nil && current.Skipped != "" {
				name, current = ProgramName(word.Text), next
			} else if !current.Skipped.Has(word.Text) {
				script.Operand, script.Interpreter = word, name
				return script, false, current.TakesFile && (HasScriptSuffix(word.Text) || strings.Contains(word.Text, "/") && current.Skipped == "")
			}
			continue
		}
		switch strings.ToLower(option) {
		case "--eval", "--print", "--module", "-command", "-encodedcommand":
			return script, false, false
		case "--directory", "--cwd", "--dir":
			script.Moved = true
			fallthrough
		case "--with", "--python", "--project", "--env-file", "--require", "--import", "--loader", "--config", "-executionpolicy", "-windowstyle":
			if !joined {
				i++
			}
			continue
		}
		if !strings.HasPrefix(option, "--") && strings.ContainsAny(option, current.Inline) {
			if i+1 == len(words) || current.Inline != "cs" || name == "fish" {
				return script, false, false
			}
			return Script{Operand: words[i+1], Interpreter: name}, true, strings.Contains(option, "c")
		}
	}
	return script, false, false
}

func unwrapped(words []Operand) []Operand {
	return Unwrapped(words, func(word Operand) string { return word.Text })
}

// HasScriptSuffix reports whether a file is named like a program.
func HasScriptSuffix(name string) bool {
	switch path.Ext(name) {
	case ".sh", ".bash", ".zsh", ".fish", ".py", ".js", ".mjs", ".cjs", ".ts", ".mts", ".rb", ".pl", ".php", ".lua", ".ps1", ".scpt", ".cmd", ".bat", ".exe":
		return true
	}
	return false
}
