package shell

// safeFlags is the table of programs that count as read-only only with these
// flags. It was mapped by asking the newest recorded release about each flag.
func safeFlags(program string) (flagSet, bool) {
	switch program {
	case "which":
		return flagSet{
			alone: "-V -a -p -s -v -w --all --help --version",
		}, true
	case "pgrep":
		return flagSet{
			alone: "-L -V -a -c -f -i -l -n -o -v -w -x --count --exact --full --help --ignore-case --inverse --lightweight --list-full " +
				"--list-name --logpidfile --newest --oldest --version",
			text: "-F -G -O -P -U -d -g -r -s -t -u --delimiter --euid --group --ns --nslist --older --parent --pgroup --pidfile " +
				"--runstates --session --terminal --uid",
		}, true
	case "netstat":
		return flagSet{
			alone: "-L -a -g -i -l -m -n -r -s -v",
			text:  "-I -f",
		}, true
	case "tput":
		return flagSet{
			alone: "-V -x",
			text:  "-T",
		}, true
	case "date":
		return flagSet{
			alone: "-I -R -u --debug --help --rfc-email --universal --utc --version",
			text:  "-d -r --date --iso-8601 --reference --rfc-3339",
		}, true
	case "hostname":
		return flagSet{
			alone: "-A -I -V -a -d -f -h -i -s -v --alias --all-fqdns --all-ip-addresses --domain --fqdn --help --ip-address --long --short " +
				"--version",
		}, true
	case "ss":
		return flagSet{
			alone: "-0 -E -H -M -O -S -V -Z -a -b -d -e -h -i -l -m -n -o -p -s -t -u -w -x -z --all --bpf --cgroup --context --contexts " +
				"--dccp --events --extended --help --inet-sockopt --info --ipv4 --ipv6 --listening --memory --mptcp --no-header --numeric " +
				"--oneline --options --packet --processes --raw --sctp --summary --tcp --tipc --tipcinfo --tos --udp --unix --version " +
				"--vsock",
			text: "-A -f --family --query --socket",
		}, true
	case "base64":
		return flagSet{
			alone:  "-D -d -h --decode --help --ignore-garbage --version",
			number: "-b -w --wrap",
			text:   "-i",
		}, true
	case "sort":
		return flagSet{
			alone: "-C -M -R -V -b -c -d -f -g -h -i -m -n -r -s -u -z --check --dictionary-order --general-numeric-sort --help " +
				"--human-numeric-sort --ignore-case --ignore-leading-blanks --ignore-nonprinting --merge --month-sort --numeric-sort " +
				"--random-sort --reverse --stable --unique --version --version-sort --zero-terminated",
			number: "--batch-size --parallel",
			text:   "-S -k -t --buffer-size --field-separator --key --sort",
		}, true
	case "file":
		return flagSet{
			alone: "-0 -L -b -c -h -i -k -l -n -p -r -s -v --apple --brief --dereference --help --keep-going --list --mime --mime-encoding " +
				"--mime-type --no-buffer --no-dereference --preserve-date --print0 --raw --special-files --version",
			text: "-F --exclude --exclude-quiet --separator",
		}, true
	case "sha256sum", "sha1sum", "md5sum":
		return flagSet{
			alone: "-b -c -t -w -z --binary --check --help --ignore-missing --quiet --status --strict --tag --text --version --warn --zero",
		}, true
	case "grep", "egrep", "fgrep":
		return flagSet{
			alone: "-E -F -G -H -I -L -P -R -T -U -V -Z -a -b -c -h -i -l -n -o -q -r -s -u -v -w -x -z --basic-regexp --binary " +
				"--byte-offset --count --dereference-recursive --extended-regexp --files-with-matches --files-without-match " +
				"--fixed-strings --help --ignore-case --initial-tab --invert-match --line-buffered --line-number --line-regexp " +
				"--no-filename --no-group-separator --no-ignore-case --no-messages --null --null-data --only-matching --perl-regexp " +
				"--quiet --recursive --silent --text --version --with-filename --word-regexp",
			number: "-A -B -C -m --after-context --before-context --context --max-count",
			text: "-D -d -e -f --binary-files --color --colour --devices --directories --exclude --exclude-dir --exclude-from --file " +
				"--group-separator --include --label --regexp",
		}, true
	case "rg":
		return flagSet{
			alone: "-F -H -L -S -a -c -h -i -l -n -o -q -u -v -w --column --count --debug --files-with-matches --files-without-match " +
				"--fixed-strings --follow --heading --help --hidden --ignore-case --invert-match --json --line-number --no-heading " +
				"--no-ignore --only-matching --quiet --smart-case --stats --text --type-list --version --word-regexp",
			number: "-A -B -C -d -m --after-context --before-context --context --max-count --max-depth",
			text:   "-T -e -f -g -t --color --glob --regexp --type --type-not",
		}, true
	case "fd", "fdfind":
		return flagSet{
			alone: "-0 -1 -F -H -I -L -V -a -g -h -i -p -q -s --absolute-path --case-sensitive --fixed-strings --follow --full-path --glob " +
				"--help --hidden --ignore-case --no-ignore --no-ignore-parent --no-ignore-vcs --no-require-git --one-file-system --print0 " +
				"--prune --quiet --regex --show-errors --strip-cwd-prefix --version",
			number: "-d -j --batch-size --exact-depth --max-depth --max-results --min-depth --threads",
			text: "-E -S -c -e -o -t --and --base-directory --changed-before --changed-within --color --exclude --extension --format " +
				"--hyperlink --ignore-file --owner --path-separator --search-path --size --type",
		}, true
	case "tree":
		return flagSet{
			alone: "-A -C -D -F -J -N -Q -S -U -X -a -c -d -f -g -h -i -l -n -p -q -r -s -t -u -v -x --device --dirsfirst --du --fflinks " +
				"--filesfirst --fromfile --gitignore --help --hyperlink --ignore-case --info --inodes --matchdirs --metafirst --nolinks " +
				"--noreport --prune --si --version",
			number: "-L --filelimit",
			text:   "-H -I -P -T --charset --gitfile --hintro --houtro --infofile --sort --timefmt",
		}, true
	case "ps":
		return flagSet{
			alone:  "-A -F -H -L -N -T -V -a -c -d -e -f -j -l -m -w -y --deselect --forest --headers --help --no-headers --version",
			number: "--width",
			text:   "-C -G -U -g -n -p -q -s -t -u --pid --quick-pid --sid --sort --tty --user",
		}, true
	case "lsof":
		return flagSet{
			alone: "-C -E -F -H -K -L -N -O -P -Q -R -S -T -U -V -X -a -b -g -h -i -l -n -o -r -s -t -v -x",
			text:  "-A -c -d -e -k -p -u",
		}, true
	case "man":
		return flagSet{
			alone: "-a -d -f -h -k -w --all --apropos --whatis",
			text:  "-S -s",
		}, true
	case "help":
		return flagSet{
			alone: "-d",
		}, true
	case "xargs":
		return flagSet{
			alone:  "-0 -r -t -x",
			number: "-L -P -d -n",
		}, true
	case "git status":
		return flagSet{
			alone: "-b -s -v --ahead-behind --branch --column --ignored --long --no-ahead-behind --no-column --no-renames --porcelain " +
				"--short --verbose",
			text: "-M -u --find-renames --ignore-submodules --untracked-files",
		}, true
	case "git log":
		return flagSet{
			alone: "-p -s --abbrev-commit --all --ancestry-path --author-date-order --boundary --branches --cherry-mark --cherry-pick " +
				"--color --date-order --decorate --dense --first-parent --follow --full-history --graph --left-right --merges --name-only " +
				"--name-status --no-color --no-decorate --no-ext-diff --no-max-parents --no-merges --no-min-parents --no-patch --no-walk " +
				"--numstat --oneline --patch --pickaxe-all --pickaxe-regex --relative-date --remotes --reverse --shortstat " +
				"--simplify-merges --source --sparse --stat --tags --topo-order --walk-reflogs",
			number: "-n --max-age --max-count --min-age --skip",
			text:   "-G -S --after --author --before --committer --date --diff-filter --format --grep --pretty --since --until",
		}, true
	case "git diff":
		return flagSet{
			alone: "-B -C -D -M -R -l -p -s -u --binary --break-rewrites --cached --check --color --color-words --dirstat --exit-code " +
				"--find-copies --find-copies-harder --find-renames --full-index --function-context --histogram --ignore-all-space " +
				"--ignore-blank-lines --ignore-space-at-eol --ignore-space-change --irreversible-delete --minimal --name-only " +
				"--name-status --no-color --no-ext-diff --no-index --no-renames --numstat --patch-with-stat --patience --pickaxe-all " +
				"--pickaxe-regex --quiet --shortstat --staged --stat --summary --word-diff",
			number: "--abbrev --inter-hunk-context",
			text:   "-G -O -S --diff-algorithm --diff-filter --relative --word-diff-regex",
		}, true
	case "git show":
		return flagSet{
			alone: "-m -p -s --abbrev-commit --color --color-words --decorate --first-parent --graph --name-only --name-status --no-color " +
				"--no-decorate --no-ext-diff --no-patch --numstat --oneline --patch --quiet --raw --relative-date --shortstat --stat " +
				"--word-diff",
			text: "--date --diff-filter --format --pretty --word-diff-regex",
		}, true
	case "git blame":
		return flagSet{
			alone: "-C -M -e -f -l -n -p -s -t -w --color --incremental --line-porcelain --no-color --porcelain --root --score-debug " +
				"--show-email --show-name --show-number --show-stats",
			number: "--abbrev",
			text:   "-L --date --ignore-rev --ignore-revs-file",
		}, true
	case "git branch":
		return flagSet{
			alone: "-a -i -l -r -v --all --color --column --ignore-case --list --merged --no-abbrev --no-color --no-column --no-merged " +
				"--remotes --show-current --verbose",
			text: "--contains --no-contains --points-at --sort",
		}, true
	case "git tag":
		return flagSet{
			alone:  "-i -l --column --ignore-case --list --no-column",
			number: "-n",
			text:   "--contains --format --merged --no-contains --no-merged --points-at --sort",
		}, true
	case "git remote":
		return flagSet{
			alone: "-v --verbose",
		}, true
	case "git remote show":
		return flagSet{
			alone: "-n",
		}, true
	case "git rev-parse":
		return flagSet{
			alone: "--abbrev-ref --absolute-git-dir --git-common-dir --git-dir --is-bare-repository --is-inside-git-dir " +
				"--is-inside-work-tree --is-shallow-repository --show-cdup --show-prefix --show-toplevel --symbolic --symbolic-full-name " +
				"--verify",
			text: "--short",
		}, true
	case "git rev-list":
		return flagSet{
			alone: "--abbrev-commit --all --ancestry-path --branches --count --dense --first-parent --full-history --graph --merges " +
				"--no-max-parents --no-merges --no-min-parents --oneline --remotes --reverse --source --sparse --tags --walk-reflogs",
			number: "-n --abbrev --max-age --max-count --max-parents --min-age --min-parents --skip",
			text:   "--after --author --before --committer --format --grep --pretty --since --until",
		}, true
	case "git ls-files":
		return flagSet{
			alone: "-c -d -f -i -k -m -o -s -t -u -v -z --cached --debug --deleted --directory --eol --error-unmatch --exclude-standard " +
				"--full-name --ignored --killed --modified --no-empty-directory --others --recurse-submodules --stage --unmerged",
			number: "--abbrev",
			text:   "-X -x --exclude --exclude-from --exclude-per-directory",
		}, true
	case "git ls-remote":
		return flagSet{
			alone: "-b -h -q -t --branches --exit-code --get-url --heads --quiet --refs --symref --tags",
		}, true
	case "git cat-file":
		return flagSet{
			alone: "-e -p -s -t --batch-check",
		}, true
	case "git describe":
		return flagSet{
			alone:  "--always --broken --contains --dirty --exact-match --long --tags",
			number: "--abbrev --candidates",
			text:   "--exclude --match",
		}, true
	case "git shortlog":
		return flagSet{
			alone: "-c -e -n -s --all --branches --committer --email --no-merges --numbered --remotes --summary --tags",
			text:  "--after --author --before --format --group --since --until",
		}, true
	case "git reflog":
		return flagSet{
			alone:  "--all --branches --decorate --graph --no-decorate --oneline --relative-date --remotes --tags",
			number: "-n --max-count",
			text:   "--after --author --before --committer --date --grep --since --until",
		}, true
	case "git stash list":
		return flagSet{
			alone:  "--all --branches --decorate --graph --no-decorate --oneline --relative-date --remotes --tags",
			number: "-n --max-count",
			text:   "--date",
		}, true
	case "git stash show":
		return flagSet{
			alone: "-p -s --color --name-only --name-status --no-color --no-ext-diff --no-patch --numstat --patch --shortstat --stat " +
				"--word-diff",
			number: "--abbrev",
			text:   "--diff-filter --word-diff-regex",
		}, true
	case "git merge-base":
		return flagSet{
			alone: "--all --fork-point --independent --is-ancestor --octopus",
		}, true
	case "git grep":
		return flagSet{
			alone: "-E -F -G -H -L -P -c -h -i -l -n -o -q -v -w --and --basic-regexp --break --cached --color --count --extended-regexp " +
				"--files-with-matches --files-without-match --fixed-strings --full-name --heading --ignore-case --invert-match " +
				"--line-number --no-color --no-index --not --only-matching --or --perl-regexp --quiet --recurse-submodules --untracked " +
				"--word-regexp",
			number: "-A -B -C --after-context --before-context --context --max-depth --threads",
			text:   "-e",
		}, true
	case "git worktree list":
		return flagSet{
			alone: "-v --porcelain --verbose",
			text:  "--expire",
		}, true
	case "git for-each-ref":
		return flagSet{
			number: "--count",
			text:   "--contains --format --merged --no-contains --no-merged --points-at --sort",
		}, true
	case "git config --get":
		return flagSet{
			alone: "-z --bool --bool-or-int --expiry-date --global --int --local --name-only --null --path --show-origin --show-scope " +
				"--system --worktree",
			text: "--default --type",
		}, true
	case "docker logs":
		return flagSet{
			alone: "-f -t --details --follow --timestamps",
			text:  "-n --since --tail --until",
		}, true
	case "docker inspect":
		return flagSet{
			alone: "-s --size",
			text:  "-f --format --type",
		}, true
	}
	return flagSet{}, false
}
