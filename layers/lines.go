package layers

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"slices"

	"github.com/tidwall/gjson"

	"permtui/layers/jsondoc"
)

// maxLine is the longest record that is read; a longer one is skipped.
const maxLine = 24 << 20

// A lineReader reads JSON records, one a line, and keeps its buffers from file to file.
type lineReader struct {
	buffer *bufio.Reader
	long   []byte
}

// each lends every record to take, until it says to stop. A last line with no newline counts only if it is whole.
func (r *lineReader) each(source io.Reader, take func(line []byte) (more bool)) {
	if r.buffer == nil {
		r.buffer = bufio.NewReaderSize(nil, 32<<10)
	}
	r.buffer.Reset(source)
	for {
		line, err := r.buffer.ReadSlice('\n')
		if errors.Is(err, bufio.ErrBufferFull) {
			for r.long = append(r.long[:0], line...); errors.Is(err, bufio.ErrBufferFull); {
				if line, err = r.buffer.ReadSlice('\n'); len(r.long) <= maxLine {
					if len(line) > cap(r.long)-len(r.long) {
						r.long = slices.Grow(r.long, len(r.long)) // doubling leaves less garbage than append's own growth
					}
					r.long = append(r.long, line...)
				}
			}
			line = r.long
		}
		line = bytes.TrimSpace(line)
		if len(line) > 0 && len(line) <= maxLine && line[0] == '{' && (err == nil || isWhole(line)) && !take(line) || err != nil {
			return
		}
	}
}

func isWhole(line []byte) bool {
	return line[len(line)-1] == '}' && !jsondoc.NestsDeeper(string(line), MaxDepth) && gjson.ValidBytes(line)
}
