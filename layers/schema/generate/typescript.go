package main

import (
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// A node is the part of JSON Schema that the SDK's types need. The zero value admits anything.
type node struct {
	Type       string            `json:"type,omitempty"`
	Enum       []json.RawMessage `json:"enum,omitempty"`
	AnyOf      []*node           `json:"anyOf,omitempty"`
	Items      *node             `json:"items,omitempty"`
	MinItems   int               `json:"minItems,omitempty"`
	Properties map[string]*node  `json:"properties,omitempty"`
	Required   []string          `json:"required,omitempty"`
	Others     *node             `json:"additionalProperties,omitempty"`
}

var tokenPattern = regexp.MustCompile(`(?s)/\*.*?\*/|//[^\n]*|'[^']*'|"[^"]*"|[\w$]+|\.\.\.|\S`)

// A parser reads the TypeScript in which the SDK declares plain data. It stops at anything else.
type parser struct {
	tokens []string
	err    error
}

func parseInterface(declarations, name string) (*node, error) {
	_, rest, found := strings.Cut(declarations, "interface "+name+" ")
	if !found {
		return nil, fmt.Errorf("there is no interface %s", name)
	}
	body, _, _ := strings.Cut(rest, "\n}")
	isComment := func(token string) bool { return strings.HasPrefix(token, "/") }
	p := parser{tokens: slices.DeleteFunc(tokenPattern.FindAllString(body+"\n}", -1), isComment)}
	parsed := p.single()
	if p.err != nil {
		return nil, fmt.Errorf("in %s: %w", name, p.err)
	}
	return parsed, nil
}

func (p *parser) next() string {
	if len(p.tokens) == 0 {
		p.fail("it ends early")
		return ""
	}
	token := p.tokens[0]
	p.tokens = p.tokens[1:]
	return token
}

// takes passes over the next token if it is the wanted one.
func (p *parser) takes(wanted string) bool {
	if len(p.tokens) == 0 || p.tokens[0] != wanted {
		return false
	}
	p.next()
	return true
}

func (p *parser) expect(tokens ...string) {
	for _, wanted := range tokens {
		if !p.takes(wanted) {
			p.fail("no " + wanted)
		}
	}
}

func (p *parser) fail(what string) {
	if p.err == nil {
		p.err = fmt.Errorf("%s before %q", what, p.tokens[:min(len(p.tokens), 8)])
	}
}

// union reads A | B, and gathers its literals into one enum.
func (p *parser) union() *node {
	p.takes("|")
	var choices []*node
	for more := true; more; {
		choice := p.lists()
		at := slices.IndexFunc(choices, func(earlier *node) bool { return earlier.Enum != nil })
		if at >= 0 && choice.Enum != nil {
			choices[at].Enum = append(choices[at].Enum, choice.Enum...)
		} else {
			choices = append(choices, choice)
		}
		more = p.takes("|")
	}
	if len(choices) == 1 {
		return choices[0]
	}
	return &node{AnyOf: choices}
}

// lists reads A, A[] and A[][].
func (p *parser) lists() *node {
	read := p.single()
	for p.takes("[") {
		p.expect("]")
		read = &node{Type: "array", Items: read}
	}
	for p.takes("&") {
		p.lists() // it only ever adds "and any other key"
	}
	return read
}

func (p *parser) single() *node {
	token := p.next()
	switch {
	case token == "{":
		return p.object()
	case token == "[":
		return p.tuple()
	case token == "(":
		inner := p.union()
		p.expect(")")
		return inner
	case token == "string" || token == "number" || token == "boolean" || token == "null":
		return &node{Type: token}
	case token == "unknown":
		return &node{}
	case strings.HasPrefix(token, "'") || strings.HasPrefix(token, `"`):
		return &node{Enum: []json.RawMessage{[]byte(strconv.Quote(token[1 : len(token)-1]))}}
	case json.Valid([]byte(token)):
		return &node{Enum: []json.RawMessage{[]byte(token)}}
	}
	p.fail("the type " + token + " is not understood")
	return &node{}
}

func (p *parser) object() *node {
	object := &node{Type: "object", Properties: map[string]*node{}}
	for p.err == nil && !p.takes("}") {
		if p.takes("[") {
			p.expect("k", ":", "string", "]", ":")
			object.Others = p.union()
		} else {
			p.property(object)
		}
		p.takes(";")
	}
	return object
}

func (p *parser) property(object *node) {
	name := strings.Trim(p.next(), `'"`)
	if !p.takes("?") {
		object.Required = append(object.Required, name)
	}
	p.expect(":")
	object.Properties[name] = p.union()
}

// tuple reads [A, ...A[]] and [A, A], which the SDK uses for lists that are not empty.
func (p *parser) tuple() *node {
	list := &node{Type: "array"}
	for p.err == nil && !p.takes("]") {
		if p.takes("...") {
			p.union()
		} else {
			list.Items = p.union()
			list.MinItems++
		}
		p.takes(",")
	}
	return list
}
