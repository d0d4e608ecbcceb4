package permission

import (
	"path"
	"slices"
	"strings"

	"settings-ls/analysis/lazy"
	"settings-ls/analysis/shell"
	"settings-ls/schema"
)

// redirections checks the files that a command's input and output are connected to.
func (s *shellJudge) redirections(command *shell.Command) verdict {
	var v verdict
	for _, redirect := range command.Redirects {
		if redirect.Target.Value == "/dev/null" {
			if redirect.Writes && !s.has(schema.DiscardsAfterCd) {
				v = worse(v, s.afterMove(verdict{}, RedirectAfterCd))
			}
			continue
		}
		target := s.checkPath(redirect.Target.Value, redirect.Writes, !redirect.Writes || s.acceptsEdits())
		if redirect.Writes || s.has(schema.ChecksMorePaths) {
			v = worse(v, s.afterMove(target, RedirectAfterCd))
		}
	}
	return v
}

// afterMove returns v, or an objection if the line changes folder and so obscures the path.
func (s *shellJudge) afterMove(v verdict, code ReasonCode) verdict {
	if s.lost && v.grade != refused {
		return because(objected, code)
	}
	return v
}

type fileArguments schema.FileArguments

// arguments checks the files that a known program is given.
func (s *shellJudge) arguments(command *shell.Command) verdict {
	var args []string
	for _, word := range operative(command) {
		args = append(args, word.Shape)
	}
	if len(args) > 1 && args[0] == "git" {
		args = append([]string{"git " + args[1]}, args[2:]...)
	}
	if len(args) == 0 {
		return verdict{}
	}
	name := args[0]
	program := fileArguments(schema.ProgramNamed(name).Files)
	if program.Access == "" || schema.Predates(s.Version, program.Since) {
		return s.removal(command)
	}
	files := program.operands(name, args[1:])
	if len(files) == 0 {
		files = program.implied(name, args[1:])
	}
	writes := writesFiles(args)
	if name == "cd" && len(files) > 0 {
		defer s.enter(files[0])
	}
	if name == "cd" && s.wanders {
		return verdict{} // the line asks anyway
	}
	var v verdict
	for i, file := range files {
		isSource := (name == "cp" || name == "mv") && i < len(files)-1
		if (isSource || name == "sed" && writes) && s.has(schema.ChecksMorePaths) {
			if reading := s.checkPath(file, false, true); reading.grade == refused || name == "cp" {
				v = worse(v, reading)
			}
		}
		if isSource {
			v = worse(v, s.checkPath(path.Join(files[len(files)-1], s.OS.Paths().Base(file)), true, true))
		}
		checked := s.checkPath(file, writes, true)
		if v.grade != approved && checked.grade > v.grade {
			checked = s.since(schema.ChecksEveryPath, checked)
		}
		if name != "cp" || !isSource || checked.grade != refused || !s.has(schema.CopiesUneditableFiles) {
			v = worse(v, checked)
		}
		if name != "cd" && s.lost && !s.harmless && s.has(schema.ChecksMorePaths) && s.indexed().deniesReading && strings.IndexAny(s.expandHome(file), "/~") != 0 && !s.OS.Paths().IsAbs(s.expandHome(file)) {
			v = worse(v, because(objected, RelativeAfterCd))
		}
	}
	switch hasOptions := (name == "cp" || name == "mv") && len(files) < len(args)-1; {
	case v.grade == refused && (!hasOptions || !s.overlooks(schema.ChecksEveryPath)):
		return v
	case hasOptions:
		return because(objected, CopyWithOptions, name)
	case name == "cd" && len(files) > 1:
		return because(objected, CdTwoFolders)
	case writes && (name != "tee" || len(files) > 0):
		v = s.afterMove(v, WriteAfterCd)
	}
	return worse(v, s.removal(command))
}

// writesFiles reports whether these are the words of a known program that changes files.
func writesFiles(args []string) bool {
	if len(args) > 0 && args[0] == "sed" {
		_, _, files := splitSed(args[1:])
		return !sedReadsOnly(args[1:]) || slices.ContainsFunc(files, func(file string) bool { return strings.ContainsAny(file, "*?[") })
	}
	return len(args) > 0 && schema.ProgramNamed(args[0]).Files.Access == "write"
}

// feedsUnknownFiles reports whether xargs runs a program whose files would have had to be checked.
func (p *Policy) feedsUnknownFiles(command *shell.Command) bool {
	args := values(operative(command))
	if len(args) == 0 || args[0] != "xargs" {
		return false
	}
	n, _ := launch(args)
	access := schema.ProgramNamed(args[n]).Files.Access
	return access == "write" || access == "read" && p.indexed().deniesReading
}

