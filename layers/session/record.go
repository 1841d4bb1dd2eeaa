package session

import "unsafe"

// A record is the fields of one transcript line that bear on permissions. Its
// strings lie in the line's buffer: clone any that must outlive it.
type record struct {
	kind, mode, dir, stamp, version, messageID string
	blocks                                     []block

	// These say what became of a call: its toolDenialKind, and the fields of its permissionDecision.
	denial, source, decision, reasonType string
	isSandboxed, hasViolations           bool
}

// A block is one part of a message.
type block struct {
	kind, id, tool string
	input, content string // as JSON
	failed         bool
}

// parse reads a line in one pass, and reports whether it is a whole record that may bear on permissions.
func (r *record) parse(line []byte) bool {
	*r = record{blocks: r.blocks[:0]}
	c := &cursor{rest: unsafe.String(unsafe.SliceData(line), len(line))}
	for key := range c.members {
		switch key {
		case "type":
			r.kind = c.text()
		case "permissionMode":
			r.mode = c.text()
		case "cwd":
			r.dir = c.text()
		case "timestamp":
			r.stamp = c.text()
		case "version":
			r.version = c.text()
		case "toolDenialKind":
			r.denial = c.text()
		case "sandboxed":
			r.isSandboxed = c.value() == "true"
		case "sandboxViolations":
			for range c.items {
				r.hasViolations = c.value() != ""
			}
		case "message":
			r.parseMessage(c)
		case "toolUseResult":
			r.skipSecondCopy(c)
		case "permissionDecision":
			r.parseDecision(c)
		default:
			c.value()
		}
	}
	return !c.isBroken
}

// skipSecondCopy passes over a result as the tool gave it. A command's output stands there again, and comparing it
// with the first copy is many times faster than looking for its end.
func (r *record) skipSecondCopy(c *cursor) {
	for range c.members {
		if len(r.blocks) == 0 || !c.acceptValue(r.blocks[0].content) {
			c.value()
		}
	}
}

func (r *record) parseDecision(c *cursor) {
	for key := range c.members {
		switch value := c.text(); key {
		case "source":
			r.source = value
		case "decision":
			r.decision = value
		case "reasonType":
			r.reasonType = value
		}
	}
}

func (r *record) parseMessage(c *cursor) {
	for key := range c.members {
		switch key {
		case "id":
			r.messageID = c.text()
		case "content":
			for range c.items {
				r.blocks = append(r.blocks, parseBlock(c))
			}
			if len(r.blocks) == 1 && r.blocks[0].kind == "thinking" {
				c.fail() // the rest of the line is of no use either
			}
		default:
			c.value()
		}
	}
}

func parseBlock(c *cursor) (b block) {
	for key := range c.members {
		switch key {
		case "type":
			b.kind = c.text()
		case "id", "tool_use_id":
			b.id = c.text()
		case "name":
			b.tool = c.text()
		case "input":
			b.input = c.value()
		case "content":
			b.content = c.value()
		case "is_error":
			b.failed = c.value() == "true"
		default:
			c.value()
		}
	}
	return b
}
