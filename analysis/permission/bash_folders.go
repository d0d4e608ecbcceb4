package permission

import (
	"path"
	"slices"
	"strings"

	"settings-ls/analysis/shell"
	"settings-ls/schema"
)

// A route is what Claude Code knows of the folders that a line runs in (syntax/cd).
type route struct {
	// dirs are the folders that relative paths may start from so far. Deny rules
	// are tried from each; the other checks take the first.
	dirs []string
	// lost is set if the line changes folder in a way that Claude Code does not follow.
	lost bool
	// harmless is set if it is lost, but only reads, at or below a folder that is certain.
	harmless bool
	// wanders is set if it changes folder more than once.
	wanders bool
}

// maxFolders bounds the changes of folder that are followed.
const maxFolders = 16

// stays reports whether the command is a cd to the start folder, which Claude Code drops.
func (p *Policy) stays(command *shell.Command) bool {
	folder, isCd := strings.CutPrefix(command.Text(0), "cd ")
	return isCd && (folder == p.Dir || folder == p.posixPath(p.Dir)) && len(command.Redirects) == 0
}

func changesFolder(command *shell.Command) bool {
	words := operative(command)
	return len(words) > 0 && (words[0].Value == "cd" || words[0].Value == "pushd" || words[0].Value == "popd")
}

func (p *Policy) moves(command *shell.Command) bool {
	return changesFolder(command) && !p.stays(command)
}

// plan works out the line's route.
func (s *shellJudge) plan(line *reading) {
	first := slices.IndexFunc(line.Commands, func(command *shell.Command) bool { return !s.stays(command) })
	s.dirs, s.lost = []string{s.Dir}, slices.ContainsFunc(line.Commands, s.moves)
	s.wanders = s.wandering(line).grade != approved
	if !s.lost || !s.isCertainMove(line.Commands[first]) || slices.ContainsFunc(line.Commands[first+1:], changesFolder) {
		return
	}
	// Only && guarantees that the rest runs in the new folder. The others count even in quotes.
	s.lost = line.Stages != nil || strings.Contains(line.Text, "||") || strings.ContainsAny(strings.ReplaceAll(line.Text, "&&", ""), ";&\n")
	exists := s.mayBeDir(s.absolute(s.Dir, line.Commands[first].Words[1].Value)) // auto-more/cd-missing
	s.harmless = s.lost && exists && s.has(schema.ReadsAfterCd) && !slices.ContainsFunc(line.Commands, func(command *shell.Command) bool {
		return !s.readsOnly(command) || slices.ContainsFunc(command.Words, func(word shell.Word) bool {
			return word.Glob || schema.Words("xargs [ [[").Has(word.Raw) || climbs(word.Value)
		})
	})
}

// isCertainMove reports whether the command is a plain cd within the working directories. CDPATH could lead a bare name anywhere.
func (p *Policy) isCertainMove(command *shell.Command) bool {
	if len(command.Words) != 2 || command.Words[0].Raw != "cd" || len(command.Redirects) > 0 {
		return false
	}
	folder := command.Words[1]
	return (p.OS.Paths().IsAbs(folder.Value) || strings.HasPrefix(folder.Value+"/", "./")) &&
		!folder.Glob && !folder.Expands && !climbs(p.OS.Paths().ToSlash(folder.Value)) && p.inWorkingDir(p.absolute(p.Dir, folder.Value))
}

func climbs(file string) bool { return strings.Contains("/"+file+"/", "/../") }

// enter follows a cd command.
func (s *shellJudge) enter(folder string) {
	dir := s.absolute(s.dirs[len(s.dirs)-1], folder)
	switch {
	case !s.lost:
		s.dirs = []string{dir}
	case len(s.dirs) < maxFolders:
		s.dirs = append(s.dirs, dir)
	}
}

// wandering objects to more than one change of folder. Across a pipeline, only those that start a stage count.
func (p *Policy) wandering(line *reading) verdict {
	changes := 0
	for _, command := range line.Commands {
		if p.moves(command) && (line.Stages == nil || slices.ContainsFunc(line.Stages, func(stage string) bool { return strings.HasPrefix(stage, command.Text(0)) })) {
			changes++
		}
	}
	if changes > 1 {
		return because(objected, CdTwice)
	}
	return verdict{}
}

// objection returns what Claude Code holds against the line as a whole.
func (s *shellJudge) objection(line *reading) verdict {
	dir, leaves, git, buildsRepository := s.Dir, false, false, false
	for _, command := range line.Commands {
		args := values(operative(command))
		buildsRepository = buildsRepository || writesFiles(args) && slices.ContainsFunc(args, isRepositoryPart) ||
			slices.ContainsFunc(command.Redirects, func(r shell.Redirect) bool { return r.Writes && isRepositoryPart(r.Target.Value) })
		switch {
		case len(args) == 0:
		case s.moves(command):
			target := "~"
			if len(args) > 1 {
				target = args[len(args)-1]
			}
			dir = s.resolve(dir, target)
			leaves = leaves || dir != s.Dir || len(command.Redirects) > 0
		case path.Base(args[0]) == "git", args[0] == "xargs" && slices.Contains(args, "git"):
			git = true
		}
	}
	switch {
	case git && buildsRepository:
		return because(objected, GitInMadeRepository)
	case leaves && git && !s.wanders:
		return because(objected, GitAfterCd)
	}
	return s.wandering(line)
}

func isRepositoryPart(file string) bool {
	first, _, _ := strings.Cut(strings.TrimPrefix(file, "./"), "/")
	return schema.Words("HEAD hooks objects refs").Has(first)
}
