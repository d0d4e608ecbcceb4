package ide

import (
	"cmp"
	"io/fs"
	"slices"
	"strings"

	"settings-ls/analysis/target"
)

const maxPathCompletions = 500

// pathPhrase completes one name of the path in s.text[start:end]. A relative path
// starts from dir; one with a leading slash from anchor, or with none from the root.
// Spell gives the text that stands for a name there, or "" if there is none.
func (v completer) pathPhrase(s *site, start, end int, dir, anchor string, spell func(name string) string) phrase {
	typed := s.text[start:s.cursor]
	folder := typed[:strings.LastIndexByte(typed, '/')+1]
	p := phrase{start: start + len(folder), end: min(s.wordEnd("/"), end)}
	if rest, inHome := strings.CutPrefix(folder, "~/"); inHome {
		dir, folder = v.Snapshot.Home, rest
	} else if strings.HasPrefix(folder, "/") {
		dir = cmp.Or(anchor, target.Disk.Volume(dir)+target.Disk.FromSlash("/"))
	}
	folder = strings.ReplaceAll(folder, `\[`, "[")                     // as a rule spells it
	entries, _ := v.Snapshot.FS.ReadDir(target.Disk.Join(dir, folder)) // a folder that cannot be listed has nothing to offer
	if len(entries) > maxPathCompletions {
		p.incomplete = true
		entries = slices.DeleteFunc(entries, func(entry fs.DirEntry) bool { return !strings.HasPrefix(entry.Name(), s.text[p.start:s.cursor]) })
	}
	for _, entry := range entries[:min(len(entries), maxPathCompletions)] {
		switch name := spell(entry.Name()); {
		case name == "":
		case !entry.IsDir():
			p.items = append(p.items, foundWords(FileCompletion, name)...)
		case p.end < end: // the slash is there
			p.items = append(p.items, foundWords(FolderCompletion, name)...)
		default:
			p.items = append(p.items, foundWords(FolderCompletion, name+"/")...)
		}
	}
	return p
}

func verbatim(name string) string { return name }

// shellWord spells only the names that a shell takes as they are, inside quotes or not.
func shellWord(name string) string {
	if strings.ContainsAny(name, " \t\"'`\\$;&|<>()[]{}*?!") {
		return ""
	}
	return name
}