// operands returns the arguments that are paths.
func (p fileArguments) operands(name string, args []string) []string {
	if name == "find" {
		return findOperands(args)
	}
	var files []string
	needsScript := p.Script != ""
	for i := 0; i < len(args); i++ {
		flag, _, attached := strings.Cut(args[i], "=")
		switch {
		case args[i] == "--":
			files = append(files, args[i+1:]...)
			i = len(args)
		case name == "sed" && args[i] == "" && i > 0 && args[i-1] == "-i": // BSD's suffix
		case !strings.HasPrefix(flag, "-") || flag == "-":
			files = append(files, args[i])
		default:
			needsScript = needsScript && !p.Script.Has(flag)
			if p.Values.Has(flag) && !attached {
				i++
			}
		}
	}
	if needsScript && len(files) > 0 {
		return files[1:]
	}
	return slices.DeleteFunc(files, func(file string) bool {
		return name == "tee" && schema.Words("/dev/null /dev/stdout /dev/stderr").Has(file)
	})
}

// implied returns the folder that the program works on when it is given no path, if any.
func (p fileArguments) implied(name string, args []string) []string {
	switch {
	case p.Default != "" && (name != "cd" || len(args) == 0):
		return []string{p.Default}
	case strings.HasSuffix(name, "grep") && slices.ContainsFunc(args, recurses):
		return []string{"."}
	}
	return nil
}

func recurses(arg string) bool {
	return arg == "--recursive" || strings.HasPrefix(arg, "-") && !strings.HasPrefix(arg, "--") && strings.ContainsAny(arg, "rR")
}

func findOperands(args []string) []string {
	const pathTests schema.Words = "-newer -anewer -cnewer -samefile -path -wholename -ipath -iwholename -lname -ilname"
	var files []string
	leading := true
	for i, arg := range args {
		switch {
		case arg == "-H" || arg == "-L" || arg == "-P":
		case strings.HasPrefix(arg, "-") || arg == "(" || arg == "!":
			leading = false
		case leading || pathTests.Has(args[i-1]):
			files = append(files, arg)
		}
	}
	return files
}

// removal objects to rm and rmdir on a critical path: the root or a child of it,
// the home folder, the start folder or a parent of it, or everything in one of them.
func (s *shellJudge) removal(command *shell.Command) verdict {
	words := operative(command)
	if len(words) == 0 || path.Base(words[0].Value) != "rm" && path.Base(words[0].Value) != "rmdir" {
		return verdict{}
	}
	paths := s.OS.Paths()
	holds := func(folder, file string) bool {
		return paths.Within(file, folder) || s.onWindows() && paths.Within(strings.ToLower(file), strings.ToLower(folder))
	}
	for _, word := range words[1:] {
		if strings.HasPrefix(word.Value, "-") || word.Value == "" {
			continue
		}
		name := s.expandHome(paths.ToSlash(word.Value))
		folder, everything := name, name == "*" || strings.HasSuffix(name, "/*")
		if everything {
			folder = strings.TrimSuffix(name, "*")
		}
		target := s.absolute(s.dirs[0], folder)
		isCritical := paths.Dir(paths.Dir(target)) == paths.Dir(target) || len(target) == len(s.Home) && holds(target, s.Home) || holds(target, s.Dir) ||
			everything && slices.ContainsFunc(s.places().working, func(dir string) bool { return holds(target, dir) })
		switch {
		case schema.Words("$PWD $(pwd) `pwd`").Has(name), word.Substitution && slices.ContainsFunc(values(words), recurses):
			isCritical = true
		case s.onWindows() && hasDrive(name) && !paths.IsAbs(name): // as C:\a is without quotes
			isCritical = true
		case strings.HasPrefix(name, "$"):
			isCritical = strings.Count(folder, "/") == 1 && strings.HasSuffix(folder, "/") // the root, if the variable is empty
		}
		if isCritical {
			return because(critical, CriticalRemoval, word.Value)
		}
	}
	return verdict{}
}

var flagOrNonASCII = lazy.Compile(`\s-|[^[:ascii:]]`)

// isEditCommand reports whether acceptEdits mode approves the command once its paths have passed.
func (p *Policy) isEditCommand(command *shell.Command) bool {
	words := unprefixed(command)
	switch {
	case len(words) == 0:
		return false
	case words[0].Raw == "touch": // alone among these, it takes no prefix, no flags and only ASCII (syntax/edits)
		return len(words) == len(command.Words) && !flagOrNonASCII.In(command.Text(0))
	case words[0].Raw == "sed":
		return sedEditsSimply(values(words[1:]))
	}
	return schema.Words("mkdir cp rm rmdir").Has(words[0].Raw) || words[0].Raw == "mv" && !p.has(schema.MovingAsks)
}
