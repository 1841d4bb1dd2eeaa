package extension

import (
	"cmp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v4"

	"permtui/layers/settings"
)

// A document is parsed frontmatter.
type document struct {
	source     string
	keys       map[string]*yaml.Node // the last value of each
	names      []settings.Entry
	lineStarts []int
	expanded   int // the bytes of rules and the merged values so far, which aliases can multiply
}

func newDocument(root *yaml.Node, front string) *document {
	d := &document{source: front, keys: map[string]*yaml.Node{}, lineStarts: []int{0}}
	for _, line := range linesOf(front) {
		d.lineStarts = append(d.lineStarts, d.lineStarts[len(d.lineStarts)-1]+len(line))
	}
	d.flatten(root)
	for pair := range slices.Chunk(root.Content, 2) {
		d.keys[pair[0].Value] = behindAlias(pair[1])
		d.names = append(d.names, settings.Entry{Text: pair[0].Value, Offset: d.offsetOf(pair[0])})
	}
	return d
}

// flatten makes every key plain text, and puts in the place of each << the members that it brings.
func (d *document) flatten(node *yaml.Node) {
	for _, child := range node.Content {
		d.flatten(child) // an anchor comes before its aliases, so what they point to is flat already
	}
	if node.Kind != yaml.MappingNode {
		return
	}
	var own, merged []*yaml.Node
	for pair := range slices.Chunk(node.Content, 2) {
		key := plainKey(pair[0])
		if key.Value != "<<" {
			own = append(own, key, pair[1])
			continue
		}
		for _, source := range itemsOf(behindAlias(pair[1])) {
			source = behindAlias(source)
			d.expanded += 1 + len(source.Content)
			if source.Kind == yaml.MappingNode && d.expanded <= maxExpanded {
				merged = append(merged, source.Content...)
			}
		}
	}
	node.Content = withNewMembers(own, merged)
}

// withNewMembers adds the pairs of merged whose key is not taken yet.
func withNewMembers(own, merged []*yaml.Node) []*yaml.Node {
	isTaken := map[string]bool{}
	for pair := range slices.Chunk(own, 2) {
		isTaken[pair[0].Value] = true
	}
	for pair := range slices.Chunk(merged, 2) {
		if !isTaken[pair[0].Value] {
			isTaken[pair[0].Value] = true
			own = append(own, pair...)
		}
	}
	return own
}

// plainKey spells a key as JavaScript does, where a list of one item stands for that item.
func plainKey(key *yaml.Node) *yaml.Node {
	const deepest = 100 // an alias may contain itself
	inner := behindAlias(key)
	for i := 0; i < deepest && inner.Kind == yaml.SequenceNode && len(inner.Content) == 1; i++ {
		inner = behindAlias(inner.Content[0])
	}
	return &yaml.Node{Kind: yaml.ScalarNode, Tag: textTag, Value: inner.Value, Line: key.Line}
}

// itemsOf returns a list's items, or any other value alone.
func itemsOf(node *yaml.Node) []*yaml.Node {
	if node.Kind == yaml.SequenceNode {
		return node.Content
	}
	return []*yaml.Node{node}
}

const textTag = "!!str"

// isText reports whether a value is text. A tag that does not fit it changes nothing, and YAML 1.2 has no dates.
func isText(node *yaml.Node) bool {
	isTagged := node.Style&yaml.TaggedStyle != 0
	return node.Kind == yaml.ScalarNode && (node.Tag == textTag || node.Tag == "!!timestamp" || isTagged)
}

func behindAlias(node *yaml.Node) *yaml.Node { return cmp.Or(node.Alias, node) }

func (d *document) offsetOf(node *yaml.Node) int {
	return d.lineStarts[min(node.Line, len(d.lineStarts))-1]
}

func (d *document) has(key string) bool { return d.keys[key] != nil }

// hasText reports whether a key holds text that is not empty.
func (d *document) hasText(key string) bool { return d.text(key) != "" && isText(d.keys[key]) }

func (d *document) text(key string) string {
	if !d.has(key) || d.keys[key].Tag == nullTag {
		return ""
	}
	return d.keys[key].Value
}

// rules reads a list of rules, or one text that holds several.
func (d *document) rules(key string) (entries []settings.Entry) {
	if !d.has(key) {
		return nil
	}
	for _, item := range itemsOf(d.keys[key]) {
		d.expanded += len(behindAlias(item).Value)
		if !isText(behindAlias(item)) || d.expanded > maxExpanded {
			continue
		}
		for _, text := range settings.SplitList(behindAlias(item).Value) {
			entry := settings.Entry{Text: strings.TrimFunc(text, isSpace), Offset: d.offsetOf(item)}
			if entry.Text == "*" {
				return []settings.Entry{entry} // Claude Code then drops the others
			}
			entries = append(entries, entry)
		}
	}
	return entries
}

// hooks reads the hooks key, which has the shape that it has in settings.
func (d *document) hooks() (hooks []settings.Hook, fitsLimit bool) {
	w := d.asJSON(settings.KeyHooks)
	hooks = settings.ParseHooks(w.result())
	for i := range hooks {
		hooks[i].Offset = d.offsetOf(w.nodeAt[hooks[i].Offset])
	}
	return hooks, w.values <= mostValues
}

// servers reads the MCP servers that a subagent defines for itself.
func (d *document) servers() (servers []settings.Server, fitsLimit bool) {
	w := d.asJSON(settings.KeyServers)
	servers = settings.ParseServers(w.result())
	for i := range servers {
		servers[i].Offset = d.offsetOf(w.nodeAt[servers[i].Offset])
	}
	return servers, w.values <= mostValues
}
