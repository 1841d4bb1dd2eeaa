package layers

import (
	"path"
	"slices"
	"strings"

	"permtui/layers/host"
)

// Map returns the stack with each file replaced by change's result.
func (s *Stack) Map(change func(*File) *File) *Stack {
	changed := *s
	changed.Files = slices.Clone(s.Files)
	changed.Unloaded = slices.Clone(s.Unloaded)
	for _, files := range [][]*File{changed.Files, changed.Unloaded} {
		for i, f := range files {
			files[i] = change(f)
		}
	}
	return &changed
}

// With returns the stack with file in place of the one at the same path.
func (s *Stack) With(file *File) *Stack {
	if file.Format == Markdown {
		changed := *s
		changed.Extras = s.with(file)
		return &changed
	}
	if file.Format == ServersJSON {
		changed := *s
		others := slices.DeleteFunc(slices.Clone(s.ServerFiles), func(f *File) bool { return f.Path == file.Path })
		changed.ServerFiles = append([]*File{file}, others...)
		return &changed
	}
	if strings.HasSuffix(file.Path, "/info/exclude") {
		changed := *s
		changed.gitExclude = file
		return &changed
	}
	if file.Format == ExpectationsJSON {
		changed := *s
		changed.Expectations = file
		return &changed
	}
	return s.Map(func(f *File) *File {
		if f.Path == file.Path && f.Layer == file.Layer {
			return file
		}
		return f
	})
}

// Without returns the stack as if the chosen files did not exist.
func (s *Stack) Without(chosen func(*File) bool) *Stack {
	return s.Map(func(f *File) *File {
		if chosen(f) {
			return f.Gone()
		}
		return f
	})
}

// WithoutLaunch returns the stack as if Claude Code were started with no flags.
func (s *Stack) WithoutLaunch() *Stack {
	changed := s.Without(func(f *File) bool { return f.Layer == Flags })
	changed.Launch = Launch{}
	changed.Extras = s.extrasIn(func(f *File) bool { return f.Layer != Flags })
	return changed
}

// WithTrust returns the stack as it will be once the folder is trusted.
func (s *Stack) WithTrust() *Stack {
	changed := *s
	changed.Trust = Trusted
	return &changed
}

// WithEditor returns the stack with another editor chosen.
func (s *Stack) WithEditor(name string) *Stack {
	changed := *s
	if at := slices.IndexFunc(
		s.Files,
		func(f *File) bool { return f.Layer == EditorUser && string(f.Name) == name },
	); at > 0 {
		changed.Files = slices.Concat(s.Files[at:at+1], s.Files[:at], s.Files[at+1:])
	}
	return &changed
}

// StartedIn returns the stack as Claude Code would find it in another folder, given which files it still reads there.
// A settings file of that folder's own counts if it is among the Unloaded.
func (s *Stack) StartedIn(dir string, stillRead func(*File) bool) *Stack {
	there := s.Without(func(f *File) bool { return !stillRead(f) })
	there.Project = dir
	if !host.Within(dir, s.Project) {
		there.Extras = s.extrasIn(stillRead)
		there.ServerFiles = slices.DeleteFunc(slices.Clone(s.ServerFiles), func(f *File) bool { return !stillRead(f) })
	}
	if !stillRead(s.Expectations) {
		there.Expectations = s.Expectations.Gone()
	}
	for layer, name := range map[Layer]string{Project: "settings.json", Local: "settings.local.json"} {
		own := path.Join(dir, ".claude", name)
		if found := slices.IndexFunc(s.Unloaded, func(f *File) bool { return f.Path == own }); found >= 0 {
			slot := slices.IndexFunc(there.Files, func(f *File) bool { return f.Layer == layer })
			loaded := *s.Unloaded[found]
			loaded.Layer = layer
			there.Files[slot] = loaded.WithBytes(loaded.raw)
		}
	}
	return there
}

// RepositoryAlone returns the stack as a teammate with no files of their own has it, once they trust the folder.
func (s *Stack) RepositoryAlone() *Stack {
	alone := s.WithoutLaunch().Without(func(f *File) bool { return !f.ComesWithClone() }).WithTrust()
	alone.Extras = s.extrasIn((*File).FromRepository)
	alone.IsRoot = false
	alone.Env = func(string) string { return "" }
	return alone
}
