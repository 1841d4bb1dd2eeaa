package advise

import (
	"path"

	"permtui/layers/redact"
	"permtui/resolve"
	"permtui/resolve/rule"
)

// Reach says in words how far a sound rule reaches.
func Reach(r *resolve.Resolution, of *resolve.Rule) redact.Text {
	words := redact.Show(of.Words())
	switch of.Form {
	case rule.WholeTool:
		return "every use of " + words
	case rule.Exact:
		return "exactly `" + words + "`, with no further arguments"
	case rule.Prefix:
		return "`" + words + "`, alone or with any arguments"
	case rule.Domain:
		return "every page on " + words
	case rule.Parameter:
		return "every " + redact.Show(of.Tool) + " call with " + words
	case rule.Path:
		verb := redact.Text("reading ")
		base := r.Stack.Tilde(r.Base(of))
		if of.Tool == rule.Edit {
			verb = "changing "
		}
		if of.Negated() {
			verb = "an exception to the rules above it, for "
		}
		elsewhere := redact.Text("")
		if len(r.Bases(of)) > 1 {
			elsewhere = ", and the same in each additional directory"
		}
		if name := redact.TrimPrefix(words, "**/"); name != words {
			return verb + name + " at any depth in " + base + elsewhere
		}
		return verb + redact.Show(path.Join(string(base), string(words))) + " and everything below it" + elsewhere
	}
	return "`" + words + "`, where * is any text, spaces and options included"
}
