package rule

import (
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
)

// Placeholder stands for a wildcard in a made-up call that people may read.
const Placeholder = "ANYTHING"

// Texts returns commands, names or hosts that the rule matches, with filler for its wildcards.
// With a filler that no other rule holds, another rule matches them all only if it matches whatever this one does.
func (p *Pattern) Texts(filler string) []string {
	switch p.Form {
	case Exact:
		return []string{p.Spec}
	case Prefix:
		words := Fill(p.Key, "")
		return []string{words + " " + filler, words}
	case Domain:
		host := Fill(p.Key, filler)
		if strings.HasPrefix(p.Key, "*") {
			return []string{host, filler + "." + host}
		}
		return []string{host}
	}
	if !strings.Contains(p.Key, "*") {
		return []string{p.Key}
	}
	texts := []string{Fill(p.Key, filler)}
	if p.Form == Wildcard {
		texts = append(texts, Fill(p.Key, filler+" "+filler))
	}
	// A gap between two spaces, or a space at an end, is in no command.
	if bare := Fill(p.Key, ""); bare != "" && bare == SingleSpaced(strings.TrimSpace(bare)) {
		texts = append(texts, bare)
	}
	return texts
}

// Fill puts filler in place of each wildcard of a key.
func Fill(key, filler string) string {
	return strings.ReplaceAll(strings.ReplaceAll(key, "*", filler), LiteralStar, "*")
}

// Paths returns paths below the anchor that a path rule covers, with filler for its wildcards.
func (p *Pattern) Paths(filler string) []string {
	glob := p.globAsWritten()
	depths := []string{""}
	names := []string{filler}
	if strings.Contains(glob, "**") {
		depths = append(depths, filler, strings.Repeat(filler+"/", 3)+filler)
	}
	if strings.Contains(strings.ReplaceAll(glob, "**", ""), "*") {
		names = append(names, "", strings.Repeat(filler, 4))
	}
	var paths []string
	for _, variant := range withoutClasses(glob) {
		for _, deep := range depths {
			for _, name := range names {
				paths = p.addPath(paths, fillPath(variant, filler, name, deep), filler)
			}
		}
	}
	return paths
}

// PathsAlsoIn returns paths of the rule that are likely to be other's too: each lends the other its names.
func (p *Pattern) PathsAlsoIn(other *Pattern, filler string) []string {
	var paths []string
	for _, pair := range [][2]*Pattern{{p, other}, {other, p}} {
		glob := withoutClasses(pair[0].globAsWritten())[0]
		lent := fillPath(withoutClasses(pair[1].globAsWritten())[0], filler, filler, "")
		folder, name := path.Split(lent)
		paths = p.addPath(paths, fillPath(glob, filler, name, folder), filler)
		paths = p.addPath(paths, fillPath(glob, filler, filler, lent), filler)
	}
	return paths
}

// addPath adds a selected path and a file in it, the likelier of the two first.
func (p *Pattern) addPath(paths []string, selected, filler string) []string {
	inside := strings.TrimPrefix(selected+"/"+filler, "/")
	both := [...]string{selected, inside}
	if strings.HasSuffix(p.Spec, "/**") || strings.HasSuffix(p.Spec, "/") {
		both = [...]string{inside, selected}
	}
	for _, each := range both {
		if each != "" && !slices.Contains(paths, each) {
			paths = append(paths, each)
		}
	}
	return paths
}

// globAsWritten is the key, in the case that its author used.
func (p *Pattern) globAsWritten() string {
	_, glob, _ := splitPath(p.Spec)
	if strings.HasPrefix(p.Key, anyDepth) && !strings.HasPrefix(glob, anyDepth) {
		return anyDepth + glob
	}
	return glob
}

// fillPath puts deep in place of each **, name for each * and the start of filler for each ?.
func fillPath(glob, filler, name, deep string) string {
	var filled strings.Builder
	filled.WriteByte('/')
	for i := 0; i < len(glob); i++ {
		switch {
		case glob[i] == '\\' && i+1 < len(glob):
			i++
			filled.WriteByte(glob[i])
		case isGlobstar(glob, i):
			i++
			filled.WriteString(deep)
		case glob[i] == '*':
			filled.WriteString(name)
		case glob[i] == '?':
			filled.WriteByte(filler[0])
		default:
			filled.WriteByte(glob[i])
		}
	}
	return path.Clean(filled.String())[1:]
}

// isGlobstar reports whether a ** that is a whole part of the path starts at i.
func isGlobstar(glob string, i int) bool {
	rest, doubled := strings.CutPrefix(glob[i:], "**")
	return doubled && (i == 0 || glob[i-1] == '/') && (rest == "" || rest[0] == '/')
}

const classMembers = "abcdefghijklmnopqrstuvwxyz0123456789._-+@%=,~# "

// withoutClasses spells out a glob for each choice of members of its [classes].
// Once there are many spellings, a further class varies in the first of them alone.
func withoutClasses(glob string) []string {
	const manySpellings, mostSpellings = 128, 256
	spellings := []string{""}
	for {
		start, end := firstClass(glob)
		if start < 0 {
			break
		}
		members := membersOf(glob[start:end])
		if len(spellings) > mostSpellings {
			members = members[:1]
		}
		var longer []string
		for _, spelling := range spellings {
			for _, member := range members {
				longer = append(longer, spelling+glob[:start]+member)
			}
			if len(spellings)*len(members) > manySpellings {
				members = members[:1]
			}
		}
		spellings = longer
		glob = glob[end:]
	}
	for i := range spellings {
		spellings[i] += glob
	}
	return spellings
}

// firstClass spans the first [class] of a glob. start is -1 if there is none.
func firstClass(glob string) (start, end int) {
	for i := 0; i < len(glob); i++ {
		switch glob[i] {
		case '\\':
			i++
		case '[':
			length := strings.IndexByte(glob[i:], ']')
			if length < 0 {
				return -1, 0
			}
			return i, i + length + 1
		}
	}
	return -1, 0
}

func membersOf(class string) []string {
	var members []string
	for _, member := range classMembers {
		if doublestar.MatchUnvalidated(strings.ToLower(class), string(member)) {
			members = append(members, string(member))
		}
	}
	for _, named := range class[1 : len(class)-1] {
		if len(members) == 0 && doublestar.MatchUnvalidated(class, string(named)) {
			members = append(members, `\`+string(named))
		}
	}
	if members == nil {
		return []string{""}
	}
	return members
}
