package resolve

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"permtui/layers/host"
	"permtui/layers/settings"
	"permtui/resolve/powershell"
	"permtui/resolve/rule"
	"permtui/resolve/shell"
)

// examineFiles checks a cmdlet's files. A deny for any of them counts, and else the first objection.
func (p *powerShellJudge) examineFiles(command *powershell.Command) (first Reason) {
	files := command.Files(p.isOnWindows())
	family := rule.Read
	if files.Use == powershell.Changes {
		family = rule.Edit
	}
	switch {
	case files.Use == powershell.Unchecked:
	case p.movesFirst:
		first = Reason{Cause: Unfollowed, Obstacle: "Claude Code cannot tell which files it uses after it changes the folder"}
	case slices.ContainsFunc(files.Names, isUnknown) && p.SwitchedOn(settings.BlockReads) != nil:
		first = p.unchecked("")
	case files.Unfollowed != "":
		first = Reason{Cause: Unfollowed, Obstacle: files.Unfollowed}
	}
	removes := command.Name() == "remove-item"
	for _, name := range files.Names {
		reason := p.examineName(family, name, removes)
		if removes && (files.IsRecursive || files.MayBeNative) && reason.Cause.Runs() &&
			host.Within(p.Dir, p.placeOf(name.Value)) {
			reason = Reason{Cause: Unfollowed, Obstacle: "it removes the working directory"}
		}
		if reason.Cause == DenyRule {
			return reason
		}
		if first.Cause.Runs() && files.Use != powershell.Unchecked {
			first = reason
		}
	}
	return first
}

func isUnknown(word powershell.Word) bool { return word.Unknown }

