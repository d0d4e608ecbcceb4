package settings

import "settings-ls/analysis/permission"

// PolicyInMode returns the policy of a session started with --permission-mode.
// The flag beats every file's defaultMode, but not a value that rules the mode
// out: then the files decide, and that value is returned too.
func (s *Snapshot) PolicyInMode(mode string) (policy *permission.Policy, blockedBy *Value) {
	policy = s.Policy()
	if mode == "" || mode == policy.Mode {
		return policy, nil
	}
	if blockedBy = s.modeBlock(mode); blockedBy != nil {
		return policy, blockedBy
	}
	return policy.With(policy.Rules, mode), nil
}
