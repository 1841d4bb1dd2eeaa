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

// An objectReader is the origin of committed files. One git answers for them all, from the first question on,
// unless it has to be stopped.
type objectReader struct {
	sync.Mutex
	newCommand func() *exec.Cmd
	running    *exec.Cmd // or nil
	questions  io.Writer
	answers    *bufio.Reader
	known      map[string]blob // by id
	err        error           // the first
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
	command := o.newCommand()
	questions, inErr := command.StdinPipe()
	answers, outErr := command.StdoutPipe()
	if err := cmp.Or(inErr, outErr, command.Start()); err != nil {
		return err
	}
	o.running, o.questions, o.answers = command, questions, bufio.NewReader(answers)
	return nil
}

// stop ends git, even in the middle of an answer. It only reads, so nothing is lost.
func (o *objectReader) stop() {
	if o.running != nil {
		_ = o.running.Process.Kill() // it may have ended already
		_ = o.running.Wait()
		o.running = nil
	}
}

func (o *objectReader) ask(f *file) (found blob, err error) {
	if o.running == nil {
		if err := o.start(); err != nil {
			return found, err
		}
	}
	fmt.Fprintln(o.questions, f.id) // a git that has ended gives no answer
	header, _ := o.answers.ReadString('\n')
	if _, err := fmt.Sscanf(header, f.id+" blob %d", &found.size); err != nil {
		return found, fmt.Errorf("git does not have %s, and permtui never fetches anything "+
			"(in a partial clone, run git show REVISION:%[1]s to get it)", redact.Show(f.name))
	}
	if found.size > host.MaxFileSize {
		o.stop() // a small object can unpack to gigabytes
		return found, nil
	}
	var text strings.Builder
	if _, err := io.CopyN(&text, o.answers, found.size); err != nil {
		return found, err
	}
	found.text = text.String()
	_, err = o.answers.Discard(len("\n"))
	return found, err
}

func (o *objectReader) close() error {
	o.Lock()
	defer o.Unlock()
	o.stop()
	return o.err
}
