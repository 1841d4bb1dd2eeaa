package cli

import (
	"fmt"

	"github.com/spf13/cobra"

	"permtui/fixes/project"
	"permtui/layers"
	"permtui/layers/host"
	"permtui/layers/redact"
	"permtui/ui/styled"
)

// askConsent lists the files and asks. With a yes, the source reads them from then on.
func (r *run) askConsent(source *project.Source, stack *layers.Stack, needed host.Consent) error {
	what := "your own settings"
	if needed.Conversations {
		what += " and conversations"
	}
	if r.noHost || !isTerminal(r.Stdin) {
		return refusal("this needs to read " + what + ", which are outside the repository\n" +
			"add --host to agree to that, this once")
	}
	fmt.Fprintf(r.Stderr, "permtui needs to read %s outside the repository:\n", what)
	settings, conversations := source.Withheld(stack)
	if needed.Conversations {
		settings = append(settings, conversations...)
	}
	for _, name := range settings {
		fmt.Fprintln(r.Stderr, " ", name)
	}
	needed.Conversations = needed.Conversations || source.Request.Consent.Conversations
	switch r.ask("Read them? [once/always/No]") {
	case "a", "always":
		err := source.Remember(needed)
		if err != nil {
			return err
		}
	case "o", "once", "y", "yes":
	default:
		return refusal("you did not agree, so nothing outside the repository was read")
	}
	source.Request.Consent = needed
	return nil
}

func (r *run) consentCommand() *cobra.Command {
	var revoke bool
	command := &cobra.Command{
		Use:   "consent [revoke]",
		Short: "Show or revoke what permtui may read outside the repository",
		Long: `permtui asks before it reads your settings or conversations outside the
repository. If you answer "always", it remembers that. This command shows what
it remembers, and consent revoke makes it ask again.`,
		Example: `  permtui consent
  permtui consent revoke`,
		ValidArgs: []string{"revoke"},
		Args:      atMost(1),
		RunE: func(_ *cobra.Command, args []string) error {
			if len(args) > 0 && args[0] != "revoke" {
				return fmt.Errorf("consent takes revoke or nothing, not %q", redact.Show(args[0]))
			}
			source, err := r.source(nil)
			if err == nil && (revoke || len(args) > 0) {
				err = source.Remember(host.Consent{})
			}
			if err != nil {
				return err
			}
			consent := source.Machine.RememberedConsent(source.Request.Project)
			r.sayConsent("your settings outside the repository", consent.Settings)
			r.sayConsent("your conversations", consent.Conversations)
			return nil
		},
	}
	command.Flags().BoolVar(&revoke, "revoke", false, "do the same as consent revoke")
	return command
}

func (r *run) sayConsent(what redact.Text, isGiven bool) {
	if isGiven {
		r.say(styled.Plain, "permtui may always read "+what+".")
	} else {
		r.say(styled.Plain, "permtui asks before it reads "+what+".")
	}
}
