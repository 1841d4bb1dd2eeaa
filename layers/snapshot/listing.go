package snapshot

import (
	"io/fs"
	"strings"
)

// filesOfTree reads what ls-tree -z prints: "MODE TYPE ID\tNAME" for each file.
func (r *Repository) filesOfTree(listing string) (files []file) {
	for line := range strings.SplitSeq(listing, "\x00") {
		facts, name, _ := strings.Cut(line, "\t")
		mode, _, _ := strings.Cut(facts, " ")
		id := facts[strings.LastIndexByte(facts, ' ')+1:]
		if f, isFile := r.object(name, mode, id); isFile {
			files = append(files, f)
		}
	}
	return files
}

// filesOfIndex reads what ls-files -z -t prints: "TAG MODE ID STAGE\tNAME", or "? NAME" for what git does not track.
func (r *Repository) filesOfIndex(listing string) (files []file) {
	for line := range strings.SplitSeq(listing, "\x00") {
		tag, rest, _ := strings.Cut(line, " ")
		facts, name, _ := strings.Cut(rest, "\t")
		mode, idAndStage, _ := strings.Cut(facts, " ")
		id, _, _ := strings.Cut(idAndStage, " ")
		f, isFile := file{name: name, origin: r.disk, id: id}, tag != ""
		switch {
		case tag == "?":
			f.name, f.id = rest, ""
			isNestedRepository := strings.HasSuffix(rest, "/")
			isFile = !isLocalFile(rest) && !isNestedRepository && !r.disk.isSandboxStandIn(&f)
		case mode == submoduleMode:
			f, isFile = r.object(name, mode, id)
		case tag == "S" && !r.disk.has(&f): // a sparse checkout leaves it off the disk, which is no change
			f, isFile = r.object(name, mode, id)
		}
		if isFile {
			files = append(files, f)
		}
	}
	return files
}

var gitModes = map[string]fs.FileMode{"100644": 0o644, "100664": 0o644, "100755": 0o755, "120000": fs.ModeSymlink}

const submoduleMode = "160000"

// object leaves out a submodule, whose files are another repository's, unless it stands for Claude Code's own.
func (r *Repository) object(name, gitMode, id string) (f file, isFile bool) {
	if gitMode == submoduleMode {
		isClaudes := strings.Contains("/"+name+"/", "/.claude/")
		return file{name: name, origin: submodule{}, mode: fs.ModeSymlink, id: id}, isClaudes
	}
	mode, isFile := gitModes[gitMode]
	return file{name: name, origin: &r.objects, mode: mode, id: id}, isFile
}

// A submodule is the origin of a link that leaves the repository, for a place that differs with each commit.
type submodule struct{}

func (submodule) stat(f *file) (fs.FileMode, bool) { return f.mode, true }

func (submodule) read(f *file) (string, int64, error) { return "/submodule/" + f.id, 0, nil }
