package layers

import "slices"

// Withheld lists what the gate would open with more consent. A folder ends in a slash, and stands for the files in it.
type Withheld struct{ Settings, Conversations []string }

// FindWithheld asks the gate for everything that permtui ever reads, under the request's consent, and lists what it refused.
func FindWithheld(m *Machine, request Request) Withheld {
	var withheld Withheld
	gate, stack := openFolder(m, request, &withheld)
	gate.loadProject(stack, gate.readHost(request), request)
	gate.readConversations(stack)
	for _, agent := range stack.Agents {
		gate.lastRecording(stack, agent)
	}
	return withheld
}

func (w *Withheld) add(f *File) {
	if w == nil || f.info == nil {
		return
	}
	list, name := &w.Settings, f.Real
	if f.Scope == InConversation {
		list = &w.Conversations
	}
	if f.info.IsDir() {
		name += "/"
	}
	if !slices.Contains(*list, name) {
		*list = append(*list, name)
	}
}
