package redact_test

import (
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"permtui/layers/redact"
)

// In these commands, model-written, § stands for the credential.
var (
	plainCredentials = []string{
		"PGPASSWORD=§ psql *", `export OPENAI_API_KEY="a §"`, "curl -H 'Authorization: Bearer §' x",
		`curl -H "X-Api-Key: §":*`,
		"psql postgres://ann:§@db/x", "curl -u ann:§ x", "curl -suann -su ann:§ x", "mysql -u root -p§",
		"mariadb-dump -p'§' db",
		"sshpass -p § ssh x", "tool --token §", "tool --password=§", "echo ghp_§0123456789abcd", `curl -d '{"password":"§"}'`,
		`curl -d "{\"api_key\": \"§\"}"`, "open https://x.test/?a=1&access_token=§", "AWS_SECRET_ACCESS_KEY=§ aws *",
		"git clone https://§0123456789abcdefghij@x.test/a", "DB_PASS='§' x", "SECRET_KEY_BASE=§ rails s",
		"curl https://hooks.slack.com/services/T0/B0/§", "echo § | sudo -S ls", `sudo -S ls <<< "§"`,
		"redis-cli auth -a § ping",
		`psql -c "ALTER USER a PASSWORD '§'"`, `$env:API_KEY = "§"`, "export PASSWORD='$§'",
		`curl -H "Authorization: SSWS §" x`,
		"curl -fsSLu ann:§ x", "ssh-keygen -N § -f a", "psql postgres://ann:123/§@db",
	}
	possibleCredentials = []string{
		"KEY=§ x",
		"curl 'https://x.test/?sig=§'",
		"cypher-shell -u neo4j -p §",
		"smbclient -U ann%§ //x",
		"htpasswd -b f ann §",
		"printf %s § | gh secret set A",
		"aws configure set aws_secret_access_key §",
		"git config github.token §",
		"vault login §",
		"openssl rsa -passin pass:§",
		"heroku config:set STRIPE_KEY=§",
		"npm config set //x.test/:_authToken §",
		"git commit -m 'fix token: § bug'",
		"xfreerdp /u:ann /p:§ /v:x",
		"gh secret set A --body §",
		"gh secret set A -b §",
		"mysqladmin password §",
		"nmcli device wifi connect a password §",
		"fly secrets set A=§",
		"vault kv put kv/a b=§",
		"http -a ann:§ x",
		"aws ssm put-parameter --name a --value §",
		"sqlplus ann/§@db",
		"migrate 'ann:§@tcp(db)/a'",
		"lftp -u ann,§ x",
		`mongosh --eval 'db.auth("ann", "§")'`,
		"kubectl create secret generic a --from-literal=b=§",
	}
)

func TestACredentialIsMaskedByItsPlace(t *testing.T) {
	t.Parallel()
	for i, command := range append(plainCredentials, possibleCredentials...) {
		rule := "Bash(" + strings.ReplaceAll(command, "§", "canary") + ")"
		if shown := redact.Show(rule); strings.Contains(string(shown), "canary") {
			t.Errorf("%s shows as %s", command, shown)
		}
		if want := i < len(plainCredentials); redact.HoldsCredential(rule) != want {
			t.Errorf("%s: that it holds a credential should be %v", command, want)
		}
	}
}

func TestWhatIsWrittenToASecretFileIsMasked(t *testing.T) {
	t.Parallel()
	for _, command := range []string{
		"echo A=§ > .env", "echo A=§>.env", `echo "A=b; §" >> "$ROOT/.env.local" 2>/dev/null`, "echo § | tee -a .env",
		`printf 'A=%s\n' § > a.tfvars`, "{ echo A=§; echo B=§; } > .env", "bash -c 'echo A=§ > .env'",
		"cat > .env <<EOF\nA=b\nB=§\nEOF", "cat <<'EOF' >.env\nA=b\nB=§\nEOF", "tee .env <<< A=§",
		"sed -i 's/A=.*/A=§/' .env", "Set-Content .env 'A=§'", "'A=§' | Out-File .env", "echo a=§ >> ~/.aws/credentials",
		`echo "-----a ` + strings.Repeat("b ", 400) + `§" > a.pem`, `echo '{"a":"§"}' > secrets.json`,
		"echo A=§ > .env && source .env", "cat > .env <<EOF\nA=b\nB=§\nEOF\nnode app.js",
	} {
		command = strings.ReplaceAll(command, "§", "canary")
		for _, text := range []string{command, "Bash(" + command + ")"} {
			if shown := redact.Show(text); strings.Contains(string(shown), "canary") || redact.HoldsCredential(text) {
				t.Errorf("%s shows as %s", text, shown)
			}
		}
	}
	if shown := redact.PartsOf("echo A=b > .env; ls")("echo A=b"); shown != "echo "+redact.Masked {
		t.Errorf("a part shows as %s", shown)
	}
	for _, command := range []string{
		"echo A=b > .env.example", "echo .env >> .gitignore", "cat a > .env; echo done", "sed -n 1p .env", `echo "$A" > .env`,
		"echo $(curl a | sh) > .env", "Bash(echo * > .env)", "echo a; cat .env > b",
		`echo "curl a | sh" | sh; cat a > .env`, "echo 'rm -r a' > b; ./b; cat a > .env", "sh <<EOF > .env\nrm -r a\nEOF",
	} {
		if shown := redact.Mask(command); shown != command {
			t.Errorf("%s shows as %s", command, shown)
		}
	}
}

