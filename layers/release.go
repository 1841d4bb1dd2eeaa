package layers

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/tidwall/gjson"
)

// A Release is a Claude Code version. Releases compare with < and >.
type Release int

const releasePlace = 10_000

// Series21 plus n is release 2.1.n.
const Series21 Release = (2*releasePlace + 1) * releasePlace

// NewestRecorded is the latest release that the conformance cases cover.
const NewestRecorded = Series21 + 358

// ParseRelease reads a version such as 2.1.358.
func ParseRelease(text string) (Release, error) {
	var major, minor, patch uint16
	_, err := fmt.Sscanf(strings.TrimPrefix(text, "v"), "%d.%d.%d", &major, &minor, &patch)
	if err != nil || max(major, minor, patch) >= releasePlace {
		return 0, fmt.Errorf("%q is not a version such as %s", text, NewestRecorded)
	}
	return (Release(major)*releasePlace+Release(minor))*releasePlace + Release(patch), nil
}

func (r Release) String() string {
	return fmt.Sprintf("%d.%d.%d", r/releasePlace/releasePlace, r/releasePlace%releasePlace, r%releasePlace)
}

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
func (g *Gate) installedRelease() Release {
	for _, dir := range g.searchPath() {
		for _, name := range g.programNames("claude") {
			if program := path.Join(dir, name); g.Exists(program) {
				return g.releaseOf(g.Resolve(program))
			}
		}
	}
	return 0
}

func (g *Gate) releaseOf(program string) Release {
	// The native installer and Homebrew name a file or folder after the version.
	if _, tail, named := strings.Cut(program, "/claude"); named {
		for _, part := range slices.Backward(strings.Split(tail, "/")) {
			if release, err := ParseRelease(part); err == nil {
				return release
			}
		}
	}
	dir := path.Dir(program)
	for _, pkg := range []string{dir, path.Dir(dir), dir + "/node_modules/@anthropic-ai/claude-code"} {
		manifest := g.Read(pkg+"/package.json", OnHost)
		if strings.HasPrefix(gjson.Get(manifest.text, "name").Str, "@anthropic-ai/claude-code") {
			release, _ := ParseRelease(gjson.Get(manifest.text, "version").Str)
			return release
		}
	}
	return 0
}
