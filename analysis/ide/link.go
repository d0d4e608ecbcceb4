package ide

import (
	"net/url"
	"strconv"
	"strings"

	"settings-ls/analysis"
	"settings-ls/analysis/display"
	"settings-ls/analysis/jsonc"
	"settings-ls/analysis/settings"
	"settings-ls/analysis/target"
)

// markdownLink links to a line of a file, or with line 0 to the file.
func markdownLink(env settings.Env, path string, line int) string {
	label, address := display.ShortPath(env.Dir, env.Home, path), url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(target.Disk.ToSlash(path), "/")}
	if line > 0 {
		label, address.Fragment = label+":"+strconv.Itoa(line), "L"+strconv.Itoa(line)
	}
	return "[" + display.MarkdownQuote(label) + "](" + address.String() + ")"
}

// linkTo links to the line of a value, or of its name.
func linkTo(v *analysis.View, n *jsonc.Node) string {
	return markdownLink(v.Snapshot.Env, n.Span.File.Path, n.Entry().Line())
}
