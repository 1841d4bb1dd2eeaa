package cli

import (
	"cmp"
	"os"

	"github.com/spf13/cobra"

	"permtui/layers/host"
	"permtui/layers/release"
	"permtui/ui/demo"
	"permtui/ui/report"
)

func (r *run) demoCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "demo",
		Short: "Try the app on a made-up project",
		Long: `Open the app on a made-up project that has some common problems. You can try
every fix there. It lives in a temporary folder, so your own files are neither
read nor changed.`,
		Example: `  permtui demo               Open the app
  permtui demo -o demo.png   Save a picture of its report`,
		Args: atMost(0),
	}
	return r.printing(command, report.Shareable, func(style report.Style, _ []string) error {
		root, err := os.MkdirTemp(r.Env("TMPDIR"), "permtui-demo-")
		if err != nil {
			return err
		}
		defer os.RemoveAll(root)
		err = demo.Plant(root)
		if err != nil {
			return err
		}
		// Of the real environment, only what the terminal needs is let through.
		outer := r.Env
		r.root = root
		r.Environ = nil
		r.OS = host.Linux
		r.release = cmp.Or(r.release, release.NewestRecorded.String())
		r.Env = func(name string) string {
			switch name {
			case "HOME":
				return demo.Home
			case "TERM", "NO_COLOR", "VISUAL", "EDITOR":
				return outer(name)
			}
			return ""
		}
		if r.interactive() && r.format == "" {
			return r.openApp(command, []string{demo.Project})
		}
		r.host = !r.noHost
		return r.printProject(report.Style.Project)(style, []string{demo.Project})
	})
}
