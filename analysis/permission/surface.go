package permission

// A Surface is the kind of program that a session runs in.
type Surface uint8

// The surfaces. For shell commands, claude -p decides as a terminal does.
const (
	Terminal Surface = iota
	SDK              // a host that answers prompts itself; it has fewer read-only commands
)

// ParseSurface returns the surface of that name. Any but "sdk" stands for Terminal.
func ParseSurface(name string) Surface {
	if name == "sdk" {
		return SDK
	}
	return Terminal
}

// On returns a policy like p, but on this surface.
func (p *Policy) On(surface Surface) *Policy {
	other := p.With(p.Rules, p.Mode)
	other.Surface = surface
	return other
}
