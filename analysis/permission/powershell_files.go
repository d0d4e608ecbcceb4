package permission

import (
	"slices"
	"strings"

	"settings-ls/analysis/lazy"
	"settings-ls/analysis/powershell"
	"settings-ls/schema"
)

// A role is what a parameter of a cmdlet takes.
type role uint8

const (
	unlisted role = iota
	takesNothing
	takesValue
	takesPath
)

// The parameters that all cmdlets have.
const (
	commonSwitches schema.Words = "-verbose -debug"
	commonValues   schema.Words = "-erroraction -ea -errorvariable -outvariable -warningaction -informationaction -progressaction"
)

func roleOf(cmdlet *schema.Cmdlet, parameter string) role {
	switch {
	case cmdlet.Access != "" && (parameter == "-path" || parameter == "-literalpath"), cmdlet.Paths.Has(parameter):
		return takesPath
	case cmdlet.Switches.Has(parameter), commonSwitches.Has(parameter):
		return takesNothing
	case cmdlet.Values.Has(parameter), commonValues.Has(parameter):
		return takesValue
	}
	return unlisted
}

// shortens returns the listed parameters that start with one that is not listed itself.
func shortens(cmdlet *schema.Cmdlet, parameter string) (names []string) {
	if roleOf(cmdlet, parameter) != unlisted {
		return nil
	}
	for name := range strings.FieldsSeq(string("-path -literalpath " + cmdlet.Paths + " " + cmdlet.Switches + " " + cmdlet.Values)) {
		if strings.HasPrefix(name, parameter) && roleOf(cmdlet, name) != unlisted {
			names = append(names, name)
		}
	}
	return names
}

// cmdletFiles checks the paths that a command is given.
func (j *judge) cmdletFiles(command *powershell.Command, cmdlet *schema.Cmdlet) (v verdict) {
	if cmdlet.Access == "" {
		return j.gitFiles(command)
	}
	writes := cmdlet.Access == "write"
	files, v := j.pathArguments(command, cmdlet)
	switch from := command.After; {
	case command.Input != nil && command.Input.Kind == powershell.Literal:
		files = append(files, *command.Input)
	case from == nil, cmdletOf(from).Feeds.Has(cmdlet.Name):
	case !writes && cmdletOf(from).Feeds.Has("Get-Content") && j.perhaps(UnmeasuredArguments, "a file that is piped into "+cmdlet.Name):
	default:
		v = worse(v, because(objected, OpaquePowerShell, "a pipe into "+cmdlet.Name+", which may bring it paths"))
	}
	if len(files) == 0 && writes && !cmdlet.NamedPathsOnly {
		v = worse(v, because(objected, OpaquePowerShell, cmdlet.Name+" without a path"))
	}
	for _, file := range files {
		checked := j.cmdletPath(file, writes)
		if cmdlet.Name == "Remove-Item" {
			checked = worse(checked, j.itemRemoval(file.Value, command))
		} else if checked.reason.Code == ProtectedPath && checked.reason.Detail == ".git" && j.perhaps(UnsureObjection) {
			checked.grade = objected // powershell/guarded
		}
		if v.grade == approved || checked.grade == refused { // the first objection counts, even if it is the milder
			v = worse(v, checked)
		}
	}
	return v
}

// pathArguments returns the words that Claude Code takes for paths, even Set-Content's
// text and Select-String's pattern (powershell/paths), and its objection to the others.
func (j *judge) pathArguments(command *powershell.Command, cmdlet *schema.Cmdlet) (files []powershell.Word, v verdict) {
	for i := 0; i < len(command.Args); i++ {
		name, value := command.Args[i].Parameter()
		role := roleOf(cmdlet, name)
		if name == "" {
			if value, role = &command.Args[i], takesPath; cmdlet.NamedPathsOnly {
				role = takesValue
			}
		} else if role == unlisted {
			// A short form counts if it fits one parameter, but Claude Code may know of more (powershell/short-parameters).
			long := shortens(cmdlet, name)
			switch known := len(long) < 2 && j.perhaps(UnmeasuredArguments, cmdlet.Name+" "+name); {
			case !known:
				v = worse(v, because(objected, OpaquePowerShell, cmdlet.Name+" with "+name))
			case len(long) == 1:
				role = roleOf(cmdlet, long[0])
			default:
				role = takesValue
			}
		}
		if role > takesNothing && value == nil && i+1 < len(command.Args) {
			if next, _ := command.Args[i+1].Parameter(); next == "" {
				i++
				value = &command.Args[i]
			}
		}
		if value != nil && role != takesNothing && value.Kind != powershell.Literal {
			v = worse(v, because(objected, OpaquePowerShell, cmdlet.Name+" with a list or a variable"))
		}
		if value != nil && role == takesPath {
			files = append(files, *value)
		}
	}
	return files, v
}

