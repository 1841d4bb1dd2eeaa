package layers_test

import (
	"os"
	"testing"

	"permtui/layers/host"
	. "permtui/layers/layerstest"
)

func TestAServerThatOnlyAFileNamesIsNotContacted(t *testing.T) {
	t.Parallel()
	const onShare = "/UNC/server/share/a"
	w := OnWindows(t, Files{onShare: "x"})
	if w.Exists(w.PathFrom(WindowsProject, `\\server\share\a`)) {
		t.Error("it looked at the share")
	}
	if !w.Exists(w.Path(`\\server\share\a`)) {
		t.Error("it does not look at a share that the user names")
	}
}

func TestAPathTakesTheCaseOfTheDisk(t *testing.T) {
	t.Parallel()
	w := OnWindows(t, nil)
	if got := w.InTrueCase(w.Path(`c:\USERS\Dev\app\New`)); got != WindowsProject+"/New" {
		t.Error(got)
	}
}

func TestAFileThatIsBeingReadCanBeMoved(t *testing.T) {
	t.Parallel()
	w := With(t, Files{Local: "{}"})
	file, err := host.NewGate(w.Machine, Project, host.Consent{}).Open(Local, host.InRepository)
	Must(t, err)
	defer file.Close()
	Must(t, os.Rename(w.OnDisk(Local), w.OnDisk(Shared)))
}
