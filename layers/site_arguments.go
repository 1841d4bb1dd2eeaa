package layers

import (
	"slices"
	"strings"

	"permtui/layers/launchfile"
	"permtui/layers/redact"
	"permtui/layers/settings"
)

// These flags have no bearing on permissions. The first take a value.
var (
	harmlessOptions = []string{
		"--max-turns", "--max-budget-usd", "--fallback-model", "--effort", "--output-format", "--input-format",
		"--system-prompt", "--system-prompt-file", "--append-system-prompt", "--append-system-prompt-file",
		"--json-schema", "--session-id", "--resume", "--debug-file", "--betas", "--name", "--model",
	}
	harmlessSwitches = []string{
		"-p", "--print", "--verbose", "--debug", "--continue", "-c", "--include-partial-messages",
		"--no-session-persistence", "--no-chrome",
	}
)

// loadedOptions give Claude Code something that is not interpreted for a site.
var loadedOptions = []string{"--mcp-config", "--plugin-dir", "--agents", "--permission-prompt-tool"}

const configVariable = "CLAUDE_CONFIG_DIR"

// loadedVariables change where Claude Code connects, what it reads, or how it runs commands.
var loadedVariables = []string{
	"ANTHROPIC_BASE_URL", configVariable, "CLAUDE_CODE_SHELL_PREFIX", "CLAUDE_CODE_SCRIPT_CAPS",
}

// A siteReader works out a site's flags and files from its words.
type siteReader struct {
	*Reader
	*Site
	project   string
	flags     *File
	hasPrompt bool
	filesRead int
}

func (g *Reader) readArguments(project string, site *Site) {
	flags := *site.File
	flags.State, flags.Faults, flags.FromArguments, flags.Name = Loaded, nil, true, "launch flags"
	flags.Tracked = false // flags wait for no trust
	flags.Mode.Offset = site.Offset
	r := &siteReader{Reader: g, Site: site, project: project, flags: &flags}
	site.Doubts = slices.Clone(site.Doubts)
	site.Launch.Print = site.Kind.IsUnattended()
	if site.Editor.Text != "" {
		editor := r.embedded(site.Editor, EditorUser, EditorJSON)
		editor.Name = panelName
		site.Files = append(site.Files, editor)
	}
	r.addSettings(site.Settings, User)
	for words := site.Words; len(words) > 0; {
		words = r.takeFlag(words)
	}
	site.Files = append(site.Files, r.flags)
	site.Doubts, site.Faults, site.Loads = mergeNotes(site.Doubts), mergeNotes(site.Faults), mergeNotes(site.Loads)
	for _, name := range loadedVariables {
		if value := site.Env[name]; value != "" {
			note := launchfile.Note{Offset: site.Offset, Text: "the variable " + redact.Show(name), Value: value}
			if name == configVariable {
				note.Value += r.named(value + "/settings.json").text
			}
			site.Loads = append(site.Loads, note)
		}
	}
}

// mergeNotes joins the notes that say the same.
func mergeNotes(notes []launchfile.Note) (joined []launchfile.Note) {
	values := map[redact.Text][]string{}
	for _, note := range notes {
		if values[note.Text] == nil {
			joined = append(joined, note)
		}
		values[note.Text] = append(values[note.Text], note.Value)
	}
	for i, note := range joined {
		joined[i].Value = strings.Join(values[note.Text], "\x00")
	}
	return joined
}

// takeFlag takes the first word with its values, and returns the rest.
func (r *siteReader) takeFlag(words []launchfile.Word) []launchfile.Word {
	first := words[0]
	flag, inline, hasInline := strings.Cut(first.Text, "=")
	if !strings.HasPrefix(flag, "-") || !launchfile.IsKnown(flag) {
		r.takeOperand(first)
		return words[1:]
	}
	limit := valueLimit(flag, len(words))
	isUnknown := !IsLaunchFlag(flag) && !slices.Contains(harmlessSwitches, flag)
	switch {
	case flag == "--mcp-config":
		limit = len(words)
	case isUnknown:
		limit = 1
	}
	var values []launchfile.Word
	if hasInline {
		first.Text = inline
		values = append(values, first)
	}
	for words = words[1:]; !hasInline && len(values) < limit && len(words) > 0; words = words[1:] {
		// A system prompt may start with a dash too.
		if strings.HasPrefix(words[0].Text, "-") && !strings.ContainsAny(words[0].Text, " \n") {
			break
		}
		values = append(values, words[0])
	}
	switch {
	case slices.Contains(harmlessOptions, flag):
		r.takeHarmless(flag, values)
	case isUnknown || slices.Contains(loadedOptions, flag):
		r.noteLoaded(flag, first.Offset, values)
	case flag == "--settings" && values != nil:
		r.addSettings(values[0], Flags)
	default:
		r.takeKnown(flag, first, values)
	}
	return words
}

