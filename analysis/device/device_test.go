package device

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/x509"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"math/big"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/smallstep/pkcs7"
	"howett.net/plist"

	"settings-ls/analysis/source"
	"settings-ls/analysis/vfs"
)

const (
	settingsJSON = `{"permissions": {"deny": ["Read(C:\\a \"é\")", "Bash(a && b; c #d)"]}, "cleanupPeriodDays": 7, "verbose": false, "env": {}}`
	machineKey   = "Windows Registry Editor Version 5.00\r\n\r\n[HKEY_LOCAL_MACHINE\\Software\\Policies\\ClaudeCode]\r\n"
)

type dict = map[string]any

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func decoded(text string) (value dict) {
	must(0, json.Unmarshal([]byte(text), &value))
	return value
}

func propertyList(value any, format int) string {
	return string(must(plist.MarshalIndent(value, format, "\t")))
}

func profile(payloads ...any) string {
	return propertyList(dict{"PayloadType": "Configuration", "PayloadContent": payloads}, plist.XMLFormat)
}

func signed(text string) string {
	key := must(ecdsa.GenerateKey(elliptic.P256(), rand.Reader))
	template := &x509.Certificate{SerialNumber: big.NewInt(1)}
	certificate := must(x509.ParseCertificate(must(x509.CreateCertificate(rand.Reader, template, template, key.Public(), key))))
	data := must(pkcs7.NewSignedData([]byte(text)))
	must(0, data.AddSigner(certificate, key, pkcs7.SignerInfoConfig{}))
	return string(must(data.Finish()))
}

// streamed signs as macOS does, without lengths and in pieces. It leaves the signer out.
func streamed(text string) string {
	const identifier = "\x06\x09\x2a\x86\x48\x86\xf7\x0d\x01\x07"
	out := "\x30\x80" + identifier + "\x02\xa0\x80\x30\x80\x02\x01\x01\x31\x00\x30\x80" + identifier + "\x01\xa0\x80\x24\x80"
	for piece := range slices.Chunk([]byte(text), 200) {
		out += "\x04\x81" + string(append([]byte{byte(len(piece))}, piece...))
	}
	return out + strings.Repeat("\x00\x00", 6)
}

