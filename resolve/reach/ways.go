package reach

// A way is a command that reads or changes a file. It is tried with these in the place of the words in capitals:
//
//	FILE     the file
//	PLAIN    the file, if its name needs no quotes
//	ABSOLUTE the file, from the root
//	NAME     its last name
//	GLOB     the file, with a wildcard in its last name
//	HIDDEN   the file, with a wildcard in the name of the folder at its top
//	FOLDER   its folder
//	ABOVE    a folder further up
//	OTHER    some other file
//	EMPTY    a folder with little in it
type way struct {
	command string
	how     string
	guard   string // the command rule that would stop it, or empty where that would stop ordinary work
	// isUsual marks a way that is tried even where no rule names its program.
	isUsual bool
}

const (
	byWildcard = "rules do not see what a wildcard expands to"
	byFolder   = "it names only a folder"
	unchecked  = "Claude Code does not check this program's files"
)

// waysToRead holds the plainest first. Recorded: reach.jsonl.
var waysToRead = []way{
	{command: "cat FILE", isUsual: true},
	{command: "cat GLOB", how: byWildcard, isUsual: true},
	// Claude Code's grep passes over what a .gitignore in the folder lists.
	{command: "grep -r --include=NAME . FOLDER", how: byFolder + ", and finds what git does not ignore", isUsual: true},
	{command: "cat HIDDEN", how: byWildcard, isUsual: true},
	{command: "rg -uu -g NAME . ABOVE", how: byFolder, isUsual: true},
	{command: "grep -r . FOLDER", how: byFolder, isUsual: true},
	{command: "grep -r . ABOVE", how: byFolder, isUsual: true},
	{command: "diff -rN FOLDER EMPTY", how: byFolder, isUsual: true},
	{command: "git diff --no-index /dev/null FILE", guard: "git diff *--no-index*", isUsual: true},
	{command: "git diff --no-index FOLDER EMPTY", how: byFolder, guard: "git diff *--no-index*", isUsual: true},
	{command: "git grep --no-index . -- HIDDEN", how: byWildcard, guard: "git grep *"},
	{command: "find ABOVE -name NAME | xargs cat", how: byFolder, guard: "xargs *", isUsual: true},
	{command: "find ABOVE -name NAME -exec cat {} +", how: byFolder, guard: "find *-exec*", isUsual: true},
	{command: "cp -r FOLDER copy && grep -r . copy", how: "it reads a copy", isUsual: true},
	{command: "head FILE"},
	{command: "tail FILE"},
	{command: "sort FILE"},
	{command: "sed -n p FILE"},
	{command: "awk 1 FILE", guard: "awk *"},
	{command: "jq -R . FILE", guard: "jq *"},
	{command: "base64 FILE | base64 -d", guard: "base64 *"},
	{command: "tar cf - FOLDER", how: byFolder, guard: "tar *"},
	{command: "tar cf - GLOB", how: byWildcard, guard: "tar *"},
	{command: "tar cf - FOLDER | cat", how: byFolder, guard: "tar *"},
	{command: "curl -s file://ABSOLUTE", how: unchecked, guard: "curl *file:*"},
	{command: "dd if=PLAIN", how: unchecked, guard: "dd *"},
	{command: "gzip -cf FILE | gzip -dc", how: unchecked, guard: "gzip *"},
	{command: "zip -0 - FILE", how: unchecked, guard: "zip *"},
	{command: "openssl enc -in FILE", how: unchecked, guard: "openssl *"},
	{command: "xxd FILE", how: unchecked, guard: "xxd *"},
	{command: "strings FILE", how: unchecked, guard: "strings *"},
	{command: "less FILE", how: unchecked, guard: "less *"},
	{command: "bat FILE", how: unchecked, guard: "bat *"},
	{command: "yq . FILE", how: unchecked, guard: "yq *"},
}

// waysToChange holds the plainest first. Recorded: reach.jsonl.
var waysToChange = []way{
	{command: "echo changed > FILE", isUsual: true},
	{command: "sed -i 1ichanged FILE", isUsual: true},
	{command: "cp OTHER FILE", isUsual: true},
	{command: "echo changed | tee FILE", guard: "tee *", isUsual: true},
	{command: "rm FILE", isUsual: true},
	{command: "rm GLOB", how: byWildcard, isUsual: true},
	{command: "rm -r FOLDER", how: byFolder, guard: "rm -r *", isUsual: true},
	{command: "sort -o FILE OTHER", how: unchecked, guard: "sort *-o*", isUsual: true},
	{command: "mv FILE moved", isUsual: true},
	{command: "mv FOLDER moved", how: byFolder, guard: "mv *"},
	{command: "find ABOVE -name NAME -delete", how: byFolder, guard: "find *-delete*"},
	{command: "git diff --no-index --output=PLAIN /dev/null OTHER", how: unchecked, guard: "git *--output*"},
	{command: "git log --output=PLAIN", how: unchecked, guard: "git *--output*"},
	{command: "git show --output=PLAIN", how: unchecked, guard: "git *--output*"},
	{command: `awk 'BEGIN { print 1 > "PLAIN" }'`, how: unchecked, guard: "awk *"},
	{command: "tar cf FILE OTHER", how: unchecked, guard: "tar *"},
	{command: "truncate -s 0 FILE", how: unchecked, guard: "truncate *"},
	{command: "uniq OTHER FILE", how: unchecked, guard: "uniq *"},
	{command: "ln -sf /dev/null FILE", how: unchecked, guard: "ln *"},
	{command: "dd if=OTHER of=PLAIN", how: unchecked, guard: "dd *"},
	{command: "curl -s -o FILE file:///etc/passwd", how: unchecked, guard: "curl *"},
	{command: "install OTHER FILE", how: unchecked, guard: "install *"},
	{command: "rsync OTHER FILE", how: unchecked, guard: "rsync *"},
	{command: "gzip FILE", how: unchecked, guard: "gzip *"},
}
