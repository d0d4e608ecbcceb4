package diff

import (
	"cmp"

	"settings-ls/analysis/permission"
)

// sandboxApproval reports a sandbox that starts to approve commands in the user's place.
func (c *comparison) sandboxApproval() {
	before, after := c.before.Policy(), c.after.Policy()
	if before.Sandbox.MayApprove || !after.Sandbox.MayApprove {
		return
	}
	const remedy = ", unless `sandbox.autoAllowBashIfSandboxed` is false"
	change := unranked.change("setting", cmp.Or(c.after.Lookup("sandbox", "autoAllowBashIfSandboxed"), c.after.Lookup("sandbox", "enabled")), false)
	before, after = before.InMode(permission.ModeDefault), after.InMode(permission.ModeDefault)
	for _, command := range []string{"make", "./build.sh", "some-program"} {
		call := permission.NewCall("Bash", command)
		if was, is := before.Decide(call).Decision, after.Decide(call).Decision; was == permission.Asked && is == permission.Allowed {
			change.Kind, change.Unproven, change.Call, change.Before, change.After = "call", false, call.String(), string(was), string(is)
			c.add(change, "commands such as %s now run unasked in the sandbox"+remedy, change.Call)
			return
		}
	}
	c.add(change, "commands may now run unasked in the sandbox"+remedy)
}