var (
	driveOrProvider = lazy.Compile(`^[a-zA-Z0-9]+:`)
	otherProvider   = lazy.Compile(`(?i)^(-\w+:)?(env|hklm|hkcu|function|alias|variable|cert|wsman|registry):`)
)

func namesProvider(arg powershell.Word) bool { return otherProvider.In(arg.Value) }

// cmdletPath checks one path that a cmdlet or a redirection reads or writes. Both slashes separate on every system.
func (j *judge) cmdletPath(word powershell.Word, writes bool) verdict {
	name := strings.ReplaceAll(word.Value, `\`, "/")
	onDrive := j.onWindows() && len(name) > 2 && name[1:3] == ":/"
	if word.Kind != powershell.Literal || strings.HasPrefix(name, "//") || driveOrProvider.In(name) && !onDrive || strings.Contains(name, "::") {
		return because(objected, UnclearPath, word.Value)
	}
	if j.fromGitBash(name) != name && !j.perhaps(UnsureDrive, word.Value) {
		return because(objected, UnclearPath, word.Value)
	}
	paths := &shellJudge{judge: j, route: route{dirs: []string{j.Dir}}}
	v := paths.checkPath(name, writes, !writes || j.acceptsEdits())
	if v.grade < guarded && strings.ContainsAny(name, "*?[]'\"$`") {
		return because(objected, UnclearPath, word.Value)
	}
	return v
}

// itemRemoval refuses Remove-Item on the root or a child of it, on the home folder and on all that is in any folder.
func (j *judge) itemRemoval(written string, command *powershell.Command) verdict {
	name, paths := strings.ReplaceAll(strings.Trim(written, `"`), `\`, "/"), j.OS.Paths()
	file := j.absolute(j.Dir, name)
	recurses := slices.ContainsFunc(command.Args, func(arg powershell.Word) bool {
		parameter, _ := arg.Parameter()
		return parameter != "" && strings.HasPrefix("-recurse", parameter) //nolint:gocritic // a parameter may be shortened
	})
	switch {
	case name == "*", strings.HasSuffix(name, "/*"), strings.EqualFold(file, j.Home), paths.Dir(paths.Dir(file)) == paths.Dir(file):
		return because(refused, SystemRemoval, written)
	case recurses && paths.Within(j.Dir, file):
		return because(objected, OpaquePowerShell, "the removal of the start folder")
	}
	return verdict{}
}

// gitFiles objects to git showing a file that is denied or outside (powershell/git-outside).
func (j *judge) gitFiles(command *powershell.Command) verdict {
	if !isGit(command) || len(command.Args) == 0 || !schema.Words("diff grep blame").Has(strings.ToLower(command.Args[0].Value)) {
		return verdict{}
	}
	mayBePattern := strings.EqualFold(command.Args[0].Value, "grep")
	for _, arg := range command.Args[1:] {
		name := arg.Value
		if strings.HasPrefix(name, "-") {
			if _, name, _ = strings.Cut(name, "="); name == "" {
				continue
			}
		}
		file := j.absolute(j.Dir, strings.ReplaceAll(name, `\`, "/"))
		rules, what := j.pathRules("Read", file), "git "+command.Args[0].Value+" on "+name
		if (rules[Deny] != nil || !j.inWorkingDir(file)) && (!mayBePattern && rules[Allow] == nil || !j.perhaps(UnmeasuredArguments, what)) {
			return because(objected, OpaquePowerShell, what)
		}
		mayBePattern = mayBePattern && name != arg.Value
	}
	return verdict{}
}
