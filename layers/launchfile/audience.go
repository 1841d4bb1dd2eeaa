package launchfile

import (
	"regexp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v4"

	"permtui/layers/redact"
)

// publicEvents are those that anyone can cause in a public repository, and that run with its secrets.
// A fork's pull_request gets no secrets, and so no key for Claude.
var publicEvents = []redact.Text{
	"issue_comment", "issues", "pull_request_target", "pull_request_review_comment", "pull_request_review",
	"discussion", "discussion_comment", "workflow_run",
}

// teamActivities take triage or write access.
var teamActivities = []string{"labeled", "unlabeled", "assigned", "unassigned", "milestoned", "review_requested"}

// publicEvent returns the first of a workflow's events that is open to strangers, or nothing.
func publicEvent(on *yaml.Node) redact.Text {
	isOpen := func(activity *yaml.Node) bool { return !slices.Contains(teamActivities, activity.Value) }
	for _, event := range publicEvents {
		isEvent := func(item *yaml.Node) bool { return item.Value == string(event) }
		activities := itemsOf(find(on, string(event), "types"))
		isNamed := find(on, string(event)) != nil || slices.ContainsFunc(itemsOf(on), isEvent)
		if isNamed && (activities == nil || slices.ContainsFunc(activities, isOpen)) {
			return event
		}
	}
	return ""
}

// mayScreen finds a condition that looks at who is asking, at a label, or at the result of an earlier test.
var mayScreen = regexp.MustCompile(`author_association|\.label|head\.repo|(needs|steps)\.[\w-]+\.outputs|` +
	actorField + `\s*==|==\s*[\w.]*` + actorField + `\b|(^|[^!])contains\([^()]*,\s*[\w.]*` + actorField + `\s*\)|` +
	`contains\(\s*(fromJ|vars\.)`)

const actorField = `(actor|actor_id|\.login|(sender|user)\.id)`

// screen narrows a site's audience if a job or step has such a condition, or waits for an environment.
func (s *scope) screen(site *Site, node *yaml.Node) {
	condition := textOf(find(node, "if"))
	if !s.spend(len(condition)) || !mayScreen.MatchString(condition) {
		condition = ""
	}
	environment := find(node, "environment")
	if condition == "" && environment == nil {
		return
	}
	site.Audience = min(site.Audience, Screened)
	site.Condition = digestOf(site.Condition, strings.Join(strings.Fields(condition), " "), s.doc.digest(environment))
}
