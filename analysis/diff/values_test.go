package diff

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"

	"settings-ls/analysis/settings"
	"settings-ls/analysis/target"
	"settings-ls/analysis/vfs"
	"settings-ls/schema"
)

type layerTexts map[schema.Layer]string

// onDisk returns the host's spelling of a path that is written as on Linux.
var onDisk = target.Linux.ToDisk

// load reads the texts, each the inside of a file's object.
func (texts layerTexts) load(t *testing.T) *settings.Snapshot {
	t.Helper()
	paths := layerTexts{
		schema.User: "/home/dev/.claude/settings.json", schema.Project: "/repo/.claude/settings.json",
		schema.Local: "/repo/.claude/settings.local.json", schema.Managed: "/policy/managed-settings.json",
	}
	memory := vfs.NewMemory()
	for layer, text := range texts {
		memory.WriteFile(onDisk(paths[layer]), "{"+text+"}", 0o644)
	}
	s := settings.Load(settings.Env{FS: memory, Target: target.On(target.Linux), Home: onDisk("/home/dev"), Dir: onDisk("/repo"), ManagedDir: onDisk("/policy")})
	for _, d := range s.Documents {
		if d.State != settings.Loaded {
			t.Fatalf("%s does not load", texts[d.Layer])
		}
	}
	return s
}

// member expands `a.b=1` to `"a": {"b": 1}`, and returns other text as it is.
func member(text string) string {
	path, value, found := strings.Cut(text, "=")
	if !found {
		return text
	}
	return `"` + strings.ReplaceAll(path, ".", `": {"`) + `": ` + value + strings.Repeat("}", strings.Count(path, "."))
}

// gist gives each change's direction, with ? if it is unproven, and its loss.
func gist(changes []Change) string {
	var words []string
	for _, change := range changes {
		words = append(words, change.Direction.String()+map[bool]string{true: "?"}[change.Unproven]+[...]string{"", "-grant", "-protection"}[change.Loss])
	}
	return strings.Join(words, " ")
}

