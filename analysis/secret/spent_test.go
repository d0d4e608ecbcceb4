package secret

import (
	"encoding/base64"
	"testing"
	"time"
)

func TestOpensNothing(t *testing.T) {
	jwt := func(claims string) string {
		return "eyJhbGciOiJIUzI1NiJ9." + base64.RawURLEncoding.EncodeToString([]byte(claims)) + ".q7Zk3mW8vT1x"
	}
	for _, c := range []struct {
		before, value string
		want          bool
	}{
		{"TOKEN=", jwt(`{"exp":999}`), true},
		{"TOKEN=", jwt(`{"exp":1001}`), false},
		{"TOKEN=", jwt(`{"sub":"ana"}`), false},
		{"KEY=", jwt(`{"role":"anon","exp":1001}`), true},
		{"KEY=", jwt(`{"role":"service_role","exp":1001}`), false},
		{"?X-Amz-Credential=", "AKIA" + "Q7ZK3MW2VT4X6R5P", true},
		{"AWS_ACCESS_KEY_ID=", "AKIA" + "Q7ZK3MW2VT4X6R5P", false},
	} {
		text := c.before + c.value
		if got := OpensNothing(text, Match{Start: len(c.before), End: len(text)}, time.Unix(1000, 0)); got != c.want {
			t.Errorf("%s: got %v, want %v", text, got, c.want)
		}
	}
}
