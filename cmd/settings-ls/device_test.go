package main

import "testing"

func denying(rule string) string {
	return "<plist><dict>\n<key>permissions</key><dict><key>deny</key><array>\n<string>" + rule + "</string></array></dict></dict></plist>"
}

func TestAnExportIsTheManagedLayer(t *testing.T) {
	m := newMachine(t, map[string]string{"mdm/a.plist": denying("Bash(ls *)"), managedFile: `{"model": "opus"}`})
	for _, args := range [][]string{{"can", "--managed-dir", "mdm/a.plist", "ls"}, {"can", "--as", "managed", "mdm/a.plist", "--", "ls", "-l"}} {
		out, _ := m.run(exitOK, args...)
		wantContains(t, out, "deny ", "a.plist:3")
	}
	out, _ := m.run(exitOK, "effective", "--as", "managed", "mdm/a.plist", "permissions")
	wantContains(t, out, "Bash(ls *)")

	m.write(map[string]string{"mdm/a.plist": denying("Write(.env)")})
	wantEqual(t, m.findings(exitFindings, "--fix", "--unsafe-fixes", "--as", "managed", "mdm/a.plist"), "mdm/a.plist:ignored-specifier")
	wantEqual(t, []string{m.read("mdm/a.plist")}, denying("Write(.env)"))
}

func TestAnUnreadableExportGivesNoAnswer(t *testing.T) {
	m := newMachine(t, map[string]string{"a.reg": "{}"})
	wantEqual(t, m.findings(exitFindings, "--as", "managed", "a.reg"), "a.reg:unreadable-file")
	_, stderr := m.run(exitFailure, "can", "--managed-dir", "a.reg", "ls")
	wantContains(t, stderr, "first line")
	_, stderr = m.run(exitFailure, "can", "--managed-dir", "b.reg", "ls")
	wantContains(t, stderr, "--managed-dir b.reg")
}

func TestLayersNameAnExport(t *testing.T) {
	m := newMachine(t, map[string]string{
		configFile: `{"layers": {"mdm/*": "managed"}}`, "mdm/a.plist": denying("Bash(ls *)"), "app/Info.plist": denying("Write(.env)"),
	})
	m.commit()
	m.write(map[string]string{"mdm/a.plist": denying("Write(.env)")})
	wantEqual(t, m.findings(exitFindings, "."), "mdm/a.plist:ignored-specifier")
	out, _ := m.run(exitFindings, "diff", "--fail-on-looser")
	wantContains(t, out, "Bash(ls *)")
}
