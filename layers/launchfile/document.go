package launchfile

import (
	"cmp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v4"

	"permtui/layers/jsondoc"
)

// A document is a parsed YAML file.
type document struct {
	root    *yaml.Node
	lines   []string
	starts  []int // of each line, and then the end of the file
	digests map[*yaml.Node]string
}

// parseDocument stops at the tree, where an alias is only a pointer.
func parseDocument(text string) (*document, error) {
	var file yaml.Node
	if err := yaml.Unmarshal([]byte(strings.TrimPrefix(text, jsondoc.ByteOrderMark)), &file); err != nil {
		return nil, err
	}
	d := &document{lines: strings.SplitAfter(text, "\n"), starts: []int{0}, digests: map[*yaml.Node]string{}}
	for _, line := range d.lines {
		d.starts = append(d.starts, d.starts[len(d.starts)-1]+len(line))
	}
	if len(file.Content) > 0 {
		d.root = file.Content[0]
	}
	return d, nil
}

// A member is a key of a mapping, with its value.
type member struct{ key, value *yaml.Node }

func behindAlias(node *yaml.Node) *yaml.Node { return cmp.Or(node.Alias, node) }

func membersOf(node *yaml.Node) (members []member) {
	if node == nil || node.Kind != yaml.MappingNode {
		return nil
	}
	for pair := range slices.Chunk(node.Content, 2) {
		members = append(members, member{pair[0], behindAlias(pair[1])})
	}
	return members
}

// find follows keys. It is nil where one is missing.
func find(node *yaml.Node, keys ...string) *yaml.Node {
	if node == nil || len(keys) == 0 {
		return node
	}
	for i := 0; node.Kind == yaml.MappingNode && i+1 < len(node.Content); i += 2 {
		if node.Content[i].Value == keys[0] {
			return find(behindAlias(node.Content[i+1]), keys[1:]...)
		}
	}
	return nil
}

// itemsOf returns a list's items, or any other value alone.
func itemsOf(node *yaml.Node) (items []*yaml.Node) {
	switch {
	case node == nil:
		return nil
	case node.Kind != yaml.SequenceNode:
		return []*yaml.Node{node}
	}
	for _, item := range node.Content {
		items = append(items, behindAlias(item))
	}
	return items
}

func textOf(node *yaml.Node) string {
	if node == nil || node.Tag == "!!null" {
		return ""
	}
	return node.Value
}

// span is the lines of a value: its first, and those after it that are set in further.
func (d *document) span(node *yaml.Node) (offset, end int) {
	first := min(max(node.Line, 1), len(d.lines)) - 1
	depth := func(line string) int { return len(line) - len(strings.TrimLeft(line, " ")) }
	next := first + 1
	for next < len(d.lines) && (depth(d.lines[next]) > depth(d.lines[first]) || strings.TrimSpace(d.lines[next]) == "") {
		next++
	}
	return d.starts[first], d.starts[next]
}

// digest differs whenever a value does, but not for its comments or its layout.
func (d *document) digest(node *yaml.Node) string {
	if node == nil {
		return ""
	}
	node = behindAlias(node)
	if known, isKnown := d.digests[node]; isKnown {
		return known
	}
	d.digests[node] = "" // an alias may contain itself
	parts := []string{node.Value}
	for _, child := range node.Content {
		parts = append(parts, d.digest(child))
	}
	d.digests[node] = digestOf(parts...)
	return d.digests[node]
}
