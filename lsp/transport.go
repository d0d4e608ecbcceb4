package lsp

import (
	"bufio"
	"bytes"
	"context"
	"io"
	"slices"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"
)

// maxBacklog bounds how many messages are read ahead of the one being handled.
const maxBacklog = 256

// A transport carries messages to and from one client. It has no goroutine of
// its own, so messages are handled in order and a reply costs no hand-off.
// protocol.NewServer gives neither, and ends on an unknown notification.
type transport struct {
	stream jsonrpc2.Stream
	frames frameReader
	input  *countingReader
	// consumed is how much of the input has been read as messages.
	consumed int64
	lastID   int64
	scratch  []byte
}

// A frameReader is the part of the library's stream that separates framing
// from decoding, which lets the server outlive a body that is not JSON.
type frameReader interface {
	ReadFrame(context.Context) (body []byte, size int64, err error)
}

// A message is a request or notification from the client.
type message struct {
	id     jsonrpc2.ID // not valid in a notification
	method string
	params []byte
	// refusal is the answer to a message that was cancelled or is malformed.
	refusal error
}

func newTransport(in io.Reader, out io.Writer) *transport {
	input := &countingReader{Reader: in}
	stream := jsonrpc2.NewStream(struct {
		io.Reader
		io.Writer
		io.Closer // never called: the caller owns both ends
	}{Reader: bufio.NewReaderSize(input, 64<<10), Writer: out})
	return &transport{stream: stream, frames: stream.(frameReader), input: input}
}

// receive waits for a message and returns it with all that have already arrived
// behind it, so that a cancellation overtakes the request that it names.
func (t *transport) receive() ([]message, error) {
	var backlog []message
	for len(backlog) == 0 || t.consumed < t.input.count && len(backlog) < maxBacklog {
		body, size, err := t.frames.ReadFrame(context.Background())
		if err != nil {
			return backlog, err
		}
		t.consumed += size
		decoded, err := jsonrpc2.DecodeMessage(bytes.Clone(body)) // it borrows from a buffer that the next read reuses
		if err != nil {
			backlog = append(backlog, message{refusal: jsonrpc2.ErrParse})
			continue
		}
		switch m := decoded.(type) {
		case *jsonrpc2.Call:
			backlog = append(backlog, message{id: m.ID(), method: m.Method(), params: m.Params()})
		case *jsonrpc2.Notification:
			if m.Method() == protocol.MethodCancelRequest {
				cancel(backlog, m.Params())
			} else {
				backlog = append(backlog, message{method: m.Method(), params: m.Params()})
			}
		}
	}
	return backlog, nil
}

func cancel(backlog []message, rawParams []byte) {
	var params protocol.CancelParams
	if protocol.Unmarshal(rawParams, &params) != nil {
		return
	}
	var id jsonrpc2.ID
	switch named := params.ID.(type) {
	case protocol.Integer:
		id = jsonrpc2.NewNumberID(int64(named))
	case protocol.String:
		id = jsonrpc2.NewStringID(string(named))
	default:
		return
	}
	if i := slices.IndexFunc(backlog, func(m message) bool { return m.id == id }); i >= 0 {
		backlog[i].refusal = protocol.ErrRequestCancelled
	}
}

func (t *transport) reply(id jsonrpc2.ID, result any, err error) {
	var body []byte
	if err == nil {
		body, err = t.encode(result)
	}
	t.write(jsonrpc2.NewResponse(id, body, err))
}

func (t *transport) notify(method string, params any) {
	if body, err := t.encode(params); err == nil {
		t.write(jsonrpc2.NewNotification(method, body))
	}
}

// request sends a request without parameters, whose answer does not matter.
func (t *transport) request(method string) {
	t.lastID++
	t.write(jsonrpc2.NewCall(jsonrpc2.NewNumberID(t.lastID), method, nil))
}

// encode returns JSON that is valid until the next call.
func (t *transport) encode(value any) (body []byte, err error) {
	t.scratch, err = protocol.AppendMarshal(t.scratch[:0], value)
	return t.scratch, err
}

func (t *transport) write(m jsonrpc2.Message) {
	_, _ = t.stream.Write(context.Background(), m) // a client that has gone also ends the input, and with it the server
}

type countingReader struct {
	io.Reader
	count int64
}

func (r *countingReader) Read(p []byte) (int, error) {
	n, err := r.Reader.Read(p)
	r.count += int64(n)
	return n, err
}
