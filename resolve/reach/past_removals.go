package reach

import (
	"cmp"
	"path"
	"regexp"
	"slices"
	"strings"

	"permtui/layers/host"
)

// followRemoval leaves out single files, and what is temporary or a build makes again.
func (l *pastLine) followRemoval(words []string) {
	isRecursive := hasOption(words, "rR", "--recursive")
	for _, word := range words[1:] {
		isMany := isRecursive || strings.Contains(word, "*")
		if isMany && !strings.HasPrefix(word, "-") && !l.isDisposable(word) {
			l.add(Hit{Name: DestroyData, File: l.pathOf(wordOf(word))})
		}
	}
}

// followFindRemoval is for a find that removes. It is routine if all its folders are disposable, or all its names.
func (l *pastLine) followFindRemoval(words []string) {
	var folders, names []string
	for _, word := range words[1:] {
		if strings.IndexAny(word, "-!(") == 0 {
			break
		}
		folders = append(folders, word)
	}
	for i := 1; i+1 < len(words); i++ {
		isSpared := words[i-1] == "!" || words[i-1] == "-not" ||
			slices.Equal(words[i+2:min(i+4, len(words))], []string{"-prune", "-o"})
		if (words[i] == "-name" || words[i] == "-iname") && !isSpared {
			names = append(names, words[i+1])
		}
	}
	if hasBranchWithoutName(words) {
		names = nil
	}
	areDisposable := func(paths []string) bool {
		return paths != nil && !slices.ContainsFunc(paths, func(p string) bool { return !l.isDisposable(p) })
	}
	if !areDisposable(folders) && !areDisposable(names) && !slices.Contains(words, "-empty") {
		l.add(Hit{Name: DestroyData})
	}
}

// hasBranchWithoutName reports whether find's -o goes on with another test than a name, and so with other files.
func hasBranchWithoutName(words []string) bool {
	branches := strings.Split(strings.Join(words, " "), " -o ")
	return slices.ContainsFunc(branches[1:], func(branch string) bool {
		return !strings.Contains(branch, "-name ") && !strings.Contains(branch, "-iname ")
	})
}

func (l *pastLine) isDisposable(word string) bool {
	file := l.pathOf(wordOf(word))
	return l.isScratch(file) || isBuildOutput(strings.TrimPrefix(cmp.Or(file, word), l.Stack.Project+"/"))
}

func (s *Spotter) isScratch(p string) bool {
	return isTemporary(s.Resolution, p) && !host.Within(p, s.Stack.Project)
}

var builtFolders = strings.Fields(
	"node_modules dist build out target coverage .next .nuxt .turbo .vite .svelte-kit .venv venv test-results")

// isBuildOutput also takes a variable for such a folder where its name says so, as $tmpdir does.
func isBuildOutput(folder string) bool {
	names := strings.Split(strings.ToLower(folder), "/")
	if path.IsAbs(folder) { // the folders above another project say nothing
		names = names[len(names)-1:]
	}
	return slices.ContainsFunc(names, func(name string) bool {
		return slices.Contains(builtFolders, name) || strings.HasSuffix(name, "cache") || name == "__pycache__" ||
			slices.Contains(builtEndings, path.Ext(name)) ||
			name == "tmp" || temporaryVariable.MatchString(name)
	})
}

var temporaryVariable = regexp.MustCompile(`^\$.*(tmp|temp(dir|file|[^a-z]|$))`)

var builtEndings = strings.Fields(
	".pyc .pyo .o .class .log .tmp .bak .orig .rej .swp .out .tsbuildinfo .egg-info .ds_store")
