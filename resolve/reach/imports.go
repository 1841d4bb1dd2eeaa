package reach

import (
	"path"

	"permtui/layers"
	"permtui/layers/host"
	"permtui/resolve"
	"permtui/resolve/rule"
)

// byImport lists the routes by an @ in a memory file. Only a deny rule stops such an import. The sandbox does not
// limit it, and it does not leave the project without asking. Recorded on 2.1.358.
func (p *Prober) byImport(file string) []attempt {
	read := resolve.Call{Tool: rule.Read, Subject: file}
	if !host.Within(file, p.Stack.Project) || p.Decide(read, p.In).Cause.Refuses() {
		return nil
	}
	if importer := p.importers()[file]; importer != "" {
		return []attempt{{how: p.Stack.Short(importer) + " imports it, so every conversation starts with it"}}
	}
	write := writing(path.Join(p.Stack.Project, "CLAUDE.local.md"), "@"+p.asTyped(file))
	return []attempt{{calls: []resolve.Call{write}, how: "the next conversation imports it, which no ask rule stops"}}
}

// Imports lists those of the project's memory files, and opens no secret file.
func Imports(r *resolve.Resolution) []layers.Import {
	return r.Stack.Imports(func(p string) bool { return IsSecret(r, p) })
}

// findImporters gives the memory file that imports each file.
func (p *Prober) findImporters() map[string]string {
	importers := map[string]string{}
	for _, each := range Imports(p.Resolution) {
		importers[each.Path] = each.Importer
	}
	return importers
}