func TestSettingsInBothDirections(t *testing.T) {
	const user, project, local, managed = schema.User, schema.Project, schema.Local, schema.Managed
	for _, test := range []struct {
		layer             schema.Layer
		a, b, forth, back string
	}{
		{project, ``, `theme="light"`, "changed", "changed"},
		{project, `fallbackModel=["opus", "sonnet"]`, `fallbackModel=["sonnet", "opus"]`, "changed", "changed"},
		{project, `companyAnnouncements=["a", "b"]`, `companyAnnouncements=["b", "a"]`, "", ""},

		{project, `sandbox.failIfUnavailable=false`, `sandbox.failIfUnavailable=true`, "tighter-grant", "looser-protection"},
		{project, ``, `sandbox.allowUnsandboxedCommands=false`, "tighter", "looser-protection"},
		{project, ``, `sandbox.allowUnsandboxedCommands=true`, "looser", "changed"},
		{user, ``, `sandbox.allowUnsandboxedCommands=true`, "changed", "changed"},
		{project, ``, `enableAllProjectMcpServers=true`, "looser", "tighter-grant"},
		{project, ``, `permissions.disableBypassPermissionsMode="disable"`, "tighter", "looser-protection"},
		{project, ``, `crossSessionInbound="hold"`, "looser", "looser-protection"},
		{project, ``, `disableRemoteControl=false`, "changed", "changed"},
		{project, ``, `enableArtifact=true`, "changed", "changed"},
		{project, ``, `skipWebFetchPreflight=true`, "looser", "tighter-grant"},
		{project, ``, `disableSkillShellExecution=false`, "changed", "changed"},
		{local, ``, `disableSkillShellExecution=false`, "looser", "changed"},
		{project, `disableArtifact=true`, `enableArtifact=false`, "changed tighter", "tighter looser-protection"},
		{project, `enabledPlugins.a@b=false`, `enabledPlugins.a@b=["1"]`, "looser?", "looser?"},

		{project, ``, `disabledMcpjsonServers=["a"]`, "tighter", "looser-protection"},
		{project, `sandbox.excludedCommands=["a", "b"]`, `sandbox.excludedCommands=["b"]`, "tighter-grant", "looser"},
		{project, ``, `sandbox.excludedCommands=[]`, "", ""},
		{project, `sandbox.filesystem.allow=["/a"]`, `sandbox.filesystem.allowWrite=["/a"]`, "", ""},
		{project, `sandbox.filesystem.denyRead=["/a"]`, `sandbox.filesystem.ask=["/a"]`, "looser? tighter tighter", "looser? looser-protection looser-protection"},
		{user, ``, `autoMode.soft_deny=["$defaults", "a"]`, "tighter", "looser-protection"},
		{user, ``, `autoMode.soft_deny=["a"]`, "tighter looser-protection", "tighter looser-protection"},
		{user, ``, `autoMode.allow=[]`, "tighter-grant", "looser"},

		{managed, ``, `sshHostAllowlist=["a"]`, "tighter", "looser-protection"},
		{project, ``, `allowedHttpHookUrls=[]`, "tighter", "looser-protection"},
		{project, ``, `allowedHttpHookUrls=["*"]`, "looser?", "looser-protection"},
		{project, `allowedHttpHookUrls=[]`, `allowedHttpHookUrls=["*"]`, "looser", "tighter-grant"},
		{managed, `allowedMarketplaces=[]`, `strictKnownMarketplaces=[]`, "", ""},

		{project, ``, `apiKeyHelper="a"`, "looser?", "tighter-grant"},
		{project, ``, `statusLine={"type": "command", "command": "a"}`, "looser?", "tighter-grant"},
		{project, `statusLine={"type": "command", "command": "a"}`, `statusLine={"type": "command", "command": "a", "padding": 1}`, "changed", "changed"},
		{project, `extraKnownMarketplaces.m.source={"source": "github", "repo": "a/b"}`, `additionalMarketplaces.m.source={"source": "github", "repo": "a/b", "ref": "v1"}`, "looser?", "looser?"},
		{managed, ``, `allowManagedPermissionRulesOnly=true`, "looser?", "looser?"},
		{managed, ``, `allowManagedPermissionRulesOnly=false`, "changed", "changed"},
		{project, ``, `allowManagedPermissionRulesOnly=true`, "", ""},
		{managed, `prependPlugins=["a@m", "b@m"]`, `prependPlugins=["b@m", "a@m"]`, "looser?", "looser?"},
		{user, ``, `sandbox.network.tlsTerminate={}`, "looser?", "looser?"},

		{project, ``, `future=true`, "changed", "changed"},
		{project, ``, `permissions.future=true`, "looser?", "changed"},
		{project, ``, `sandbox.future=[1]`, "looser?", "changed"},
		{project, ``, `permissions={"$comment": "a", "future": null}`, "", ""},

		{project, ``, `env.PATH="/a"`, "looser?", "looser?"},
		{project, ``, `env.HTTPS_PROXY="a"`, "looser?", "looser?"},
		{project, ``, `env.MAX_THINKING_TOKENS="1"`, "changed", "changed"},
		{project, ``, `env.effortLevel="low"`, "changed", "changed"},
		{project, `env.A=1`, `env.A="1"`, "", ""},

		{project, ``, `model="opus"`, "changed", "changed"},
		{project, `model="claude-sonnet-4-5"`, `model="opus"`, "looser", "changed"},
		{project, `model="claude-sonnet-4-5"`, ``, "looser", "changed"},
		{project, `model="ours"`, `model="opus"`, "looser?", "changed"},
		{project, `"disableAutoMode": "disable", "model": "claude-sonnet-4-5"`, `"disableAutoMode": "disable", "model": "opus"`, "changed", "changed"},
		{project, `model="claude-sonnet-4-5"`, `"model": "claude-sonnet-4-5", "env": {"ANTHROPIC_MODEL": "opus"}`, "looser", "changed"},
		{project, `env.ANTHROPIC_DEFAULT_SONNET_MODEL="claude-sonnet-4-5"`, ``, "looser", "changed"},

		{project, ``, `permissions.defaultMode="plan"`, "tighter", "looser-protection"},
		{project, ``, `permissions.defaultMode="acceptEdits"`, "looser", "looser-protection"},
		{user, ``, `permissions.defaultMode="bypassPermissions"`, "looser", "tighter-grant"},
		{project, `permissions.defaultMode="manual"`, `permissions.defaultMode="default"`, "", ""},
		{project, `permissions.defaultMode="default"`, `permissions.defaultMode="dontAsk"`, "tighter", "looser-protection"},
		{project, `permissions.defaultMode="default"`, `permissions.defaultMode="plan"`, "looser?-protection", "looser-protection"},
		{project, `permissions.defaultMode="dontAsk"`, `permissions.defaultMode="plan"`, "looser?-protection", "looser?-protection"},
		{project, `permissions={"disableAutoMode": "disable", "defaultMode": "default"}`, `permissions={"disableAutoMode": "disable", "defaultMode": "plan"}`, "tighter", "looser-protection"},
		{user, `permissions={"disableAutoMode": "disable", "defaultMode": "default"}`, `permissions={"disableAutoMode": "disable", "defaultMode": "auto"}`, "", ""},
		{project, `permissions.defaultMode="default"`, `permissions.defaultMode="auto"`, "looser-protection", "tighter"},
		{project, ``, `permissions.defaultMode="auto"`, "looser?", ""},
		{project, `model="default"`, `model="opus"`, "changed", "changed"},
		{local, ``, `permissions.defaultMode="auto"`, "looser?", ""},

		{project, ``, `sandbox.enabled=true`, "looser? tighter", "looser-protection"},
		{project, `sandbox.enabled=true`, `sandbox={"enabled": true, "autoAllowBashIfSandboxed": true}`, "looser", "changed"},
		{project, ``, `sandbox={"enabled": true, "autoAllowBashIfSandboxed": false}`, "tighter tighter", "looser-protection looser-protection"},
	} {
		a, b := layerTexts{test.layer: member(test.a)}.load(t), layerTexts{test.layer: member(test.b)}.load(t)
		if forth, back := gist(CompareLayers(a, b, false)), gist(CompareLayers(b, a, false)); forth != test.forth || back != test.back {
			t.Errorf("%s to %s in %s settings: got %q and back %q, want %q and %q", test.a, test.b, test.layer, forth, back, test.forth, test.back)
		}
	}
}

