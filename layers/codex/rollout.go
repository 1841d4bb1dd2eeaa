package codex

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"permtui/layers"
	"permtui/layers/host"
)

// LastRecording looks through the newest rollouts for one that began in project.
func (Reader) LastRecording(g *host.Gate, home, project string) *layers.Recording {
	const mostRollouts = 500
	paths := []string{host.Under(home, "sessions")}
	for _, suffix := range []string{"", "", "", ".jsonl"} { // year, month, day, file: all sort by time
		var below []string
		for _, dir := range slices.Backward(paths) {
			if len(below) < mostRollouts {
				below = append(g.List(dir, suffix, host.InConversation), below...)
			}
		}
		paths = below
	}
	for _, rollout := range slices.Backward(paths) {
		if recording := readRollout(g, rollout, project); recording != nil {
			return recording
		}
	}
	return nil
}

// readRollout is nil for a session in another project, or one that recorded no settings.
func readRollout(g *host.Gate, rollout, project string) (recording *layers.Recording) {
	markers := []string{"session_meta", "turn_context", "thread_settings_applied"}
	g.EachRecord(rollout, markers, func(record gjson.Result) bool {
		var settings gjson.Result
		switch record.Get("type").Str {
		case "session_meta":
			return g.Path(record.Get("payload.cwd").Str) == project
		case "event_msg":
			settings = record.Get("payload.thread_settings")
		case "turn_context":
			settings = record.Get("payload")
		}
		if settings.Exists() {
			recording = mergeRecord(recording, settings, record.Get("timestamp").Str)
		}
		return true
	})
	return recording
}

func mergeRecord(recording *layers.Recording, settings gjson.Result, stamp string) *layers.Recording {
	recording = cmp.Or(recording, &layers.Recording{Values: map[string]string{}})
	recording.Time, _ = time.Parse(time.RFC3339, stamp)
	approval := settings.Get("approval_policy")
	sandbox := settings.Get("sandbox_policy.type").Str
	switch profile := settings.Get("permission_profile"); profile.Get("type").Str {
	case "disabled":
		sandbox = "danger-full-access"
	case "managed":
		sandbox = "read-only"
		if strings.Contains(profile.Raw, `"write"`) {
			sandbox = "workspace-write"
		}
	}
	if approval.IsObject() {
		approval.Str = "granular"
	}
	for key, value := range map[string]string{
		"approval_policy":    approval.Str,
		"sandbox_mode":       sandbox,
		"approvals_reviewer": settings.Get("approvals_reviewer").Str,
	} {
		recording.Values[key] = cmp.Or(value, recording.Values[key])
	}
	return recording
}
