package snapshot

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"io/fs"
	"os/exec"
	"strings"
	"sync"

	"permtui/layers/host"
	"permtui/layers/redact"
)

// An objectReader is the origin of committed files. One git answers for them all, from the first question on.
type objectReader struct {
	sync.Mutex
	command   *exec.Cmd
	questions io.WriteCloser
	answers   *bufio.Reader
	known     map[string]blob // by id
	err       error           // the first
}

type blob struct {
	text string
	size int64
}

func (o *objectReader) stat(f *file) (fs.FileMode, bool) { return f.mode, true }

func (o *objectReader) read(f *file) (string, int64, error) {
	o.Lock()
	defer o.Unlock()
	found, isKnown := o.known[f.id]
	if !isKnown && o.err == nil {
		found, o.err = o.ask(f)
	}
	if !isKnown && o.err != nil {
		return "", 0, o.err
	}
	o.known[f.id] = found
	return found.text, found.size, nil
}

func (o *objectReader) start() error {
	questions, inErr := o.command.StdinPipe()
	answers, outErr := o.command.StdoutPipe()
	if err := cmp.Or(inErr, outErr, o.command.Start()); err != nil {
		return err
	}
	o.questions, o.answers, o.known = questions, bufio.NewReader(answers), map[string]blob{}
	return nil
}

func (o *objectReader) ask(f *file) (found blob, err error) {
	if o.answers == nil {
		if err := o.start(); err != nil {
			return found, err
		}
	}
	fmt.Fprintln(o.questions, f.id) // a git that has ended gives no answer
	header, _ := o.answers.ReadString('\n')
	if _, err := fmt.Sscanf(header, f.id+" blob %d", &found.size); err != nil {
		return found, fmt.Errorf("git does not have %s, and permtui fetches nothing: in a partial clone, "+
			"git show REVISION:%[1]s gets it", redact.Show(f.name))
	}
	var text strings.Builder
	var into io.Writer = &text
	if found.size > host.MaxFileSize {
		into = io.Discard
	}
	if _, err := io.CopyN(into, o.answers, found.size); err != nil {
		return found, err
	}
	found.text = text.String()
	_, err = o.answers.Discard(len("\n"))
	return found, err
}

func (o *objectReader) close() error {
	o.Lock()
	defer o.Unlock()
	if o.questions != nil {
		_ = o.questions.Close() // git ends at the end of its input
		_ = o.command.Wait()    // and has said all that matters
		o.questions = nil
	}
	return o.err
}
