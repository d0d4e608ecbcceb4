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
