package git

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"time"

	"settings-ls/analysis/vfs"
)

// An objectReader is one git process that hands out any number of files.
type objectReader struct {
	requests io.Writer
	answers  *bufio.Reader
	kill     func()
	wait     func() error
}

func newObjectReader(root string) (*objectReader, error) {
	ctx, kill := context.WithCancel(context.Background())
	cmd := command(ctx, root, "cat-file", "--batch=%(objectsize)")
	requests, err := cmd.StdinPipe()
	var answers io.Reader
	if err == nil {
		answers, err = cmd.StdoutPipe()
	}
	if err == nil {
		err = cmd.Start()
	}
	if err != nil {
		kill()
		return nil, err
	}
	return &objectReader{requests, bufio.NewReader(answers), kill, cmd.Wait}, nil
}

func (r *objectReader) read(id string) (string, error) {
	defer time.AfterFunc(timeLimit, r.kill).Stop()
	if _, err := fmt.Fprintln(r.requests, id); err != nil {
		return "", err
	}
	var size int
	if header, _ := r.answers.ReadString('\n'); len(header) > len(id) { // "ID missing"
		return "", fmt.Errorf("no object %s", id)
	} else if _, err := fmt.Sscan(header, &size); err != nil {
		return "", fmt.Errorf("no object %s", id)
	}
	if size > vfs.MaxFileSize {
		if _, err := r.answers.Discard(size + 1); err != nil {
			return "", err
		}
		return "", vfs.ErrTooLarge
	}
	data := make([]byte, size+1)
	_, err := io.ReadFull(r.answers, data)
	return string(data[:size]), err
}

func (r *objectReader) close() {
	r.kill()
	_ = r.wait() // reports the kill
}