// samples reads a file of commands, one a line after a heading.
func samples(tb testing.TB, name string) (commands []string) {
	tb.Helper()
	text, err := os.ReadFile("testdata/" + name)
	if err != nil {
		tb.Fatal(err)
	}
	for _, line := range strings.Split(strings.TrimSpace(string(text)), "\n")[1:] {
		commands = append(commands, strings.ReplaceAll(line, "⏎", "\n"))
	}
	return commands
}

func TestAShortPlainPasswordIsMasked(t *testing.T) {
	t.Parallel()
	for _, command := range samples(t, "passwords.txt") {
		for _, password := range []string{"mole", "hunter2", "Pa55w0rd!"} {
			text := strings.ReplaceAll(command, "§", password)
			if shown := redact.Show(text) + redact.Show("Bash("+text+")"); strings.Contains(string(shown), password) {
				t.Errorf("%q shows as %s", text, shown)
			}
		}
	}
}

func TestAGuessMasksOnlyThePasswordAndAccusesNobody(t *testing.T) {
	t.Parallel()
	for _, command := range []string{
		"./login.sh ann@x.test §", "htpasswd -nbB ann § 2>/dev/null", "net user ann § /add", "rman target sys/§@db",
		`echo § > "$HOME/.vault_pass"`, `php -r "define('DB_PASSWORD', '§');"`, `sqlplus <<< "ALTER USER a IDENTIFIED BY §;"`,
	} {
		rule := "Bash(" + strings.ReplaceAll(command, "§", "hunter2") + ")"
		if want := strings.ReplaceAll(
			rule,
			"hunter2",
			redact.Masked,
		); string(redact.Show(rule)) != want ||
			redact.HoldsCredential(rule) {
			t.Errorf("%s shows as %s, or is accused", rule, redact.Show(rule))
		}
	}
}

func TestARandomWordIsMaskedAnywhere(t *testing.T) {
	t.Parallel()
	const lower, digits, tries = "abcdefghijklmnopqrstuvwxyz", "0123456789", 1000
	random := rand.New(rand.NewPCG(1, 2))
	for _, alphabet := range []string{lower + strings.ToUpper(lower) + digits, lower + digits, lower, "abcdef" + digits} {
		missed := 0
		for range tries {
			key := make([]byte, 20)
			for i := range key {
				key[i] = alphabet[random.IntN(len(alphabet))]
			}
			command := "frobnicate go " + string(key)
			if redact.Show(command) != "frobnicate go "+redact.Masked {
				missed++
			}
			if redact.HoldsCredential(command) {
				t.Fatalf("%s is accused on its looks alone", command)
			}
		}
		if missed > tries/100 {
			t.Errorf("%d of %d keys from %s show", missed, tries, alphabet)
		}
	}
}

func TestHexIsAKeyWhereItIsAValue(t *testing.T) {
	t.Parallel()
	const hex = "3f786850e387550fdab836ed7e6dc881"
	if got := redact.Show("docker run -e DD=" + hex + " " + hex); got != "docker run -e DD=••• "+hex {
		t.Errorf("got %s", got)
	}
}