// takeOperand takes the prompt. Any other word that is not known may stand for flags.
func (r *siteReader) takeOperand(word launchfile.Word) {
	isPrompt := !r.hasPrompt && r.Kind != launchfile.Action && (word.IsQuoted || launchfile.IsKnown(word.Text))
	if isPrompt {
		r.Prompt, r.hasPrompt = word.Text, true
	}
	if !launchfile.IsKnown(word.Text) && (!isPrompt || word.MayBeHijacked()) {
		r.doubt(word)
	}
}

func (r *siteReader) doubt(word launchfile.Word) {
	written := launchfile.AsWritten(word.Text, strings.Clone)
	r.Doubts = append(r.Doubts, launchfile.DoubtOf(word.Text, r.entriesAt(word, []string{written})[0].Offset))
}

// named reads a file that the site names. Past a few it refuses, since each may be large.
func (r *siteReader) named(name string) *File {
	const most = 16
	if r.filesRead++; r.filesRead > most {
		return &File{State: Unreadable}
	}
	return r.readInRepository(r.PathFrom(r.project, name))
}

func (r *siteReader) takeHarmless(flag string, values []launchfile.Word) {
	for _, value := range values {
		if value.MayBeHijacked() {
			r.doubt(value)
		} else if flag == "--model" && launchfile.IsKnown(value.Text) {
			r.Launch.Model = value.Text // some models have no auto mode
		}
	}
}

// noteLoaded counts the text of a file that a value names as part of it.
func (r *siteReader) noteLoaded(flag string, offset int, values []launchfile.Word) {
	note := launchfile.Note{Offset: offset, Text: "the flag " + redact.Show(flag)}
	var texts []string
	for i, value := range values {
		texts = append(texts, value.Text)
		isSurelyItsValue := value.IsQuoted || i == 0 && slices.Contains(loadedOptions, flag)
		if !launchfile.IsKnown(value.Text) && !isSurelyItsValue {
			r.doubt(value)
		}
		if strings.HasSuffix(value.Text, ".json") {
			texts = append(texts, r.named(value.Text).text)
		}
	}
	note.Value = strings.Join(texts, "\x00")
	r.Loads = append(r.Loads, note)
}

// takeKnown takes a flag that [ParseLaunch] knows, less any item of a list that is known only at run time.
func (r *siteReader) takeKnown(flag string, place launchfile.Word, values []launchfile.Word) {
	var texts []string
	for _, value := range values {
		if !launchfile.IsKnown(value.Text) {
			items := settings.SplitList(value.Text)
			known := slices.DeleteFunc(slices.Clone(items), func(item string) bool { return !launchfile.IsKnown(item) })
			value.Text = strings.Join(slices.DeleteFunc(items, launchfile.IsKnown), ",")
			r.doubt(value)
			if !strings.HasSuffix(strings.ToLower(flag), "tools") || flag == "--tools" {
				return
			}
			value.Text = strings.Join(known, ",")
		}
		texts = append(texts, value.Text)
	}
	if texts == nil && valueLimit(flag, 1) > 0 {
		return
	}
	before := r.Launch
	if err := r.Launch.take(flag, texts); err != nil {
		r.Launch = before
		r.Faults = append(r.Faults, launchfile.Note{Offset: place.Offset, Text: redact.Show(err.Error()), Value: err.Error()})
	}
	if r.Launch.Mode != before.Mode || r.Launch.SkipPrompts != before.SkipPrompts {
		r.flags.Mode.Offset = r.entriesAt(place, []string{flag})[0].Offset
	}
	for _, list := range settings.Lists {
		added := r.entriesAt(place, r.Launch.Rules[list][len(before.Rules[list]):])
		r.flags.Rules[list] = append(r.flags.Rules[list], added...)
		if place.IsAdded {
			r.Added[list] += len(added)
		} else if list == settings.Allow {
			r.Allowed = append(r.Allowed, added...)
		}
	}
	added := r.entriesAt(place, r.Launch.Directories[len(before.Directories):])
	r.flags.Directories = append(r.flags.Directories, added...)
}

// entriesAt finds each text in the lines of a value, in order. One that is not there has the value's own place.
func (r *siteReader) entriesAt(place launchfile.Word, texts []string) (entries []settings.Entry) {
	const farthest = 1 << 12
	at := place.Offset
	for _, text := range texts {
		end := max(at, min(place.End, at+farthest))
		at += max(strings.Index(r.File.text[at:end], text), 0)
		entries = append(entries, settings.Entry{Text: text, Offset: at})
	}
	return entries
}
