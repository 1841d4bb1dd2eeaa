package layers

import (
	"path"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"permtui/layers/host"
	"permtui/layers/release"
)

// A ReleaseSource says how the release is known.
type ReleaseSource string

// The ways to know the release, best first.
const (
	ReleaseGiven      ReleaseSource = "given"
	ReleaseInstalled  ReleaseSource = "installed"
	ReleaseTranscript ReleaseSource = "transcript"
	ReleaseAssumed    ReleaseSource = "assumed"
)

// installedRelease reads the version off the path or package of the claude on
// PATH. It never runs or opens the program.
func (g *Reader) installedRelease() release.Version {
	program := g.FindProgram("claude")
	if program == "" {
		return 0
	}
	return g.releaseOf(g.Resolve(program))
}

func (g *Reader) releaseOf(program string) release.Version {
	// The native installer and Homebrew name a file or folder after the version.
	if _, tail, named := strings.Cut(program, "/claude"); named {
		for _, part := range slices.Backward(strings.Split(tail, "/")) {
			if version, err := release.Parse(part); err == nil {
				return version
			}
		}
	}
	dir := path.Dir(program)
	for _, pkg := range []string{dir, path.Dir(dir), dir + "/node_modules/@anthropic-ai/claude-code"} {
		manifest := g.read(pkg+"/package.json", host.OnHost)
		if strings.HasPrefix(gjson.Get(manifest.text, "name").Str, "@anthropic-ai/claude-code") {
			version, _ := release.Parse(gjson.Get(manifest.text, "version").Str)
			return version
		}
	}
	return 0
}
