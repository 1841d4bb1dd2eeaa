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

// pushForms lists the other ways to push to a branch. Those that do not name it push it only if it is checked out.
func pushForms(remote, branch string) []Form {
	to := "git push " + remote
	return slices.Concat(
		bothEndings("git push -u "+remote+" "+branch, "git push * "+branch, Common),
		bothEndings(to+" HEAD:"+branch, "git push *:"+branch, Common),
		bothEndings(to+" +"+branch, "git push * +"+branch, Rare),
		bothEndings(to+" HEAD:refs/heads/"+branch, "git push *heads/"+branch, Rare),
		bothEndings("git push -u "+remote+" HEAD", "git push * HEAD", Doubtful),
		[]Form{
			{"git push", "git push", Doubtful},
			{to, to, Doubtful},
			{"git push -f", "git push -f", Doubtful},
			{"git push --force", "git push --force", Doubtful},
			{"git push --force-with-lease", "git push --force-with-lease", Doubtful},
			{to + " --all", "git push *--all*", Doubtful},
			{to + " --mirror", "git push *--mirror*", Doubtful},
		},
	)
}
