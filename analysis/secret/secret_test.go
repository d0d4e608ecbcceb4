package secret

import (
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"settings-ls/analysis/jsonc"
	"settings-ls/analysis/source"
)

// random is made up, and joined to prefixes at run time so that no scanner takes this file for a leak.
const random = "Zk3mQ8vT1mW6xR9pL2nB7cD4hJ0sY5aE1uG3"

func TestCredentialsAreMaskedAndCredible(t *testing.T) {
	for _, text := range []string{
		`Bash(curl -H "Authorization: Bearer §" https://a.test)`,
		`Bash(curl -H 'X-Api-Key: §' https://a.test)`,
		`"Bash(curl -H \"Authorization: token §\")",`,
		`Bash(PGPASSWORD=§ psql:*)`,
		`Bash(export GITHUB_TOKEN="§")`,
		`Bash(psql postgres://app:§@db.test/app)`,
		`Bash(git clone https://§@git.test/a.git)`,
		`Bash(curl "https://a.test/v1?api_key=§&q=1")`,
		`Bash(curl -u admin:§ https://a.test)`,
		`Bash(mysql -u root -p§ app)`,
		`Bash(sshpass -p '§' ssh host)`,
		`Bash(vercel deploy --token § --prod)`,
		`Bash(aws configure set aws_secret_access_key §)`,
		`curl -d '{"password":"§"}' https://a.test`,
		`    "STRIPE_SECRET_KEY": "§",`,
		`curl https://hooks.slack.com/services/§`,
	} {
		for _, value := range []string{random, "ghp_" + random} {
			got := Mask(strings.ReplaceAll(text, "§", value))
			if want := strings.ReplaceAll(text, "§", Redacted); got != want {
				t.Errorf("got  %s\nwant %s", got, want)
			}
			if found := Find(strings.ReplaceAll(text, "§", value)); len(found) != 1 || !found[0].Credible {
				t.Errorf("%s: found %v, want one credible match", text, found)
			}
		}
	}
}

func TestIssuedTokensNeedNoContext(t *testing.T) {
	for value, kind := range map[string]string{
		"sk-ant-api03-" + random:               "Anthropic API key",
		"AKIA" + "QWRTZPLKJHGFDSMN":            "AWS access key",
		"eyJ" + random + ".eyJ" + random:       "JSON web token",
		"-----BEGIN PRIVATE KEY-----" + random: "private key",
	} {
		if found := Find("echo " + value); len(found) != 1 || found[0].Kind != kind {
			t.Errorf("%s: found %v", kind, found)
		}
	}
}

func TestOrdinaryTextIsLeftAlone(t *testing.T) {
	for _, text := range []string{
		`Bash(curl -H "Authorization: Bearer $TOKEN" *)`, `Bash(TOKEN=* make)`, `Bash(gh auth token:*)`, `Read(secrets/**)`,
		`Bash(npm run token:refresh)`, `Bash(docker login --password-stdin registry.test)`, `Bash(mkdir -p build/output)`,
		`API_KEY=<your key>`, `API_KEY=$(pass show api)`, `Bash(git checkout sk-learn-upgrade-to-version-2)`,
		`Bash(git show 3f0c319a7be1d2c4e5f60718293a4b5c6d7e8f90)`, `Bash(docker run -u 1000:1000 image)`,
		`"apiKeyHelper": "bin/get-key.sh"`, `"MAX_THINKING_TOKENS": "31999"`, `GOOGLE_APPLICATION_CREDENTIALS=/home/a/k.json`,
		`Bash(npm_config_registry_timeout=5 npm ci)`, `git@host.test:a/b.git`, `ssh://git@host.test/a`,
	} {
		if got := Mask(text); got != text {
			t.Errorf("%s became %s", text, got)
		}
	}
}

