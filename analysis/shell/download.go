package shell

import (
	"path"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"settings-ls/schema"
)

// noteDownloads records a call that runs what curl or wget fetches: from a pipe,
// from a substitution, or from the file that an earlier call saved.
func (o *outliner) noteDownloads(node *syntax.CallExpr, words []Operand) {
	words = unwrapped(words)
	args := node.Args[len(node.Args)-len(words):]
	if o.fetches(node) {
		o.noteSaved(node, args)
		return
	}
	name := ProgramName(words[0].Text)
	starts := schema.ProgramNamed(name).Starts
	script, inline, found := findScript(words)
	if found && !inline && o.saved[o.fileName(script.Excerpt)] != nil {
		o.download(o.saved[o.fileName(script.Excerpt)])
	}
	if name != "eval" && (starts == nil || !starts.TakesFile) {
		return
	}
	// The first operand is the code or its file. After -s or a lone -, the operands are the code's arguments.
	first := 1 + slices.IndexFunc(words[1:], func(w Operand) bool {
		return !strings.HasPrefix(w.Text, "-") || w.Text == "-" || w.Text == "-s" || strings.HasPrefix(w.Text, "--eval") || w.Text == "--version"
	})
	if first == 0 || slices.Contains([]string{"-", "-s", "/dev/stdin"}, words[first].Text) {
		o.download(o.pipedFetch())
	} else if fetch := o.substitutedFetch(args[first]); fetch != nil {
		o.download(fetch)
	}
}

func (o *outliner) download(fetch *syntax.CallExpr) {
	if fetch != nil {
		o.Downloads = append(o.Downloads, o.excerpt(fetch, ""))
	}
}

// fetches reports whether a call gets something from another machine.
func (o *outliner) fetches(call *syntax.CallExpr) bool {
	words := make([]Operand, len(call.Args))
	for i, arg := range call.Args {
		words[i] = o.operand(arg)
	}
	words = unwrapped(words)
	return len(words) > 1 && slices.Contains([]string{"curl", "wget"}, ProgramName(words[0].Text)) && !slices.ContainsFunc(words, func(w Operand) bool {
		host := w.Text[strings.Index(w.Text, "//")+1:]
		return slices.ContainsFunc([]string{"localhost", "127.0.0.1"}, func(local string) bool {
			rest, ok := strings.CutPrefix(strings.TrimPrefix(host, "/"), local)
			return ok && (rest == "" || rest[0] == ':' || rest[0] == '/')
		})
	})
}

// noteSaved remembers the file that a fetch writes.
func (o *outliner) noteSaved(fetch *syntax.CallExpr, args []*syntax.Word) {
	if o.saved == nil {
		o.saved = map[string]*syntax.CallExpr{}
	}
	for i, arg := range args[1:] {
		option := args[i].Lit()
		isOutput := strings.HasPrefix(option, "-") && !strings.HasPrefix(option, "--") && strings.HasSuffix(strings.ToLower(option), "o") || strings.HasPrefix(option, "--output")
		if name := o.fileName(o.excerpt(arg, "")); isOutput || strings.Contains(o.operand(arg).Text, "://") && HasScriptSuffix(name) {
			o.saved[name] = fetch
		}
	}
	if stmt, ok := o.parent(1).(*syntax.Stmt); ok {
		for _, r := range stmt.Redirs {
			if r.Op == syntax.RdrOut && r.N == nil {
				o.saved[o.fileName(o.excerpt(r.Word, ""))] = fetch
			}
		}
	}
}

// fileName returns the last part of a path as it is written, without quotes.
func (o *outliner) fileName(e Excerpt) string {
	return path.Base(strings.NewReplacer(`"`, "", "'", "").Replace(o.text[e.Start:e.End]))
}

// pipedFetch returns the fetch whose output is piped straight into the call being visited, or nil.
func (o *outliner) pipedFetch() *syntax.CallExpr {
	pipe, ok := o.parent(2).(*syntax.BinaryCmd)
	if !ok || pipe.Op != syntax.Pipe && pipe.Op != syntax.PipeAll || pipe.Y != o.parent(1) || slices.ContainsFunc(pipe.Y.Redirs, func(r *syntax.Redirect) bool { return r.Hdoc != nil }) {
		return nil
	}
	return o.fetchIn(pipe.X)
}

// substitutedFetch returns the fetch whose output is all of a word, as in "$(curl …)" and <(curl …), or nil.
func (o *outliner) substitutedFetch(word *syntax.Word) *syntax.CallExpr {
	parts := word.Parts
	if quoted, ok := parts[0].(*syntax.DblQuoted); ok && len(parts) == 1 {
		parts = quoted.Parts
	}
	var statements []*syntax.Stmt
	if len(parts) == 1 {
		switch part := parts[0].(type) {
		case *syntax.CmdSubst:
			statements = part.Stmts
		case *syntax.ProcSubst:
			statements = part.Stmts
		}
	}
	if len(statements) != 1 {
		return nil
	}
	return o.fetchIn(statements[0])
}

// fetchIn returns the fetch that a statement's output comes from unchanged, or nil.
func (o *outliner) fetchIn(stmt *syntax.Stmt) *syntax.CallExpr {
	switch cmd := stmt.Cmd.(type) {
	case *syntax.CallExpr:
		if o.fetches(cmd) {
			return cmd
		}
	case *syntax.BinaryCmd:
		last, isCall := cmd.Y.Cmd.(*syntax.CallExpr)
		if cmd.Op == syntax.Pipe && isCall && len(last.Args) > 0 && slices.Contains([]string{"tee", "cat", "gunzip", "zcat", "base64", "tr"}, last.Args[0].Lit()) {
			return o.fetchIn(cmd.X)
		}
		return o.fetchIn(cmd.Y)
	}
	return nil
}