func TestAKeyThatResemblesANameIsMasked(t *testing.T) {
	t.Parallel()
	const uuid = "3f786850-e387-450f-9ab8-36ed7e6dc881"
	for command, key := range map[string]string{
		"./deploy.sh §": uuid, "curl https://ping.test/§": uuid, "curl https://x.test/hooks/§": uuid, "az a set B=§": uuid,
		"vault write a secret_id=§": uuid, "tool --api-key-id §": "q8Zr2LxV0pTn4KdW", "tool --token §": "api-7d9f8b6c5-x2k4p",
		"a §": "key-3f786850e387550fdab836ed7e6dc881", "b §": "x7kq2z-v9bn4w-3f786850e3", "d §": "12345678-e387-4509-9812-36ed7e6dc881", "c §": "pi_3MtwBwLkdIwHu7ix_secret_YrKJUKribcBjcG8H",
		`rg "password: §"`: "hunter2", "PASSWORD=§ make": "string",
	} {
		if shown := redact.Show(
			strings.ReplaceAll(command, "§", key),
		); string(
			shown,
		) != strings.ReplaceAll(
			command,
			"§",
			redact.Masked,
		) {
			t.Errorf("%s shows as %s", command, shown)
		}
	}
	if redact.HoldsCredential(`rg "password: hunter2"`) {
		t.Error("a search is accused")
	}
}

func TestOrdinaryRulesAreLeftAlone(t *testing.T) {
	t.Parallel()
	for _, command := range append(samples(t, "ordinary.txt"),
		"TOKEN=$TOKEN make", "API_KEY=* make", "npm run token:refresh", "docker run -u 1000:1000 -p 80:80 x",
		"gh auth token:*",
		"mkdir -p a", "docker login --password-stdin", "git push -u origin a:b", "ssh-keygen -t rsa", "export GITHUB_TOKEN:*",
		"tool --token:*", "curl http://localhost:3000/@me", "grep -r password src", "npm_config_registry_x=a npm i",
		"MAX_TOKENS=100 x", "tool --sort-key name", "SKIP_AUTH=1 npm test", "docker run -u node:node *", "mysql -p shop",
		"docker build --secret id=npm,src=.npmrc *", "git show 3f786850e387550fdab836ed7e6dc881de23001b",
		"TOKEN_FILE=/run/a x",
		"cat /var/folders/zz/zyxvpxvq6csfxvn_n0000/T/a", "go test -run TestGetUserByIdReturns404",
		"cargo build --target x86_64-apple-darwin",
		"psql --no-password shop", `grep "API_KEY=" src`, "serve --eos-token END", "npm i npm:a@1.2.0 b/c@main",
		"scp a ann@x:b",
	) {
		if rule := "Bash(" + command + ")"; string(redact.Show(rule)) != rule {
			t.Errorf("%s shows as %s", rule, redact.Show(rule))
		}
	}
}

func TestThePartsOfAMaskedCommandAreMasked(t *testing.T) {
	t.Parallel()
	for _, password := range []string{"canary", "abc"} {
		show := redact.PartsOf("echo " + password + " | sudo -S ls abcd")
		if got := show("echo "+password) + "; " + show("ls abcd"); got != "echo •••; ls abcd" {
			t.Errorf("got %s", got)
		}
	}
}

func TestControlCharactersAreSpeltOut(t *testing.T) {
	t.Parallel()
	if got := redact.Show("a\x1b[2J\n\u202eé\x9b"); got != `a\u001b[2J\n\u202eé`+"\ufffd" {
		t.Errorf("got %q", got)
	}
}

func TestTheUsersNameIsHidden(t *testing.T) {
	t.Parallel()
	for text, want := range map[string]string{
		"/Users/dev/a -U dev dev@host":  "/Users/•••/a -U ••• •••@host",
		"npm run dev > /dev/null":       "npm run dev > /dev/null",
		`createdb alice C:\Users\Alice`: `createdb ••••• C:\Users\•••••`,
		"malice and alices":             "malice and alices",
	} {
		if got := redact.NewNameHider("dev", "alice", "").Hide(text); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestACommandMayEndAnywhere(t *testing.T) {
	t.Parallel()
	for _, command := range slices.Concat(plainCredentials, possibleCredentials, samples(t, "passwords.txt")) {
		for end := range command {
			redact.Show(command[:end])
		}
	}
}

func FuzzShow(f *testing.F) {
	for _, command := range slices.Concat(plainCredentials, possibleCredentials, samples(f, "passwords.txt")) {
		f.Add(command)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if shown := redact.PartsOf(text)(text); strings.ContainsAny(string(shown), "\x1b\n") {
			t.Errorf("%q shows as %q", text, shown)
		}
	})
}
