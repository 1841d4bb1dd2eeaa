package compare

import (
	"cmp"
	"slices"

	"permtui/resolve"
	"permtui/resolve/programs"
	"permtui/resolve/rule"
)

// forCaller gives a difference the example that the caller has asked for.
func (c *comparison) forCaller(both sides, d Difference) Difference {
	const mostRead = 500 // among thousands of changed rules, few are read
	c.given++
	if c.given > mostRead && d.Rule != nil {
		return d
	}
	if c.IsForReview {
		d.Example = both.exampleForReview(&d)
	}
	d.Example = d.Example.natural(c.chooser)
	return d
}

// exampleForReview prefers the worst that a rule allows to an everyday call, and the starting mode to any other.
func (c sides) exampleForReview(d *Difference) *Example {
	if c.from != Here && c.only == nil || d.Example != nil && (d.Example.In.Skill != nil || d.Example.In.Subagent != nil) {
		return d.Example
	}
	var calls []resolve.Call
	if d.Rule != nil && d.Example != nil && d.Loosens {
		if worst := programs.WorstCommand(&d.Rule.Pattern); worst != "" {
			calls = append(calls, resolve.Call{Tool: d.Rule.Tool, Subject: worst})
		}
	}
	if d.Example != nil {
		call := d.Example.Call
		if call.Tool == rule.Edit { // an edit needs the file's text, and a write does not
			calls = append(calls, resolve.Call{Tool: rule.Write, Subject: call.Subject})
		}
		calls = append(calls, call)
	} else if d.Kind == OfMode {
		calls = callOfEachKind(c.after)
	}
	if c.only != nil && d.Rule != nil && !d.Gained {
		isNotItsCall := func(call resolve.Call) bool { return c.before.Decide(call, *c.only).Rule != d.Rule }
		calls = append(calls, slices.DeleteFunc(callOfEachKind(c.after), isNotItsCall)...)
	}
	// With no mode set, a headless conversation starts in Manual, where rules show best.
	found := c.firstExample(calls, resolve.Situation{Surface: resolve.Headless}, d.Loosens)
	if found == nil && d.Example != nil {
		found = c.firstExample(calls, resolve.Situation{Surface: resolve.Headless, Mode: d.Example.In.Mode}, d.Loosens)
	}
	return cmp.Or(found, d.Example)
}

func (c sides) firstExample(calls []resolve.Call, in resolve.Situation, loosens bool) *Example {
	for _, call := range calls {
		before, after := c.before.Decide(call, in), c.after.Decide(call, in)
		example := c.newExample(in, call, before, after)
		isClear := c.only != nil || !before.Unanswered && !after.Unanswered
		if example.Before != example.After && example.Loosens() == loosens && isClear {
			return example
		}
	}
	return nil
}
