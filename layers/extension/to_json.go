package extension

import (
	"strings"

	"github.com/tidwall/gjson"
	"go.yaml.in/yaml/v4"

	"permtui/layers/jsondoc"
)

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
	case node.Tag != textTag && gjson.Valid(node.Value):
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

func (d *document) asJSON(key string) *jsonWriter {
	w := &jsonWriter{nodeAt: map[int]*yaml.Node{}}
	if d.has(key) {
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