// placeOf is where a name leads. PowerShell takes both slashes on every system.
func (p *powerShellJudge) placeOf(name string) string {
	return p.Absolute(p.Dir, p.withDrive(strings.ReplaceAll(name, `\`, "/")))
}

// A name starts with a drive of PowerShell's if it matches one of these. On Windows, a letter and a slash is a disk.
var (
	driveElsewhere = regexp.MustCompile(`^[[:alnum:]]+:`)
	driveOnWindows = regexp.MustCompile(`^[[:alnum:]]{2,}:|^[[:alpha:]]:([^/]|$)`)
)

// examineName checks one file that a cmdlet reads or changes.
func (p *powerShellJudge) examineName(family string, word powershell.Word, removes bool) Reason {
	unfollowed := Reason{Cause: Unfollowed, Obstacle: "Claude Code cannot tell where " + word.Raw + " leads"}
	name := strings.ReplaceAll(word.Value, `\`, "/")
	if _, after, hasProvider := strings.Cut(name, "::"); hasProvider {
		name = after
	}
	drive := driveElsewhere
	if p.isOnWindows() {
		drive = driveOnWindows
	}
	if word.Unknown || drive.MatchString(name) || strings.HasPrefix(name, "//") {
		return unfollowed
	}
	hasOddTilde := strings.HasPrefix(name, "~") && name != "~" && !strings.HasPrefix(name, "~/")
	isOdd := hasOddTilde || backtracks(name) || strings.ContainsAny(name, "$%`'\"*?[") ||
		strings.Contains(word.Value, "::")
	if strings.ContainsAny(name, "*?[") {
		name, _ = shell.CutAtWildcard(name)
	}
	place := p.placeOf(strings.ReplaceAll(name, "`", ""))
	if denied := p.path(settings.Deny, family, place); denied != nil {
		return Reason{Cause: DenyRule, Rule: denied, Path: place}
	}
	switch reason := p.examinePlace(family, place); {
	case isOdd:
		return unfollowed
	case reason.Cause == Protected && !removes && host.Within(place, path.Join(p.Dir, ".git")):
		return Reason{Cause: Unfollowed, Obstacle: "it writes in .git, where a hook could be planted"}
	case family == rule.Edit && reason.Cause.Runs() && reason.Cause != OwnFolder && !p.mayWrite(place):
		const why = " counts as a file that it changes, and no Edit rule allows that"
		return Reason{Cause: Redirects, Path: place, Obstacle: word.Raw + why}
	default:
		return reason
	}
}

func (p *powerShellJudge) mayWrite(place string) bool {
	return p.acceptsEdits() || p.path(settings.Allow, rule.Edit, place) != nil
}

func (p *powerShellJudge) examineRedirect(target powershell.Word) Reason {
	if reason := p.examineName(rule.Edit, target, false); reason.Cause.isFirm() {
		return reason
	}
	return Reason{Cause: Compound, Obstacle: "it redirects to a file" + soOnlyTheWholeTool}
}

// examineProgramFiles asks about a program's file that is outside or denied, and about a wildcard that may be one.
func (p *powerShellJudge) examineProgramFiles(command *powershell.Command, isReadOnly bool) Reason {
	names := command.ProgramFiles()
	mayExpand := names
	if isReadOnly && command.IsProgram() {
		mayExpand = command.Args()
	}
	if p.isOnWindows() {
		mayExpand = nil
	}
	if at := slices.IndexFunc(mayExpand, powershell.Word.IsGlob); at >= 0 {
		return Reason{Cause: Unchecked, Obstacle: mayExpand[at].Raw + " could stand for any file"}
	}
	for _, name := range names {
		place := p.placeOf(name.Value)
		switch reason := p.examinePlace(rule.Read, place); {
		case name.MayBeSwitch() && !IsTopFolder(name.Value[1:]):
		case p.path(settings.Deny, rule.Read, place) != nil:
			return Reason{Cause: Unchecked, Obstacle: "a deny rule covers " + name.Raw}
		case backtracks(name.Value) || name.IsList:
			return Reason{Cause: Unchecked, Obstacle: name.Raw + " could lead anywhere"}
		case !reason.Cause.Runs():
			return reason
		}
	}
	return Reason{}
}

// examineRemoval refuses to remove home, a disk, a folder at its top, or all that a folder holds.
func (p *powerShellJudge) examineRemoval(command *powershell.Command) Reason {
	targets, throughCmd := command.Removals(p.isOnWindows())
	for _, target := range targets {
		name := strings.ReplaceAll(target.Value, `\`, "/")
		place := p.placeOf(name)
		isEverything := path.Base(name) == "*" && !throughCmd
		// A drive's name counts on every system.
		isDrive := driveElsewhere.MatchString(name) && strings.Count(strings.TrimRight(name, "/"), "/") < 2
		if isEverything || isDrive && name[1] == ':' || p.isTopOfDisk(place) || p.isHome(place) {
			return Reason{Cause: Blocked, Obstacle: "Claude Code never lets PowerShell remove " + target.Raw}
		}
	}
	return Reason{}
}

func (p *powerShellJudge) makesGitInternals(command powershell.Command) bool {
	files := command.Files(p.isOnWindows())
	makes := files.Use == powershell.Changes && command.Name() != "remove-item"
	return command.Unpacks() || makes && slices.ContainsFunc(files.Names, func(name powershell.Word) bool {
		return isGitInternal(strings.ReplaceAll(name.Value, `\`, "/"))
	})
}

// mayPlantAProgram is for Windows, which looks for a program in the current folder first.
func (p *powerShellJudge) mayPlantAProgram() bool {
	names := map[string]bool{}
	for i := range p.Commands {
		names[p.Commands[i].Name()] = true
	}
	return slices.ContainsFunc(p.Commands, func(command powershell.Command) bool {
		files := command.Files(true)
		isACommand := func(file powershell.Word) bool {
			return path.Ext(file.Value) != "" && names[powershell.Fold(file.Value)]
		}
		return command.Unpacks() || files.Use == powershell.Changes && slices.ContainsFunc(files.Names, isACommand)
	})
}
