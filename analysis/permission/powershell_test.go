package permission

import (
	"slices"
	"testing"

	"settings-ls/analysis/target"
)

func TestPowerShellRulesCover(t *testing.T) {
	for _, c := range []struct {
		broad, narrow string
		want          Answer
	}{
		{"deny PowerShell(Remove-Item *)", "deny PowerShell(DEL -Recurse *)", Yes},
		{"deny PowerShell(rm:*)", "allow PowerShell(Remove-Item a)", Yes},
		{"deny PowerShell(git *)", "ask PowerShell(git.exe push)", Yes},
		{"deny PowerShell(gci*)", "deny PowerShell(gci a)", No}, // which also stops ls a
		{"deny PowerShell(curl *)", "deny PowerShell(Invoke-WebRequest *)", No},
		{"deny Bash(git *)", "deny PowerShell(git push *)", No},
		{"allow PowerShell(git *)", "allow PowerShell(Git status)", Yes},
		{"allow PowerShell(git *)", "allow PowerShell(git.exe status)", No},
		{"allow PowerShell(git *)", "allow PowerShell(git checkout $branch)", No},
		{"allow PowerShell(git *)", "allow PowerShell(git fetch; make)", No},
		{"allow PowerShell(git status)", "allow PowerShell(git status:*)", No},
	} {
		p := newPolicy(c.broad, c.narrow)
		found := No
		for _, coverage := range p.Coverers(p.Rules[1]) {
			found = coverage.Answer
		}
		if found != c.want {
			t.Errorf("%s covers %s: got %d, want %d", c.broad, c.narrow, found, c.want)
		}
	}
}

func TestPowerShellSuggestions(t *testing.T) {
	for command, want := range map[string][]string{
		"git status; npm run build -- -w | Out-Null": {"PowerShell(npm run build *)"},
		"gps node":             {"PowerShell(gps *)"},
		`New-Item sub\a.txt`:   {"Edit(/sub/a.txt)", `PowerShell(New-Item sub\\a.txt)`},
		"npm test $x":          {"PowerShell(npm test $x)"},
		"npm test && npm run":  nil,
		"Stop-Process -Name *": nil,
		"python -":             nil,
	} {
		p, call := newPolicy(), NewCall("PowerShell", command)
		if got := p.Suggest(call, p.Decide(call)).Rules; !slices.Equal(got, want) {
			t.Errorf("%s: got %q, want %q", command, got, want)
		}
	}
}

// The expected values are what Claude Code 2.1.358 did with hooks that had these filters.
func TestPowerShellFilters(t *testing.T) {
	filters := []string{"git push *", "Remove-Item *", "del *", "npm test"}
	for command, want := range map[string][]string{
		"GIT push x":         filters[:1],
		"Get-Date; git push": filters[:1],
		"git.exe push":       filters[:1],
		"git -C . push":      filters[:1],
		`git "push"`:         filters[:1],
		"& git push":         filters[:1],
		"echo (git push)":    filters[:1],
		"rm x":               filters[1:3],
		"1 | % { del x }":    filters[1:3],
		"npm test 2>&1":      filters[3:],
		"echo 'a":            filters,
		"echo $x":            nil,
		"git $x":             nil,
		"& $x":               nil,
	} {
		got := slices.DeleteFunc(slices.Clone(filters), func(filter string) bool {
			passes, decided := CmdletPasses(filter, command)
			return decided && !passes
		})
		if !slices.Equal(got, want) {
			t.Errorf("%s passes %q, want %q", command, got, want)
		}
	}
}

func TestPowerShellPathsOnWindows(t *testing.T) {
	p := newPolicy("deny Read(.env)", "allow Read(//d/data/**)")
	p.OS, p.Dir, p.Home, p.FS = target.Windows, `C:\repo`, `C:\Users\dev`, nil
	for command, want := range map[string]Decision{
		`Get-Content C:\repo\sub\a.txt`: Allowed,
		`Get-Content C:\repo\.env`:      Denied,
		`Get-Content D:\data\a.txt`:     Allowed,
		`Get-Content D:\spare\a.txt`:    Asked,
		`Get-Content \\host\share\a`:    Asked,
		`Get-Content HKLM:\Software`:    Asked,
		`Remove-Item C:\Windows`:        Denied,
		`Remove-Item C:\users\DEV`:      Denied,
	} {
		if got := p.Decide(NewCall("PowerShell", command)); got.Decision != want {
			t.Errorf("%s: got %s, want %s: %s", command, got.Decision, want, got.Reason)
		}
	}
}

// A twin that missed its own call would be added again by every run of --fix.
func TestTwinsStopTheirCalls(t *testing.T) {
	for _, os := range []target.OS{target.Linux, target.Windows} {
		for _, text := range []string{
			"Bash(git push:*)", "Bash(git push*)", "Bash(git push * --force *)", "Bash(* --no-verify*)", "Bash(*--force*)", "Bash(*rm -rf*)", "Bash(*curl*)", "Bash(rm*)",
			"Bash(cat *.env)", "Bash(git push origin ma*n)", "Bash(make deploy)", "Bash(psql * 'DROP *)", "Bash(curl https://a.test/*)", "Bash(*secret*)",
			"PowerShell(del *)", "PowerShell(npm.cmd publish *)", "PowerShell(iwr:*)", "Bash(git checkout ./)", "PowerShell(tree ~/)",
		} {
			rule := newRule("deny " + text)
			rules := []string{rule.label()}
			for _, twin := range rule.Twins(os) {
				rules = append(rules, "deny "+twin.Rule)
			}
			p := newPolicy(rules...)
			if p.OS = os; len(rules) == 1 || p.MissingTwins(rule) != nil {
				t.Errorf("on %s, %q leave a twin missing", os, rules)
			}
		}
	}
}

func TestATextThatDoesNotCarryOverHasNoTwin(t *testing.T) {
	for _, text := range []string{"Bash(make  docs)", "PowerShell(dotnet build -p:* --nologo)", "Bash(make # note)"} {
		if twins := newRule("deny " + text).Twins(target.Windows); twins != nil {
			t.Errorf("%s has the twins %v", text, twins)
		}
	}
}
