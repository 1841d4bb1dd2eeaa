package layers

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"slices"
)

// maxLine is the longest record that is read; a longer one is skipped.
const maxLine = 24 << 20

// A lineReader reads JSON records, one a line, and keeps its buffers from file to file.
type lineReader struct {
	buffer *bufio.Reader
	long   []byte
}

// each lends every record to take, until it says to stop.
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
		if len(line) > 0 && len(line) <= maxLine && line[0] == '{' && !take(line) || err != nil {
			return
		}
	}
}
