package main

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"settings-ls/analysis/diff"
	"settings-ls/analysis/lint"
	"settings-ls/analysis/report"
	"settings-ls/analysis/secret"
	"settings-ls/analysis/vfs"
)

// hookTimeLimit is well within the plugin's timeout, at which Claude Code would show an error.
const hookTimeLimit = 10 * time.Second

func (a *app) hookCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "hook",
		Short: "Tell Claude what its edit broke or loosened, as a PostToolUse hook",
		Long: "Read the PostToolUse event of an Edit or Write from standard input, and answer with the errors and\n" +
			"warnings that the edit brought and what it loosens. The Claude Code plugin runs this.\n\n" +
			"An event that cannot be judged gets no answer and status 0; the cause goes to standard error.",
		Args: cobra.NoArgs,
		Run: func(cmd *cobra.Command, _ []string) {
			verdict, err := inTime(func() (editVerdict, error) { return a.judgeEdit(cmd.Flags().Changed("directory")) })
			if err == nil {
				err = a.printer().EditAnswer(verdict.path, verdict.brought, verdict.looser)
			}
			if err != nil {
				a.notef("settings-ls: %s", secret.Mask(err.Error())) // Claude Code keeps it for its debug log
			}
		},
	}
}

// inTime gives up on work at hookTimeLimit.
func inTime(work func() (editVerdict, error)) (editVerdict, error) {
	var verdict editVerdict
	done := make(chan error, 1)
	go func() {
		var err error
		verdict, err = work()
		done <- err
	}()
	select {
	case err := <-done:
		return verdict, err
	case <-time.After(hookTimeLimit):
		return editVerdict{}, fmt.Errorf("gave up after %s", hookTimeLimit)
	}
}

// An editVerdict is what an edit of the file at path did.
type editVerdict struct {
	path    string
	brought report.Findings
	looser  []diff.Change
}

func (a *app) judgeEdit(dirGiven bool) (verdict editVerdict, err error) {
	event, err := io.ReadAll(a.stdin)
	if err != nil {
		return verdict, err
	}
	path := firstString(event, "file_path")
	if path == "" {
		return verdict, errors.New("standard input is not the event of an Edit or Write")
	}
	if !dirGiven { // the event's folder follows Claude's cd
		a.dir = cmp.Or(a.getenv("CLAUDE_PROJECT_DIR"), firstString(event, "cwd"), a.dir)
	}
	workspace, err := a.workspace()
	if err != nil {
		return verdict, err
	}
	workspace.Env.FS = vfs.Glance(a.fs)
	if verdict.path = a.abs(path); !workspace.MayCheck(verdict.path) {
		return verdict, nil
	}
	view := workspace.OpenEdited(verdict.path)
	if view == nil {
		return verdict, nil
	}
	before, err := undoEdit(workspace.Env.FS, verdict.path, event)
	if err != nil {
		return verdict, err
	}
	baseline := workspace.BaselineOf(before)
	for _, affected := range workspace.Affected(view) {
		verdict.brought = append(verdict.brought, report.CheckedFile{View: affected, Result: lint.Result{Diagnostics: baseline.SeriousNews(affected)}})
	}
	verdict.looser, err = baseline.Loosened(view)
	return verdict, err
}

// firstString returns the value of the first member with a name, without decoding the rest: an event
// holds the whole file up to three times. No string can be mistaken for the name, as its quotes are escaped.
func firstString(event []byte, name string) (value string) {
	_, rest, _ := bytes.Cut(event, []byte(`"`+name+`"`))
	_ = json.NewDecoder(bytes.NewReader(bytes.TrimLeft(rest, ": \t\r\n"))).Decode(&value) // anything else leaves it empty
	return value
}

// undoEdit returns the files as they were before the edit that an event tells of.
func undoEdit(disk vfs.FS, path string, event []byte) (vfs.FS, error) {
	var edit struct {
		Tool     string `json:"tool_name"`
		Response struct {
			Type         string
			OriginalFile *string
		} `json:"tool_response"`
	}
	if err := json.Unmarshal(bytes.TrimPrefix(event, []byte("\ufeff")), &edit); err != nil {
		return nil, err
	}
	before, original := vfs.Overlay(disk), edit.Response.OriginalFile
	switch {
	case edit.Response.Type == "create" || original != nil && *original == "":
		before.Remove(vfs.RealPath(disk, path))
		return before, nil
	case original == nil:
		return nil, errors.New("the event lacks the file's earlier text")
	}
	info, err := vfs.Stat(disk, path)
	if err != nil {
		return nil, err
	}
	// The event has LF for every line end, and Edit keeps those of the file.
	text := *original
	if data, _ := disk.ReadFile(path); edit.Tool == "Edit" && strings.Contains(data, "\r\n") && !strings.Contains(text, "\r") {
		text = strings.ReplaceAll(text, "\n", "\r\n")
	}
	before.WriteFile(path, text, info.Mode().Perm())
	return before, nil
}
