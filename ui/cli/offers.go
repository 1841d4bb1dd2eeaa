package cli

import (
	"github.com/spf13/cobra"

	"permtui/fixes/phrase"
	"permtui/fixes/protect"
	"permtui/layers/redact"
	"permtui/resolve/shell"
	"permtui/ui/styled"
	"permtui/ui/view"
)

// sharedFlags are those that both protect and setup take.
type sharedFlags struct {
	team, strict  bool
	with, without []string
}

func (s *sharedFlags) addFlags(command *cobra.Command) {
	flags := command.Flags()
	flags.BoolVar(&s.team, "team", false, "change the team's shared settings, and record what CI should check")
	flags.BoolVar(&s.strict, "strict", false, "let no command leave the sandbox, not even with a prompt")
	flags.StringSliceVar(&s.with, "with", nil, "add a `CHOICE` that the preview offers, such as a domain")
	flags.StringSliceVar(&s.without, "without", nil, "leave out a `CHOICE` that the preview offers")
}

func (s *sharedFlags) choices() map[string]bool {
	choices := map[string]bool{}
	for _, value := range s.with {
		choices[value] = true
	}
	for _, value := range s.without {
		choices[value] = false
	}
	return choices
}

func offersHeading(offers view.List) view.Block {
	if offers == nil {
		return view.Prose{}
	}
	return view.Heading(styled.Strong.Of("The ticked choices are included. Use --with and --without to change them."))
}

// offerList names the flag for each offer that is left out.
func offerList(offers []protect.Offer) (list view.List) {
	for _, offer := range offers {
		label, remark := view.Offer(offer)
		list = append(list, offerEntry(offer.IsTicked, label, remark, offer.Value))
	}
	return list
}

func offerEntry(isTicked bool, label, remark redact.Text, value string) view.Entry {
	text := styled.Plain.Of(label + ".")
	if remark != "" {
		text = text.Add(styled.Faint, " "+phrase.Sentence(remark))
	}
	if !isTicked {
		text = text.Add(styled.Faint, " To allow it, add ").Add(styled.Key, "--with "+redact.Show(shell.Quote(value)))
	}
	return view.Entry{Label: view.TickBox(isTicked), Text: text}
}
