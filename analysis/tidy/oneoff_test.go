package tidy

import (
	"strings"
	"testing"

	"settings-ls/analysis/permission"
)

func TestOneOffSigns(t *testing.T) {
	script := strings.Repeat("print(1); ", 12)
	for sign, rules := range map[string][]string{
		"process ID": {
			"Bash(kill 31247)", "Bash(kill -9 812 813)", "Bash(kill 4412:*)", "Bash(sudo kill -s TERM 4412)", "Bash(ps -p 4412,4413 -o pid)", "Bash(lsof -p 4412)",
			"Bash(cat /proc/4412/status)", "Read(//proc/4412/**)", "Bash(taskkill //PID 4412 //F)", "PowerShell(Stop-Process -Id 4412)", "Bash(sleep 2 && kill 4412)",
		},
		"temporary path": {
			"Bash(rm /tmp/tmp.k3Jx9a/out)", "Bash(ls /tmp/tmp.abcdefghij)", "Bash(cat /tmp/tmpa8f_k2l9/a)", "Bash(cat /tmp/build-x7Yq2k/log)", "Read(//tmp/tmp.k3Jx9a/**)", "Bash(/tmp/tmp.k3Jx9a/run:*)",
			"Bash(cat /tmp/pytest-of-dev/pytest-12/a)", "Bash(make > /tmp/out-1712345678.log)", "Bash(open /var/folders/x1/k2_9/T/shot.png)", `Bash(type C:\\Users\\dev\\AppData\\Local\\Temp\\a1b2c3d4.txt)`,
			"Bash(tail /private/tmp/claude-501/a/0f8fad5b-d9cb-469f-a165-70867728950e/b)", "Bash(cat $TMPDIR/tmp.k3Jx9a)",
		},
		"script in a temporary folder": {"Bash(python3 /tmp/fix.py)", "Bash(/tmp/try.sh:*)", "Bash(timeout 5 bash /tmp/try.sh a)"},
		"commit message": {
			`Bash(git commit -m "Fix the parser")`, `Bash(git commit -am 'Fix the parser')`, `Bash(git add -A && git commit --message="Fix the parser")`, `Bash(git commit -m "Fix the parser":*)`,
			"Bash(git commit -m \"$\\(cat <<'EOF'\nFix a\n\nBecause\nEOF\n\\)\")", "Bash(git commit -m \"$\\(cat <<'EOF'\nFix **a**\n\n* because\nEOF\n\\)\")",
		},
		"a message":       {`Bash(gh pr create --title "Fix the parser" --body x)`, `Bash(git tag -a v1 -m "First release")`},
		"several lines":   {"Bash(cat > a.txt <<EOF\na\nEOF)"},
		"sets a variable": {"Bash(TASK_ID=100)", `Bash(A="a b" B=2)`},
		"hash":            {"Bash(git show 3f2a9c1)", "Bash(git diff 3f2a9c1..HEAD)", "Bash(git checkout 3f2a9c1~1 -- a)", "Bash(git show 3f2a9c1:src/a.go)"},
		"container":       {"Bash(docker logs 3f2a9c1b7d4e)"},
		"workflow":        {"Bash(gh run view 1234567890 --log)"},
		"lines by":        {"Bash(sed -n '120,180p' a.go)"},
		"out a script":    {`Bash(python3 -c "` + script + `")`},
		"": {
			"Bash(kill *)", "Bash(kill -9:*)", "Bash(kill %1)", "Bash(kill -HUP 1)", "Bash(pkill -f server)", "Bash(npx kill-port 3000)", "Bash(lsof -i :3000)", "Bash(lsof -ti 3000)", "Bash(kill $\\(lsof -t -i:3000\\))",
			"Bash(sleep 300)", "Bash(ssh -p 2222 host)", "Bash(curl http://localhost:8080/health)", "Bash(cat /proc/cpuinfo)", "Bash(docker run -p 8080 app)",
			"Read(//tmp/**)", "Edit(tmp/20240101/**)", "Bash(ls /tmp)", "Bash(tail -f /tmp/app.log)", "Bash(rm -rf /tmp/build/*)", "Bash(go build -o /tmp/app ./cmd)", "Bash(/tmp/app --help)", "Bash(rm /tmp/tmp.*)",
			"Bash(cat /tmp/e2etests/log4j.xml)", "Bash(ls /tmp/MyAppCache)", "Bash(ls /tmp/claude-1000)", "Bash(cat /tmp/sha256sums)", "Bash(python /tmp/*.py)", "Bash(cat ~/tmp/a1b2c3d4)", "Bash(ls /tmp/tmpfiles)",
			"Bash(git commit -m wip)", "Bash(git commit -m:*)", `Bash(git commit -m "fix: *")`, `Bash(git commit -m ' *)`, `Bash(git commit -m "Backup of $\(date\)")`, "Bash(git commit -m \"$\\(cat <<'EOF'\n*)",
			"Bash(git commit --amend --no-edit)", "Bash(git checkout defaced)", "Bash(git checkout 20240101)", "Bash(git log --oneline -10)", "Bash(gh pr view 12)", "Bash(az account set -s 0f8fad5b-d9cb-469f-a165-70867728950e)",
			"Bash(sed -n 1,50p a.go)", `Bash(python3 -c "import sys; print\(sys.version\)")`, "Bash(python3 -c:*)", "Bash(sudo)", "Bash(PORT=3001 make)", "Bash(ROOT=$\\(pwd\\))", "WebFetch(domain:tmp.k3jx9a.test)", "Bash",
		},
	} {
		for _, rule := range rules {
			if got := oneOffSign(permission.Parse(rule, permission.Allow)); !strings.Contains(got, sign) || sign == "" && got != "" {
				t.Errorf("%q: got %q, want %q", rule, got, sign)
			}
		}
	}
}
