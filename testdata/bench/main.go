// Command bench times each feature of a settings-ls binary through the
// interface that users call. Its inputs differ from run to run.
//
//	go run ./testdata/bench [-seed N] [-only TEXT] BINARY
package main

import (
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"log"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

// A bench is one run: the binary, a scratch folder and the source of inputs.
type bench struct {
	binary, scratch, only string
	generator
}

func main() {
	seed := flag.Uint64("seed", uint64(time.Now().Unix()), "seed of the inputs")
	only := flag.String("only", "", "run only the rows whose name holds this text")
	if flag.Parse(); flag.NArg() != 1 {
		log.Fatal("usage: bench [-seed N] [-only TEXT] BINARY")
	}
	b := &bench{must(filepath.Abs(flag.Arg(0))), must(os.MkdirTemp("", "bench")), *only, generator{rand.New(rand.NewPCG(*seed, 0))}}
	defer func() { check(os.RemoveAll(b.scratch)) }()
	fmt.Printf("seed %d\n", *seed)
	for _, size := range []int{50, 5000} {
		b.commands(size)
		b.server(size)
		b.typingWithTargets(size)
	}
	b.typingAmongProjects()
	b.exceptions()
	b.hooksOverCode()
	b.largeRepository()
}

func (b *bench) commands(size int) {
	rules := b.rules(size)
	dir := b.project(settingsWith(rules))
	writeFile(filepath.Join(dir, "src", "app.ts"), strings.Repeat("export const a = 1;\n", 500))
	b.commit(dir)
	row := func(name string, run func()) { b.time(fmt.Sprintf("%s, %d rules", name, size), 9, run) }

	row("check", func() { b.run(dir, "", "check") })
	row("check --format sarif", func() { b.run(dir, "", "check", "--format", "sarif") })
	row("effective", func() { b.run(dir, "", "effective") })
	row("can, 1 call", func() { b.run(dir, "", "can", b.call()) })
	var calls strings.Builder
	for range 10_000 {
		calls.WriteString(b.call() + "\n")
	}
	row("can, 10,000 calls", func() { b.run(dir, calls.String(), "can", "-") })

	row("audit", func() { b.run(dir, "", "audit") })
	row("audit --close --dry-run", func() { b.run(dir, "", "audit", "--close", "read-secrets,force-push", "--dry-run") })
	row("tidy", func() { b.run(dir, "", "tidy") })
	writeFile(configIn(dir), everyTarget)
	row("check, every target", func() { b.run(dir, "", "check") })
	check(os.Remove(configIn(dir)))

	changed := slices.Concat(rules[size/10:], b.rules(size/10))
	writeFile(settingsIn(dir), settingsWith(changed))
	row("diff, a tenth replaced", func() { b.run(dir, "", "diff") })
	row("check --since, a tenth replaced", func() { b.run(dir, "", "check", "--since", "HEAD") })
	for _, file := range []string{settingsIn(dir), filepath.Join(dir, "src", "app.ts")} {
		event := string(must(json.Marshal(object{
			"tool_name": "Write", "tool_input": object{"file_path": file}, "tool_response": object{"originalFile": settingsWith(rules)},
		})))
		row("hook on "+filepath.Base(file), func() { b.run(dir, event, "hook") })
	}
	row("--version", func() { b.run(dir, "", "--version") })

	var repeated []string
	for _, rule := range rules {
		repeated = append(repeated, rule, rule)
	}
	twice := settingsWith(repeated)
	row("check --fix, each rule repeated", func() {
		writeFile(settingsIn(dir), twice)
		b.run(dir, "", "check", "--fix")
	})
}

func (b *bench) exceptions() {
	file := func() string {
		rules := b.rules(48_000)
		var deny []string
		for range 1000 {
			ending := b.word()
			deny = append(deny, "Read(*."+ending+")", "Read(!a."+ending+")")
		}
		return string(must(json.Marshal(object{"permissions": object{"allow": rules, "deny": deny}})))
	}
	dir := b.project(file())
	b.commit(dir)
	writeFile(settingsIn(dir), file())
	b.time("check, 50,000 rules with 1,000 exceptions", 3, func() { b.run(dir, "", "check") })
	b.time("diff, the same rewritten", 3, func() { b.run(dir, "", "diff") })
}

// hooksOverCode times a diff that finds nothing, and so must follow every hook to its end.
func (b *bench) hooksOverCode() {
	const name, modules = "diff, 40 hooks that reach 2,000 files", 2000
	if !strings.Contains(name, b.only) {
		return
	}
	module := func(i int) string { return fmt.Sprintf("part%d/module%d.js", i%50, i) }
	var handlers []object
	for i := range 40 {
		handlers = append(handlers, object{"type": "command", "command": "node src/" + module(i)})
	}
	dir := b.project(string(must(json.Marshal(object{"hooks": object{"Stop": []object{{"hooks": handlers}}}}))))
	tasks := object{}
	for i := range modules {
		tasks[fmt.Sprint("task", i%100)] = "node src/" + module(i)
		code := fmt.Sprintf("import '../%s';\nimport '../%s';\nexec('npm run task%d');\n", module((i+1)%modules), module(b.random.IntN(modules)), i%100)
		for range 150 {
			code += fmt.Sprintf("const %s = await load(%s[0], `${base}/%s`);\n", b.word(), b.word(), b.word())
		}
		writeFile(filepath.Join(dir, "src", module(i)), code)
	}
	writeFile(filepath.Join(dir, "package.json"), string(must(json.Marshal(object{"scripts": tasks}))))
	b.commit(dir)
	b.time(name, 3, func() { b.run(dir, "", "diff") })
}

func (b *bench) largeRepository() {
	const name = " ., 100,000 files, 500 projects"
	if names := "check" + name + "audit" + name; !strings.Contains(names, b.only) {
		return
	}
	dir := b.project(settingsWith(b.rules(50)))
	writeFile(filepath.Join(dir, ".gitignore"), "build/\nsettings.local.json\n")
	for project := range 500 {
		root := filepath.Join(dir, fmt.Sprint("team", project%20), fmt.Sprint("service", project))
		writeFile(settingsIn(root), settingsWith(b.rules(30)))
		writeFile(filepath.Join(root, ".claude", "settings.local.json"), settingsWith(b.rules(30)))
		for file := range 200 {
			folder := []string{"src", "src", "test", "build"}[file%4]
			writeFile(filepath.Join(root, folder, fmt.Sprint("part", file/40), fmt.Sprint(file, ".txt")), "")
		}
	}
	b.commit(dir)
	for _, command := range []string{"check", "audit"} {
		b.time(command+name, 3, func() { b.run(dir, "", command, ".") })
	}
}

// time prints the median wall time of run.
func (b *bench) time(name string, runs int, run func()) {
	if !strings.Contains(name, b.only) {
		return
	}
	times := make([]time.Duration, runs)
	for i := range times {
		start := time.Now()
		run()
		times[i] = time.Since(start)
	}
	slices.Sort(times)
	fmt.Printf("%-52s%10.2f ms\n", name, times[runs/2].Seconds()*1000)
}

func (b *bench) command(dir, program string, args ...string) *exec.Cmd {
	cmd := exec.Command(program, args...)
	cmd.Dir, cmd.Env = dir, []string{"HOME=" + b.scratch, "PATH=" + os.Getenv("PATH")}
	return cmd
}

func (b *bench) run(dir, input string, args ...string) {
	cmd := b.command(dir, b.binary, append(args, "--isolated")...)
	cmd.Stdin = strings.NewReader(input)
	err := cmd.Run()
	if exit, ok := errors.AsType[*exec.ExitError](err); !ok || exit.ExitCode() != 1 {
		check(err)
	}
}

func (b *bench) commit(dir string) {
	for _, args := range [][]string{{"init", "-q"}, {"add", "."}, {"-c", "user.name=bench", "-c", "user.email=bench@example.test", "-c", "gc.auto=0", "commit", "-qm", "settings"}} {
		check(b.command(dir, "git", args...).Run())
	}
}

func (b *bench) project(settings string) string {
	dir := must(os.MkdirTemp(b.scratch, "project"))
	writeFile(settingsIn(dir), settings)
	return dir
}

func settingsIn(dir string) string { return filepath.Join(dir, ".claude", "settings.json") }

func configIn(dir string) string { return filepath.Join(dir, ".claude", "settings-ls.jsonc") }

const everyTarget = `{"targets": {"claudeCode": "2.1.198", "os": ["linux", "macos", "windows"]}}`

func writeFile(path, text string) {
	check(os.MkdirAll(filepath.Dir(path), 0o755))
	check(os.WriteFile(path, []byte(text), 0o644))
}

func check(err error) {
	if err != nil {
		log.Panic(err)
	}
}

func must[T any](value T, err error) T {
	check(err)
	return value
}
