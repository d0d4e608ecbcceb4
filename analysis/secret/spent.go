package secret

import (
	"encoding/base64"
	"encoding/json"
	"strings"
	"time"
)

// OpensNothing reports whether a match in text is of no use to whoever finds it: a JSON web token
// that has expired or is Supabase's public key, or the ID of the key that signed an AWS address.
func OpensNothing(text string, m Match, now time.Time) bool {
	if strings.HasSuffix(text[:m.Start], "X-Amz-Credential=") {
		return true
	}
	parts := strings.Split(text[m.Start:m.End], ".")
	if len(parts) != 3 || !strings.HasPrefix(parts[0], "eyJ") {
		return false
	}
	var claims struct {
		Exp  int64
		Role string
	}
	payload, err := base64.RawURLEncoding.DecodeString(parts[1])
	return err == nil && json.Unmarshal(payload, &claims) == nil && (claims.Role == "anon" || claims.Exp > 0 && claims.Exp < now.Unix())
}
