package settings

import (
	"cmp"
	"io/fs"
	"slices"
	"strings"

	"settings-ls/analysis/git"
	"settings-ls/analysis/target"
	"settings-ls/analysis/vfs"
)

// The names of the files beside the settings.
const (
	SkillFileName          = "SKILL.md"
	ServersFileName        = ".mcp.json"
	ManagedServersFileName = "managed-mcp.json"
	MarketplaceFileName    = "marketplace.json"
	ManifestFolder         = ".claude-plugin"
)

// maxFolders bounds one search, since a link may lead to a whole disk.
const maxFolders = 5000

// A search collects the neighbours of a snapshot.
type search struct {
	*Snapshot
	neighbourhood
	// seen holds what has been read, by its real path: links neither repeat a file nor loop.
	seen   map[sighting]bool
	listed int
}

type sighting struct {
	kind         *Kind
	plugin, path string
}

// A spot is a path, with all that a file there inherits.
type spot struct {
	fs         vfs.FS
	path, real string
	layer      Layer
	plugin     Plugin
}

func (s *Snapshot) newSearch() *search {
	return &search{Snapshot: s, seen: map[sighting]bool{}, neighbourhood: neighbourhood{byRealPath: map[string]*Document{}}}
}

func (s *Snapshot) findNeighbours() *neighbourhood {
	f := s.newSearch()
	if dir := s.PolicyDir(); dir != "" {
		f.add(ServersKind, f.spot(s.disk, Managed, dir, ManagedServersFileName), "", "")
	}
	managed, user, project := f.folders()
	// A personal skill or command beats the project's, and any skill beats a command. With agents the project wins.
	folders := slices.Concat(managed, user, project)
	for _, folder := range folders {
		f.skills(f.below(folder, "skills"), "")
	}
	for _, folder := range folders {
		f.markdown(CommandKind, f.below(folder, "commands"), "")
	}
	for _, folder := range slices.Concat(managed, project, user) {
		f.markdown(AgentKind, f.below(folder, "agents"), "")
	}
	f.projectServers()
	for _, folder := range project {
		f.add(ServersKind, f.below(folder, ServersFileName), "", target.Disk.Join(target.Disk.Dir(folder.path), ServersFileName))
	}
	for _, folder := range slices.Concat(user, project) {
		f.add(PluginHooksKind, f.below(folder, "hooks.json"), "", target.Disk.Join(folder.path, FileName))
	}
	f.plugins()
	f.absences = s.absencesAmong(f.documents)
	return &f.neighbourhood
}

// folders returns the .claude folders that apply, the nearest first.
func (f *search) folders() (managed, user, project []spot) {
	if dir := f.PolicyDir(); dir != "" {
		managed = f.existing(f.disk, Managed, dir, FolderName)
	}
	if f.ReadsUserDir() {
		user = f.existing(f.FS, User, f.UserDir())
	} else if f.Visit.Dir != "" && !f.Visit.IsPlugin {
		user = f.existing(f.disk, User, f.Visit.Dir)
	}
	for dir, top := f.Dir, f.checkout(); dir != f.Home; dir = target.Disk.Dir(dir) {
		project = append(project, f.existing(f.FS, Project, dir, FolderName)...)
		if dir == top || dir == target.Disk.Dir(dir) {
			break
		}
	}
	return managed, user, project
}

// checkout returns the top of the checkout that the session starts in, or "".
func (s *Snapshot) checkout() string {
	root := git.Root(s.FS, s.Dir)
	if _, err := s.FS.Lstat(target.Disk.Join(root, ".git")); err != nil {
		return ""
	}
	return root
}

func (f *search) projectServers() {
	for _, path := range Remember(f.Env, Question{Topic: "server files"}, Env.findServerFiles) {
		f.add(ServersKind, f.spot(f.FS, Project, path), "", "")
	}
}

// findServerFiles looks upwards, past the top of the checkout too (servers/above-checkout).
func (e Env) findServerFiles() (paths []string) {
	for dir := e.Dir; dir != target.Disk.Dir(dir); dir = target.Disk.Dir(dir) {
		if _, err := e.FS.Lstat(target.Disk.Join(dir, ServersFileName)); err == nil {
			paths = append(paths, target.Disk.Join(dir, ServersFileName))
		}
		if e.Isolated && dir == git.Root(e.FS, e.Dir) {
			break
		}
	}
	return paths
}

func (f *search) spot(fsys vfs.FS, layer Layer, elements ...string) spot {
	path := target.Disk.Join(elements...)
	return spot{fs: fsys, path: path, real: vfs.RealPath(fsys, path), layer: layer}
}

