package extension

import (
	"cmp"
	"slices"
	"strings"

	"github.com/tidwall/gjson"
	"go.yaml.in/yaml/v3"

	"permtui/layers/jsondoc"
	"permtui/layers/settings"
)

// parseLeniently returns the mapping in front, or nil. Where YAML refuses it, Claude Code tries again with each
// value that holds YAML's punctuation taken as plain text. Recorded: "S broken yaml".
func parseLeniently(front string) *yaml.Node {
	if root := parseMapping(front); root != nil {
		return root
	}
	var mended strings.Builder
	for line := range strings.Lines(front) {
		key, value, _ := strings.Cut(line, ": ")
		value = strings.TrimSpace(value)
		isTopKey := key != "" && strings.Trim(key, keyCharacters) == ""
		isPunctuated := strings.ContainsAny(value, "{}[]*&#!|>%@`") || strings.Contains(value, ": ")
		if isTopKey && isPunctuated && parseMapping(line) == nil {
			line = key + ": " + jsondoc.Quote(value) + "\n"
		}
		body := strings.TrimLeft(line, "\t")
		mended.WriteString(strings.Repeat("  ", len(line)-len(body)) + body)
	}
	return parseMapping(mended.String())
}

const keyCharacters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_-"

// parseMapping stops at the tree, where an alias is only a pointer and a repeated key is no error.
func parseMapping(text string) *yaml.Node {
	var file yaml.Node
	if yaml.Unmarshal([]byte(text), &file) != nil || len(file.Content) == 0 {
		return nil
	}
	if root := file.Content[0]; root.Kind == yaml.MappingNode || root.Tag == nullTag {
		return root
	}
	return nil
}

const nullTag = "!!null"

// A document is parsed frontmatter.
type document struct {
	keys       map[string]*yaml.Node // the last value of each
	names      []settings.Entry
	lineStarts []int
	expanded   int // the bytes of rules read so far, which aliases can multiply
}

func newDocument(root *yaml.Node, front string) *document {
	d := &document{keys: membersOf(root), lineStarts: []int{0}}
	for line := range strings.Lines(front) {
		d.lineStarts = append(d.lineStarts, d.lineStarts[len(d.lineStarts)-1]+len(line))
	}
	for pair := range slices.Chunk(root.Content, 2) {
		d.names = append(d.names, settings.Entry{Text: pair[0].Value, Offset: d.offsetOf(pair[0])})
	}
	return d
}

func membersOf(mapping *yaml.Node) map[string]*yaml.Node {
	members := map[string]*yaml.Node{}
	for pair := range slices.Chunk(mapping.Content, 2) {
		members[pair[0].Value] = behindAlias(pair[1])
	}
	return members
}

func behindAlias(node *yaml.Node) *yaml.Node { return cmp.Or(node.Alias, node) }

func (d *document) offsetOf(node *yaml.Node) int {
	return d.lineStarts[min(node.Line, len(d.lineStarts))-1]
}

func (d *document) has(key string) bool { return d.keys[key] != nil }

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
	items := []*yaml.Node{d.keys[key]}
	if d.keys[key].Kind == yaml.SequenceNode {
		items = d.keys[key].Content
	}
	for _, item := range items {
		d.expanded += len(behindAlias(item).Value)
		if behindAlias(item).Tag != "!!str" || d.expanded > maxFrontmatter {
			continue
		}
		for _, text := range settings.SplitList(behindAlias(item).Value) {
			entries = append(entries, settings.Entry{Text: strings.TrimSpace(text), Offset: d.offsetOf(item)})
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

func (d *document) asJSON(key string) *jsonWriter {
	w := &jsonWriter{}
	if d.has(key) {
		w.nodeAt = map[int]*yaml.Node{}
		w.write(d.keys[key])
	}
	return w
}

// result is the zero value if the limit cut the text short.
func (w *jsonWriter) result() gjson.Result {
	if w.values > mostValues {
		return gjson.Result{}
	}
	return jsondoc.Root(w.String())
}

// mostValues stops aliases that multiply, or that contain themselves.
const mostValues = 10_000

// A jsonWriter writes YAML as JSON, and remembers where each value came from.
type jsonWriter struct {
	strings.Builder
	nodeAt map[int]*yaml.Node
	values int
}

func (w *jsonWriter) write(node *yaml.Node) {
	const longestText = 16 * maxFrontmatter
	w.values++
	if w.Len() > longestText {
		w.values = mostValues + 1
	}
	if w.values > mostValues {
		return
	}
	w.nodeAt[w.Len()] = node
	switch node = behindAlias(node); {
	case node.Kind == yaml.MappingNode:
		w.writeAll(node.Content, "{", ":,", "}")
	case node.Kind == yaml.SequenceNode:
		w.writeAll(node.Content, "[", ",", "]")
	case node.Tag != "!!str" && gjson.Valid(node.Value):
		w.WriteString(node.Value)
	default:
		w.WriteString(jsondoc.Quote(node.Value))
	}
}

// writeAll puts the separators between the nodes, each in turn.
func (w *jsonWriter) writeAll(nodes []*yaml.Node, opening, separators, closing string) {
	w.WriteString(opening)
	for i, node := range nodes {
		if i > 0 {
			w.WriteByte(separators[(i-1)%len(separators)])
		}
		w.write(node)
	}
	w.WriteString(closing)
}
