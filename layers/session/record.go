package session

import (
	"bytes"
	"unsafe"

	"github.com/go-faster/jx"
)

// A record is the fields of one transcript line that bear on permissions. Its
// strings lie in the line's buffer: clone any that must outlive it.
type record struct {
	kind, mode, dir, stamp, version, denial string
	messageID, decidedBy, decision          string
	blocks                                  []block

	decoder jx.Decoder
}

// A block is one part of a message.
type block struct {
	kind, id, tool string
	input, content string // as JSON
	failed         bool
}

// parse reads a line in one pass, and reports whether it is a whole record.
// gjson would pass over a tool's output once for each level above it.
func (r *record) parse(line []byte) bool {
	*r = record{blocks: r.blocks[:0]}
	r.decoder.ResetBytes(line)
	return r.decoder.ObjBytes(r.field) == nil
}

func (r *record) field(d *jx.Decoder, key []byte) error {
	switch string(key) {
	case "type":
		return readText(d, &r.kind)
	case "permissionMode":
		return readText(d, &r.mode)
	case "cwd":
		return readText(d, &r.dir)
	case "timestamp":
		return readText(d, &r.stamp)
	case "version":
		return readText(d, &r.version)
	case "toolDenialKind":
		return readText(d, &r.denial)
	case "message":
		return readObject(d, r.messageField)
	case "permissionDecision":
		return readObject(d, r.decisionField)
	}
	return d.Skip()
}

func (r *record) decisionField(d *jx.Decoder, key []byte) error {
	switch string(key) {
	case "source":
		return readText(d, &r.decidedBy)
	case "decision":
		return readText(d, &r.decision)
	}
	return d.Skip()
}

func (r *record) messageField(d *jx.Decoder, key []byte) error {
	switch {
	case string(key) == "id":
		return readText(d, &r.messageID)
	case string(key) == "content" && d.Next() == jx.Array:
		return d.Arr(func(d *jx.Decoder) error {
			r.blocks = append(r.blocks, block{})
			return readObject(d, r.blocks[len(r.blocks)-1].field)
		})
	}
	return d.Skip()
}

func (b *block) field(d *jx.Decoder, key []byte) error {
	var raw jx.Raw
	var err error
	switch string(key) {
	case "type":
		return readText(d, &b.kind)
	case "id", "tool_use_id":
		return readText(d, &b.id)
	case "name":
		return readText(d, &b.tool)
	case "input":
		raw, err = d.Raw()
		b.input = lent(raw)
	case "content":
		raw, err = d.Raw()
		b.content = lent(raw)
	case "is_error":
		raw, err = d.Raw()
		b.failed = string(bytes.TrimSpace(raw)) == "true"
	default:
		return d.Skip()
	}
	return err
}

// readText and readObject pass over a value of another type, as a later release may write.
func readText(d *jx.Decoder, into *string) error {
	if d.Next() != jx.String {
		return d.Skip()
	}
	text, err := d.StrBytes()
	*into = lent(text)
	return err
}

func readObject(d *jx.Decoder, field func(*jx.Decoder, []byte) error) error {
	if d.Next() != jx.Object {
		return d.Skip()
	}
	return d.ObjBytes(field)
}

func lent(text []byte) string { return unsafe.String(unsafe.SliceData(text), len(text)) }