func TestDoubtfulValuesAreMaskedButNotReported(t *testing.T) {
	for name, value := range map[string]string{
		"DB_PASSWORD": "postgres", "ANTHROPIC_API_KEY": "your-api-key-here", "ANTHROPIC_AUTH_TOKEN": "ollama", "GITHUB_TOKEN_WORK": "abc123",
	} {
		if got := MaskValue(name, value); got != Redacted {
			t.Errorf("%s shows as %s", name, got)
		}
		if slices.ContainsFunc(FindNamed(name, value), func(m Match) bool { return m.Credible }) {
			t.Errorf("%s=%s is reported", name, value)
		}
	}
}

func TestTreeAndValueAgree(t *testing.T) {
	text := `{"env": {"PIN_PASSWORD": 918273, "A": "\"x\" TOKEN=` + random + `"}, "args": ["--token", "` + random + `", "run"],
		"credentials": {"mode": "deny", "v": "` + random + `"}}`
	tree := jsonc.Parse(source.NewFile("f", text))
	var spans []string
	for _, found := range InTree(tree) {
		spans = append(spans, found.Span.Text())
	}
	if want := []string{"918273", random, random, random}; !slices.Equal(spans, want) {
		t.Errorf("spans %q, want %q", spans, want)
	}
	want := map[string]any{
		"env":         map[string]any{"PIN_PASSWORD": Redacted, "A": `"x" TOKEN=` + Redacted},
		"args":        []any{"--token", Redacted, "run"},
		"credentials": map[string]any{"mode": "deny", "v": Redacted},
	}
	if got := MaskValue("", tree.Root.Value()); !reflect.DeepEqual(got, want) {
		t.Errorf("masked %v", got)
	}
}

func TestLongValuesAreMaskedWholeInLinearTime(t *testing.T) {
	if got := Mask("TOKEN=" + strings.Repeat("a", 1<<16)); got != "TOKEN="+Redacted {
		t.Errorf("a long value is shown as %.40s", got)
	}
	for _, unit := range []string{
		"a", "key=", "key='", "token=$(a b)", "token=$A ", "-u ", "-u a:", "curl -b ", "a://b:c ", "a://b:@", "a:", `\`, `"`, "'key: ", "sk-", "sk-a.",
		"-----BEGIN PRIVATE KEY-----", "--token ", "key=a;", "token={'", "key=$", "a ",
	} {
		text, start := strings.Repeat(unit, 1<<19/len(unit)), time.Now()
		Mask(text)
		if took := time.Since(start); took > 20*time.Second {
			t.Errorf("repeating %q takes %s", unit, took)
		}
	}
}

func FuzzMask(f *testing.F) {
	f.Add("TOKEN", `curl -u a:b -H "Authorization: Bearer x" a://b:c@d`)
	f.Fuzz(func(t *testing.T, name, value string) {
		MaskValue("args", []any{name, value})
		end := 0
		for _, match := range FindNamed(name, value) {
			if match.Start < end || match.End <= match.Start || match.End > len(value) {
				t.Fatalf("bad match %v", match)
			}
			end = match.End
		}
	})
}

func TestSettingsAboutCredentialsAreShown(t *testing.T) {
	for name, value := range map[string]string{
		"TOKEN_PROVIDER": "vault", "SECRET_BACKEND": "aws", "AWS_SECRET_REGION": "us-east-1", "USE_AUTH": "yes", "GPG_KEY": "3AA5C34371567BD2",
	} {
		if got := MaskValue(name, value); got != value {
			t.Errorf("%s=%s is shown as %s", name, value, got)
		}
	}
}

func TestPasswordBeforeAHost(t *testing.T) {
	for text, want := range map[string]string{
		"app:q7Zk3mW8vT1x6R9p@tcp(db)/app": "app:[redacted]@tcp(db)/app",
		"deno run npm:create-vite@5":       "deno run npm:create-vite@5",
		"app:3f9a1c7e5b2d@sha256:0a":       "app:3f9a1c7e5b2d@sha256:0a",
	} {
		if got := Mask(text); got != want {
			t.Errorf("%s is shown as %s", text, got)
		}
	}
}
