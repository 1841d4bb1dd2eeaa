package store

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"strings"
	"syscall"
	"time"
)

func (s *Store) content(name string) (Content, error) {
	bytes, err := s.machine.ReadRegular(name)
	if errors.Is(err, fs.ErrNotExist) {
		return Content{}, nil
	}
	return Content{Present: true, Bytes: bytes}, err
}

// holds reports whether the file is there as want, and no link has taken its place.
func (s *Store) holds(name string, want Content) bool {
	have, err := s.Read(name)
	return err == nil && have == want
}

// Read returns what a file holds now. It fails if a link has taken its place.
func (s *Store) Read(name string) (Content, error) {
	if s.machine.Resolve(name) != name {
		return Content{}, &ChangedError{name}
	}
	return s.content(name)
}

// verify returns a ChangedError unless every file holds its old bytes.
func (s *Store) verify(writes []Write) error {
	for _, write := range writes {
		if !s.holds(write.Path, write.Old) {
			return &ChangedError{write.Path}
		}
		if why := s.machine.WhyUnwritable(write.Path); why != "" {
			return s.explain(write.Path, errors.New(why))
		}
	}
	return nil
}

// replace takes one file from old to new in a single step, unless someone else has changed it.
func (s *Store) replace(run *Run, write Write) error {
	spare := path.Join(path.Dir(write.Path), "."+path.Base(write.Path)+".permtui")
	target := s.machine.OnDisk(write.Path)
	temporary := s.machine.OnDisk(spare)
	defer s.step()
	defer s.clear(run, write, spare)
	s.clear(run, write, spare) // a crash may have left it
	if s.holds(write.Path, write.New) {
		return nil
	}
	changed := &ChangedError{write.Path}
	like := s.machine.Stat(write.Path)
	// A rename would part a file from its hard links. A file that is mounted by itself may lie in a read-only folder.
	inPlace := write.New.Present && like != nil &&
		(hasOtherNames(target, like) || !s.machine.MayWriteIn(path.Dir(write.Path)))
	var err error
	if write.New.Present && !inPlace {
		err = os.MkdirAll(s.machine.OnDisk(path.Dir(write.Path)), 0o755)
		if err == nil {
			err = writeFresh(temporary, write.New.Bytes, like, durable)
		}
		s.step()
	}
	switch {
	case err != nil:
	case !s.holds(write.Path, write.Old):
		return changed
	case !write.New.Present:
		err = os.Rename(target, temporary)
		if err == nil && !s.holds(spare, write.Old) {
			return errors.Join(changed, create(temporary, target))
		}
	case !write.Old.Present:
		err = create(temporary, target)
		if errors.Is(err, fs.ErrExist) {
			return changed
		}
	case inPlace:
		err = overwrite(target, write.New.Bytes)
	default:
		// Swapping keeps what was displaced, so a write that slipped in just now is seen and put back.
		err = exchange(temporary, target)
		if err != nil {
			err = renameOver(temporary, target, write.New.Bytes)
			break
		}
		s.step()
		if !s.holds(spare, write.Old) {
			return errors.Join(changed, exchange(temporary, target))
		}
	}
	return s.explain(write.Path, err)
}

// clear removes the temporary file. If it holds bytes that are not permtui's, the journal keeps them.
func (s *Store) clear(run *Run, write Write, spare string) {
	if s.machine.Resolve(spare) == spare {
		have, err := s.content(spare)
		if err == nil && have.Present && have != write.Old && !strings.HasPrefix(write.New.Bytes, have.Bytes) {
			name := fmt.Sprintf("rescued-%d-%s", time.Now().UnixNano(), path.Base(write.Path))
			err = s.writeOwn(path.Join(run.dir, name), have.Bytes, durable)
			if err != nil {
				return // better left lying than lost
			}
		}
	}
	_ = os.Remove(s.machine.OnDisk(spare)) // usually it is not there
}

// create gives temporary's content the name target, unless that is taken.
func create(temporary, target string) error {
	err := os.Link(temporary, target)
	if err != nil && !errors.Is(err, fs.ErrExist) {
		return os.Rename(temporary, target) // a file system without hard links
	}
	return err
}

// renameOver writes in place where the target is a mount point, which no rename can replace.
func renameOver(temporary, target, data string) error {
	err := os.Rename(temporary, target)
	if errors.Is(err, syscall.EBUSY) {
		return overwrite(target, data)
	}
	return err
}

// overwrite changes a file in place. If that fails, it puts the old bytes back.
func overwrite(target, data string) error {
	file, err := os.OpenFile(target, os.O_RDWR, 0)
	if err != nil {
		return err
	}
	old, err := io.ReadAll(file)
	if err != nil {
		return errors.Join(err, file.Close())
	}
	// Spaces cover the old tail, so that the file still parses if the cut never comes.
	_, err = file.WriteAt([]byte(data+strings.Repeat(" ", max(len(old)-len(data), 0))), 0)
	if err != nil {
		_, _ = file.WriteAt(old, 0) // what took the new bytes takes these; the first error is the one to tell
		data = string(old)
	}
	return cmp.Or(err, file.Truncate(int64(len(data))), file.Sync(), file.Close())
}

// writeFresh makes a file with the mode and owner of like, or a private one if like is nil.
func writeFresh(name, data string, like fs.FileInfo, wait durability) error {
	file, err := os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return err
	}
	if like != nil {
		err = cmp.Or(keepOwner(file, like), file.Chmod(like.Mode().Perm()))
	}
	if err == nil {
		_, err = file.WriteString(data)
	}
	if err == nil && wait == durable {
		err = file.Sync()
	}
	err = cmp.Or(err, file.Close())
	if err != nil {
		_ = os.Remove(name) // the first error is the one to tell
	}
	return err
}
