package host

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"path"

	"permtui/layers/redact"
)

// OwnFolder returns where permtui keeps its own files, for work in project.
// It must lie outside the repository, or the repository could plant consent there.
func (m *Machine) OwnFolder(project string) (string, error) {
	if m.StateDir() == "" {
		return "", errors.New("there is no home directory for permtui's own files, so set HOME or XDG_STATE_HOME")
	}
	project = m.Resolve(project)
	folder := m.Resolve(m.StateDir())
	gate := NewGate(m, RepositoryOf(project, m.FindAbove(project, ".git"), m.Resolve(m.Home)), Consent{})
	if gate.InRepository(folder) {
		return "", fmt.Errorf("permtui's own folder, %s, is inside the repository, so set XDG_STATE_HOME to one outside it",
			redact.Show(m.OS.Spell(folder)))
	}
	return folder, nil
}

// FormatVersion is the version of every file in permtui's own folder.
const FormatVersion = 1

// A Versioned file carries its format version.
type Versioned struct {
	Version int `json:"version"`
}

// ReadOwn decodes one of permtui's own files into value, which it leaves alone if the file is absent.
func ReadOwn[T any](m *Machine, name string, value *T) error {
	raw, err := m.ReadRegular(name)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	var header Versioned
	if err == nil {
		err = json.Unmarshal([]byte(raw), &header)
	}
	if err == nil && header.Version > FormatVersion {
		err = errors.New("a newer permtui wrote it, so upgrade this one")
	}
	if err == nil {
		err = json.Unmarshal([]byte(raw), value)
	}
	if err != nil {
		return fmt.Errorf("cannot read %s: %s", m.OS.Spell(name), Cause(err))
	}
	return nil
}

// maxOwnSize bounds a journal's copy, and any other file of permtui's own.
const maxOwnSize = 128 << 20

// ReadRegular returns a file's bytes, with no consent asked. It is only for
// permtui's own files, and for checking a file that the user agreed to have written.
func (m *Machine) ReadRegular(name string) (string, error) {
	target, info, err := m.locate(name)
	if err != nil {
		return "", err
	}
	if info == nil {
		return "", fs.ErrNotExist
	}
	return m.contents(target, info, maxOwnSize)
}

// A ConsentRecord is the file that remembers "always".
type ConsentRecord struct {
	Versioned
	Consent
}

// ConsentFile is where consent is remembered in permtui's own folder.
func ConsentFile(own string) string { return path.Join(own, "consent.json") }

// RememberedConsent is what the user agreed to always. Anything amiss means none.
func (m *Machine) RememberedConsent(project string) Consent {
	var record ConsentRecord
	if own, err := m.OwnFolder(project); err != nil || ReadOwn(m, ConsentFile(own), &record) != nil {
		return Consent{}
	}
	return record.Consent
}
