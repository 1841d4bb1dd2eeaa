package needs

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"permtui/layers"
	"permtui/layers/host"
	"permtui/layers/redact"
	"permtui/layers/settings"
	"permtui/resolve"
	"permtui/resolve/programs"
	"permtui/resolve/rule"
	"permtui/resolve/shell"
)

const temporaryFolder = "/tmp"

// A search goes through the commands of one line.
type search struct {
	*resolve.Resolution
	Lack
	project *Project
	dir     string // empty after a move to a folder that is not known
}

// Lacking returns what the sandbox withholds from a line that starts in dir.
func (p *Project) Lacking(r *resolve.Resolution, line *resolve.Verdict, dir string) Lack {
	if line.Placement != resolve.Sandboxed {
		return Lack{}
	}
	s := search{Resolution: r, project: p, dir: dir}
	for _, part := range line.Parts {
		s.follow(part.Program)
	}
	if len(line.Parts) == 1 && line.Decision == resolve.Allow && (s.Needs != nil || s.Obstacle != "") {
		s.addExclusion(line.Parts[0].Command)
	}
	return s.Lack
}

// addExclusion is for a command that lacks something for its program's sake, and not for a file that it names.
func (s *search) addExclusion(command *shell.Command) {
	if command == nil || command.FilesUsed() != nil {
		return
	}
	if action := programs.ActionOf(command); action != "" && mayLeaveSandbox(s.Resolution, action+" *") {
		s.add(settings.Excluded, action+" *")
	}
}

// mayLeaveSandbox reports whether, by its manual, a command can run no code and touch no file, as gh pr view.
func mayLeaveSandbox(r *resolve.Resolution, entry string) bool {
	draft := r.Draft(rule.Format(rule.Bash, entry), settings.Allow, r.Stack.File(layers.Local))
	worst := programs.WorstOf(&draft.Pattern)
	return !draft.Risk().Has(programs.Writes) && worst.IsVouchedFor() &&
		worst.Can&^(programs.SendData|programs.ShowSecret) == 0
}

func (s *search) follow(command *shell.Command) {
	for _, operand := range command.FilesUsed() {
		s.useFile(operand)
	}
	if how, to := command.Move(); how != shell.Stays {
		from := s.dir
		if s.dir = ""; to != nil {
			s.dir = s.PathOf(from, *to)
		}
		return
	}
	words := shell.ValuesOf(command.Core())
	if len(words) == 0 {
		return
	}
	risk := programs.OfSimpleCommand(command)
	usesNetwork := risk.Has(programs.Network | programs.Installs)
	s.addFilesOf(s.Resolution, words[0], usesNetwork)
	if usesNetwork {
		s.useNetwork(command, words)
	}
	if programs.Has(words[0], programs.UsesMachine) {
		s.addObstacle(redact.Show(path.Base(words[0])))
	}
	if words[0] == "git" && !command.ReadOnly() {
		s.useGit(words, risk)
	}
	if file := s.project.loadedBy(words); file != "" {
		s.read(file)
	}
}

func (s *search) addObstacle(obstacle redact.Text) { s.Obstacle = cmp.Or(s.Obstacle, obstacle) }

func (s *search) useFile(operand shell.Operand) {
	switch file := s.PathOf(s.dir, operand.Word); {
	case file == "":
	case operand.Use&shell.Changes != 0:
		s.write(file)
	case !operand.Glob:
		s.read(file)
	}
}

func (s *search) read(file string) {
	if _, hides := s.SandboxHides(file); hides {
		s.addObstacle("reading " + s.Stack.Short(file))
	}
}

func (s *search) write(file string) {
	by, stops := s.SandboxStopsWrite(file)
	if !stops {
		return
	}
	if folder := s.folderToOffer(file); by == nil && folder != "" {
		s.add(settings.Writable, folder)
	} else if by == nil {
		s.addObstacle("writing outside the project")
	} else {
		s.addObstacle("writing to " + s.Stack.Short(by.Value))
	}
}

// folderToOffer is empty where the folder would hold the project, or the user's own settings and keys.
func (s *search) folderToOffer(file string) string {
	folder, _, _ := strings.Cut(path.Dir(file)+"/", "/.git/")
	folder = path.Clean(folder)
	if host.Within(file, temporaryFolder) {
		folder = temporaryFolder
	}
	below, isAtHome := strings.CutPrefix(folder, s.Stack.Home+"/")
	switch {
	case host.Within(s.Stack.Project, folder), strings.ContainsAny(folder, "*?["):
		return ""
	case isAtHome && !strings.HasPrefix(below, "."):
		return "~/" + below
	case folder == temporaryFolder:
		return folder
	}
	return ""
}

func (s *search) useNetwork(command *shell.Command, words []string) {
	var named []string
	for _, word := range command.Words {
		if name := (resolve.Call{Subject: word.Value}).Host(); name != "" && !word.Unknown {
			named = append(named, name)
		}
	}
	switch server := programs.ServerOf(words); {
	case slices.ContainsFunc(named, settings.IsThisMachine):
		s.addObstacle("connecting to localhost")
	case server == programs.GitRemote && named != nil:
		s.addHosts(s.Resolution, named...)
	case server == programs.GitRemote && s.project.UsesSSH:
		s.addObstacle("git over SSH")
	case server == programs.GitRemote:
		s.addHosts(s.Resolution, s.project.remotes...)
	case server != "":
		s.addHosts(s.Resolution, append(named, server)...)
	default:
		s.addHosts(s.Resolution, slices.Concat(named, programs.List(words[0], programs.Registries))...)
	}
}

// useGit is for a command of git that does more than read.
func (s *search) useGit(words []string, risk programs.Risk) {
	subcommand := programs.Subcommand(words)
	operands := slices.DeleteFunc(slices.Clone(words), func(word string) bool { return strings.HasPrefix(word, "-") })
	onlyShowsAValue := subcommand == "git config" && len(operands) < len([]string{"git", "config", "key", "value"})
	switch root := s.Stack.Checkout.Root; {
	case programs.CommandHas(words, programs.ChangesGitSetup) && !onlyShowsAValue:
		s.addObstacle(redact.Show(subcommand))
	case s.dir == "" || !risk.Has(programs.Writes|programs.Destroys):
	case host.Within(s.dir, root):
		s.write(path.Join(root, ".git/index"))
	default:
		s.write(path.Join(s.dir, ".git/index"))
	}
}