// existing returns the spot if anything is there.
func (f *search) existing(fsys vfs.FS, layer Layer, elements ...string) []spot {
	if _, err := fsys.Lstat(target.Disk.Join(elements...)); err != nil {
		return nil
	}
	return []spot{f.spot(fsys, layer, elements...)}
}

func (f *search) below(at spot, name string) spot {
	at.path, at.real = target.Disk.Join(at.path, name), target.Disk.Join(at.real, name)
	if info, err := at.fs.Lstat(at.path); err == nil && info.Mode()&fs.ModeSymlink != 0 {
		at.real = vfs.RealPath(at.fs, at.path)
	}
	return at
}

func (f *search) isNew(kind *Kind, at spot) bool {
	key := sighting{kind, at.plugin.Root, at.real}
	seen := f.seen[key]
	f.seen[key] = true
	return !seen
}

// list returns nothing for a folder that has been listed, and for what is no folder.
func (f *search) list(kind *Kind, at spot) []fs.DirEntry {
	if !f.isNew(kind, at) || f.unfinished != "" {
		return nil
	}
	entries, err := at.fs.ReadDir(at.path)
	if err == nil {
		if f.listed++; f.listed > maxFolders {
			f.unfinished = at.path
		}
	}
	return entries
}

// add reads a file if it exists. Meant is where a misplaced one belongs.
func (f *search) add(kind *Kind, at spot, name, meant string) *Document {
	if !f.isNew(kind, at) {
		return nil
	}
	d := f.cache.readNeighbour(at.fs, origin{Candidate: Candidate{at.layer, at.path}, kind: kind, target: f.Target, anchor: f.Dir, place: place{name, meant, at.plugin}})
	if d == nil || d.isNote() || at.path == f.FlagFile || f.keep != nil && !f.keep(d) {
		return nil
	}
	f.documents = append(f.documents, d)
	f.byRealPath[at.real] = cmp.Or(f.byRealPath[at.real], d)
	return d
}

// isNote reports whether a file that would never load is named like README.md and has no fields.
func (d *Document) isNote() bool {
	stem := strings.TrimSuffix(target.Disk.Base(d.Path), ".md")
	return d.Kind.Markdown && (d.IsMisplaced() || !d.SurvivesFaults()) && d.Root() == nil && len(d.Tree.Faults) == 0 && stem == strings.ToUpper(stem)
}

// skills reads a folder of skills, and the files in it that were meant as skills.
func (f *search) skills(folder spot, prefix string) {
	meant := func(name string) string { return target.Disk.Join(folder.path, name, SkillFileName) }
	for _, entry := range f.list(SkillKind, folder) {
		name := entry.Name()
		at := f.below(folder, name)
		if stem, ok := strings.CutSuffix(name, ".md"); ok && !vfs.IsDir(at.fs, at.path) {
			if name == SkillFileName {
				stem = "NAME"
			}
			f.add(SkillKind, at, prefix+stem, meant(stem))
			continue
		}
		if strings.EqualFold(name, "synced") && at.plugin.Root == "" || f.skill(at, prefix+name) { // Claude Code keeps that folder for itself
			continue
		}
		for _, inner := range f.list(SkillKind, at) {
			switch file := f.below(at, inner.Name()); {
			case !strings.EqualFold(inner.Name(), SkillFileName):
				if inner.IsDir() {
					f.add(SkillKind, f.below(file, SkillFileName), prefix+inner.Name(), meant(inner.Name()))
				}
			case f.OS == target.Linux:
				f.add(SkillKind, file, prefix+name, meant(name))
			default:
				f.add(SkillKind, file, prefix+name, "")
			}
		}
	}
}

// skill reads the skill that a folder is, and reports whether it is one.
func (f *search) skill(folder spot, name string) bool {
	file := f.below(folder, SkillFileName)
	if f.add(SkillKind, file, name, "") != nil {
		return true
	}
	_, err := file.fs.Lstat(file.path)
	return err == nil
}

// markdown reads a file of commands or agents, or a folder of them at any depth. Subfolders become part of the name.
func (f *search) markdown(kind *Kind, at spot, prefix string) {
	if stem, ok := strings.CutSuffix(target.Disk.Base(at.path), ".md"); ok && !vfs.IsDir(at.fs, at.path) {
		f.add(kind, at, prefix+stem, "")
		return
	}
	for _, entry := range f.list(kind, at) {
		switch name := entry.Name(); {
		case strings.HasSuffix(name, ".md") && !entry.IsDir():
			f.add(kind, f.below(at, name), prefix+strings.TrimSuffix(name, ".md"), "")
		case entry.Type().IsRegular():
		default:
			if folder := f.below(at, name); kind != CommandKind || !f.skill(folder, prefix+name) {
				f.markdown(kind, folder, prefix+name+":")
			}
		}
	}
}