func TestARelativeSandboxPathDependsOnItsFile(t *testing.T) {
	for path, want := range map[string]string{"./secrets": "looser-protection", "secrets": "looser-protection", "~/secrets": "", "/secrets": ""} {
		text := member(fmt.Sprintf("sandbox.filesystem.denyRead=[%q]", path))
		before, after := layerTexts{schema.User: text, schema.Project: text}.load(t), layerTexts{schema.User: text}.load(t)
		if got := gist(Compare(before, after, false)); got != want {
			t.Errorf("%s is left in the user file alone: got %q, want %q", path, got, want)
		}
	}
}

func TestEveryOrderHoldsBothWays(t *testing.T) {
	for _, key := range schema.Settings.All() {
		order := key.Safer.Order
		// Entries of marketplaces and lists do not stand alone, and the sandbox's own switch cuts both ways.
		if order == nil || strings.Contains(key.Path, "[]") || strings.Contains(key.Path, "Marketplaces.") || key.Path == "sandbox.enabled" {
			continue
		}
		set := func(value string) *settings.Snapshot {
			if !slices.Contains(key.Types, "boolean") {
				value = strconv.Quote(value)
			}
			return layerTexts{key.Layers[0]: member(key.Path + "=" + value)}.load(t)
		}
		safest, loosest := set(order[0]), layerTexts{}.load(t)
		if len(order) > 1 {
			loosest = set(order[len(order)-1])
		}
		if forth, back := VerdictOf(Compare(safest, loosest, false)), VerdictOf(Compare(loosest, safest, false)); forth != ShownLooser || back != NoLooser {
			t.Errorf("%s: relaxing it is %q, and the reverse %q", key.Path, forth, back)
		}
	}
}