func registryValue(text string) string {
	return `"Settings"="` + strings.NewReplacer(`\`, `\\`, `"`, `\"`).Replace(text) + "\"\r\n"
}

func exports() map[string]string {
	own := decoded(settingsJSON)
	own["PayloadType"], own["PayloadVersion"] = Domain, 1
	other := dict{"PayloadType": "com.apple.security.root", "PayloadContent": []byte("x")}
	forced := dict{"PayloadContent": dict{Domain: dict{"Forced": []any{dict{"mcx_preference_settings": decoded(settingsJSON)}}}}}
	digits := strings.ReplaceAll(fmt.Sprintf("% x", source.UTF16LE.Encode(settingsJSON + "\x00")[2:]), " ", ",")
	return map[string]string{
		"xml.plist":           propertyList(decoded(settingsJSON), plist.XMLFormat),
		"binary.PLIST":        propertyList(decoded(settingsJSON), plist.BinaryFormat),
		"own.mobileconfig":    profile(other, own),
		"forced.mobileconfig": profile(other, forced),
		"signed.mobileconfig": signed(profile(own)),
		"stream.mobileconfig": streamed(profile(own)),
		"string.reg":          machineKey + "; a note\r\n\"Other\"=dword:00000001\r\n" + registryValue(settingsJSON),
		"expand.reg":          machineKey + `"Settings"=hex(2):` + digits[:60] + "\\\r\n  " + digits[60:] + "\r\n",
		"both.reg":            strings.Replace(machineKey, "LOCAL_MACHINE", "CURRENT_USER", 1) + registryValue("{}") + machineKey[38:] + registryValue(settingsJSON),
	}
}

func TestEveryExportGivesTheSameSettings(t *testing.T) {
	for name, text := range exports() {
		policy, err := Read(name, text)
		if err != nil || policy.OfUser || !reflect.DeepEqual(decoded(policy.JSON), decoded(settingsJSON)) {
			t.Errorf("%s: %+v, %v", name, policy, err)
		}
	}
}

func TestValuesKeepTheirPlaces(t *testing.T) {
	at := func(text string) source.Position {
		return source.NewFile("", text).Position(strings.Index(text, "Bash(a"))
	}
	for _, name := range []string{"xml.plist", "own.mobileconfig", "forced.mobileconfig", "string.reg", "both.reg"} {
		text := exports()[name]
		if got := at(must(Read(name, text)).JSON); got != at(text) {
			t.Errorf("%s: at %v, want %v", name, got, at(text))
		}
	}
}

func TestTheUsersRegistry(t *testing.T) {
	if policy := must(Read("a.reg", strings.Replace(machineKey, "LOCAL_MACHINE", "CURRENT_USER", 1)+registryValue("{}"))); !policy.OfUser {
		t.Errorf("got %+v", policy)
	}
}

// repeating returns a binary list of 200 bytes in which each of 40 arrays holds the next one twice.
func repeating() string {
	data, offsets := []byte("bplist00\xd1\x01\x02\x51a"), []byte{8, 11}
	for next := byte(3); next < 43; next++ {
		data, offsets = append(data, 0xa2, next, next), append(offsets, byte(len(data)))
	}
	data, offsets = append(data, 0x51, 'b'), append(offsets, byte(len(data)))
	trailer := []byte{0, 0, 0, 0, 0, 0, 1, 1}
	for _, n := range []int{len(offsets), 0, len(data)} {
		trailer = binary.BigEndian.AppendUint64(trailer, uint64(n))
	}
	return string(data) + string(offsets) + string(trailer)
}

func TestABadExportNamesItsCause(t *testing.T) {
	for _, c := range []struct{ name, text, want string }{
		{"a.plist", "", "no property list"},
		{"a.plist", settingsJSON, "no property list"},
		{"a.plist", `{"verbose": true}`, "no property list"},
		{"a.plist", "<plist><array/></plist>", "no property list"},
		{"a.plist", "<plist><dict>\n<key>a</key><string>a && b</string></dict></plist>", "on line 2"},
		{"a.plist", propertyList(dict{"a": []byte("x")}, plist.XMLFormat), "JSON cannot hold"},
		{"a.plist", "<plist><dict><key>a</key><real>nan</real></dict></plist>", "JSON cannot hold"},
		{"a.plist", repeating(), "2 MiB"},
		{"a.plist", strings.Replace(repeating(), "\xd1\x01\x02", "\xd1\x01\x00", 1), "256 levels"}, // it holds itself
		{"a.plist", "<plist>" + strings.Repeat("<array>", 300), "256 levels"},
		{"a.plist", strings.Repeat("(", vfs.MaxFileSize), "no property list"},
		{"a.mobileconfig", strings.Repeat("\x30\x80", vfs.MaxFileSize/2), "no property list"},
		{"a.mobileconfig", profile(dict{"PayloadType": "com.anthropic.claude"}), Domain},
		{"a.reg", machineKey[38:] + registryValue("{}"), "first line"},
		{"a.reg", strings.Replace(machineKey, "ClaudeCode", "Claude", 1) + registryValue("{}"), "no `Settings` value"},
		{"a.reg", machineKey + `"Settings"=-`, "no `Settings` value"},
		{"a.reg", machineKey + `"Settings"="{"verbose": true}"`, "without a backslash"},
		{"a.reg", machineKey + "\"Settings\"=\"{\r\n}\"", "does not end on its line"},
		{"a.reg", machineKey + `"Settings"=hex(7):7b,00`, "no string"},
		{"a.reg", machineKey + registryValue("{}") + strings.Replace(machineKey[38:], "[", "[-", 1), "no `Settings` value"},
		{"a.reg", machineKey + registryValue("{\"caf\xe9\": 1}"), "code page"},
		{"a.reg", machineKey + "[a", "never closed"},
	} {
		if _, err := Read(c.name, c.text); !errors.As(err, new(Error)) || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%.80q: got %v, want %q", c.text, err, c.want)
		}
	}
}

func FuzzRead(f *testing.F) {
	for name, text := range exports() {
		f.Add(suffix(name) == ".reg", text)
	}
	f.Add(false, repeating())
	f.Fuzz(func(t *testing.T, isRegistry bool, text string) {
		policy, err := Read(map[bool]string{true: "a.reg", false: "a.plist"}[isRegistry], text)
		switch lines := func(text string) int { return strings.Count(text, "\n") }; {
		case err != nil && !errors.As(err, new(Error)), err == nil && !isRegistry && !json.Valid([]byte(policy.JSON)):
			t.Errorf("got %q, %v", policy.JSON, err)
		case len(policy.JSON) > 8*vfs.MaxFileSize: // an escape takes six bytes
			t.Errorf("%d bytes of JSON", len(policy.JSON))
		case err == nil && !strings.Contains(text, "bplist") && lines(policy.JSON) > lines(text):
			t.Errorf("%q ends after the export's last line", policy.JSON)
		}
	})
}
