package host

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"slices"

	"github.com/go-faster/jx"
	"github.com/tidwall/gjson"
)

// maxLine is the longest record that is read; a longer one is skipped.
const maxLine = 24 << 20

// A LineReader reads JSON records, one a line, and keeps its buffers from file to file.
type LineReader struct {
	buffer *bufio.Reader
	long   []byte
}

// Each lends every record to take, until it says to stop.
func (r *LineReader) Each(source io.Reader, take func(line []byte) (more bool)) {
	if r.buffer == nil {
		r.buffer = bufio.NewReaderSize(nil, 256<<10)
	}
	r.buffer.Reset(source)
	for {
		line, err := r.buffer.ReadSlice('\n')
		if errors.Is(err, bufio.ErrBufferFull) {
			line, err = r.finishLongLine(line)
		}
		line = bytes.TrimSpace(line)
		isRecord := len(line) > 0 && len(line) <= maxLine && line[0] == '{'
		if isRecord && !take(line) || err != nil {
			return
		}
	}
}

// finishLongLine reads on to the end of a line that is longer than the buffer. It keeps little more than maxLine of it.
func (r *LineReader) finishLongLine(start []byte) ([]byte, error) {
	r.long = append(r.long[:0], start...)
	for {
		more, err := r.buffer.ReadSlice('\n')
		if len(r.long) <= maxLine {
			if len(more) > cap(r.long)-len(r.long) {
				r.long = slices.Grow(r.long, len(r.long)) // doubling leaves less garbage than append's own growth
			}
			r.long = append(r.long, more...)
		}
		if !errors.Is(err, bufio.ErrBufferFull) {
			return r.long, err
		}
	}
}

// EachRecord passes the whole lines of a session file that hold a marker to take, until it says to stop.
func (g *Gate) EachRecord(name string, markers []string, take func(gjson.Result) (more bool)) {
	file, err := g.Open(name, InConversation)
	if err != nil {
		return
	}
	defer file.Close()
	(&LineReader{}).Each(file, func(line []byte) bool {
		marked := slices.ContainsFunc(markers, func(marker string) bool { return bytes.Contains(line, []byte(marker)) })
		return !marked || !jx.Valid(line) || take(gjson.ParseBytes(line))
	})
}
