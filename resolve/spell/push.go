package spell

import (
	"slices"
	"strings"
)

// pushedBranch is the branch in "git push REMOTE BRANCH", and empty for any other command.
func pushedBranch(action, rest string) string {
	words := strings.Fields(rest)
	if action != "git push" || len(words) != 2 || words[0][0] == '-' || strings.ContainsAny(words[1][:1], "-+") {
		return ""
	}
	if branch := words[1]; branch != "HEAD" && !strings.Contains(branch, ":") {
		return branch
	}
	return ""
}

// pushForms lists the other ways to push to a branch.
func pushForms(remote, branch string) []Form {
	to := "git push " + remote
	forms := slices.Concat(
		bothEndings("git push -u "+remote+" "+branch, "git push * "+branch, Common),
		bothEndings(to+" HEAD:"+branch, "git push *:"+branch, Common),
		bothEndings(to+" +"+branch, "git push * +"+branch, Rare),
		bothEndings(to+" HEAD:refs/heads/"+branch, "git push *heads/"+branch, Rare),
		[]Form{
			{"git push", "git push", Implied},
			{"git push -u " + remote + " HEAD", "git push * HEAD", Implied},
			{to + " HEAD -v", "git push * HEAD *", Implied},
			{to + " @", "git push * @", Implied},
			{to + " --all", "git push *--all*", Doubtful},
			{to + " --mirror", "git push *--mirror*", Doubtful},
		},
	)
	// A push that names no branch ends in its remote or in an option. No rule can say "only options".
	for _, last := range slices.Compact(append([]string{"upstream", remote}, usualPushOptions...)) {
		forms = append(forms, Form{"git push " + last, "git push* " + last, Implied})
	}
	return forms
}

var usualPushOptions = []string{
	"-f", "-q", "-u", "-v", "-fu", "-uf", "--force", "--quiet", "--set-upstream", "--verbose",
	"--force-with-lease", "--no-verify", "--follow-tags", "--progress", "--porcelain", "--atomic",
}
