package launchfile

import (
	"maps"
	"regexp"
	"strings"

	"go.yaml.in/yaml/v4"
)

// A scope is what a step's expressions can refer to.
type scope struct {
	*parser
	doc         *document
	env, inputs map[string]string
	// sources has a digest for each name that is computed in the file, such as "matrix" or "steps.setup".
	sources map[string]string
	// caller is the step or job in the workflow itself that leads here. It is nil within that workflow.
	caller *Word
	depth  int
	// actionFolder is that of the composite action, whose scripts may lie there.
	actionFolder string
}

var (
	expressions = regexp.MustCompile(`(?s)\$\{\{(.*?)\}\}`)
	references  = regexp.MustCompile(`\b(?:(?:steps|needs|env|inputs)\.[\w-]+|matrix|inputs)\b`)
	literal     = regexp.MustCompile(`^'[^']*'$`)
)

// expand evaluates each expression that is a plain name or a quoted text, and leaves a mark for any other.
func (s *scope) expand(text string) string {
	if !s.spend(len(text)) {
		return ""
	}
	return expressions.ReplaceAllStringFunc(text, func(written string) string {
		value := s.evaluate(written)
		if !s.spend(len(value)) {
			return ""
		}
		return value
	})
}

func (s *scope) evaluate(written string) string {
	expression := strings.TrimSpace(written[len("${{") : len(written)-len("}}")])
	if value, isKnown := s.lookUp(expression); isKnown {
		_, name, _ := strings.Cut(expression, ".")
		return unlessSecret(written, name, value)
	}
	sources := []string{expression}
	for _, name := range references.FindAllString(expression, -1) {
		value, _ := s.lookUp(name)
		context, _, _ := strings.Cut(name, ".")
		if s.spend(len(value)) {
			sources = append(sources, value, s.sources[name], s.sources[context])
		}
	}
	return unknown(written, digestOf(sources...))
}

func (s *scope) lookUp(expression string) (value string, isKnown bool) {
	context, name, _ := strings.Cut(expression, ".")
	switch {
	case expression == "github.workspace":
		return ".", true
	case literal.MatchString(expression):
		return strings.Trim(expression, "'"), true
	case context == "env":
		value, isKnown = s.env[name]
	case context == "inputs":
		value, isKnown = s.inputs[strings.ToLower(name)]
	}
	return value, isKnown
}

// word expands a value. What comes from another file has the place of its caller.
func (s *scope) word(node *yaml.Node) Word {
	word := s.placeOf(node)
	word.Text = s.expand(textOf(node))
	return word
}

func (s *scope) placeOf(node *yaml.Node) (place Word) {
	if s.caller != nil {
		return *s.caller
	}
	if node != nil {
		place.Offset, place.End = s.doc.span(node)
		s.spend(place.End - place.Offset)
	}
	return place
}

// within is the scope with the variables of a workflow, job or step.
func (s *scope) within(node *yaml.Node) *scope {
	inner := *s
	inner.env = maps.Clone(s.env)
	variables := membersOf(find(node, "env"))
	s.spend(stepCost + keyCost*(len(s.env)+len(variables)+len(membersOf(node))))
	for _, variable := range variables {
		inner.env[variable.key.Value] = s.expand(textOf(variable.value))
	}
	return &inner
}
