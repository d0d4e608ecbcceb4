package device

import (
	"encoding/hex"
	"fmt"
	"strings"
	"unicode/utf8"

	"settings-ls/analysis/source"
)

// readRegistryFile reads what regedit exports. The machine's policy comes before the user's.
func readRegistryFile(text string) (Policy, error) {
	isUnicode := strings.HasPrefix(text, "Windows Registry Editor Version 5.00")
	if !isUnicode && !strings.HasPrefix(text, "REGEDIT4") {
		return Policy{}, Error("no `Windows Registry Editor Version 5.00` on the first line, without which Windows imports nothing")
	}
	values, err := policyValues(text)
	if err != nil {
		return Policy{}, err
	}
	for i, hive := range []string{"HKEY_LOCAL_MACHINE", "HKEY_CURRENT_USER"} {
		if value, ok := values[strings.ToLower(hive+`\`+RegistryKey)]; ok && value.text != "-" { // which deletes the value
			json, err := registryString(value.text, isUnicode)
			if !utf8.ValidString(json) {
				err = Error("a `" + ValueName + "` value in a code page, not in the UTF-16 that regedit saves, so that each machine may read it differently")
			}
			var out layout
			out.put(value.start, json)
			return Policy{out.String(), i > 0}, err
		}
	}
	return Policy{}, Error("no `" + ValueName + "` value under `HKEY_LOCAL_MACHINE\\" + RegistryKey + "`")
}

// A writtenValue is what follows a value's equals sign. It starts after its quote.
type writtenValue struct {
	text  string
	start place
}

// policyValues returns the last value called ValueName of each key, by the key in lower case.
func policyValues(text string) (map[string]writtenValue, error) {
	values, key, lines := map[string]writtenValue{}, "", strings.Split(text, "\n")
	for i := 0; i < len(lines); i++ {
		name, value, _ := strings.Cut(lines[i], "=")
		switch line := strings.TrimSpace(lines[i]); {
		case strings.HasPrefix(line, "["):
			end := strings.LastIndexByte(line, ']')
			if end < 0 {
				return nil, Error(fmt.Sprintf("a bracket that is never closed, on line %d", i+1))
			}
			key = strings.ToLower(line[1:end])
			if deleted, ok := strings.CutPrefix(key, "-"); ok {
				delete(values, deleted)
			}
		case strings.EqualFold(strings.TrimSpace(name), `"`+ValueName+`"`):
			start, parts := place{i, len(name + `="`)}, []string{strings.TrimSpace(value)}
			for last := 0; !strings.HasPrefix(parts[0], `"`) && strings.HasSuffix(parts[last], `\`) && i+1 < len(lines); last++ { // bytes go on over several lines
				i++
				parts[last] = strings.TrimSuffix(parts[last], `\`)
				parts = append(parts, strings.TrimSpace(lines[i]))
			}
			values[key] = writtenValue{strings.Join(parts, ""), start}
		}
	}
	return values, nil
}

// registryString decodes a value of the type REG_SZ or REG_EXPAND_SZ.
func registryString(value string, isUnicode bool) (string, error) {
	if quoted, ok := strings.CutPrefix(value, `"`); ok {
		return unquote(quoted)
	}
	kind, digits, _ := strings.Cut(strings.ToLower(value), ":")
	data, err := hex.DecodeString(strings.NewReplacer(",", "", " ", "").Replace(digits))
	if err != nil || kind != "hex(1)" && kind != "hex(2)" {
		return "", Error("a `" + ValueName + "` value that is no string")
	}
	var mark string
	if isUnicode {
		mark = source.UTF16LE.Encode("")
	}
	text, _ := source.Decode(mark + string(data))
	return strings.TrimRight(text, "\x00"), nil
}

// unquote reads up to the closing quote. It puts a space after each JSON string for every backslash
// that it took out, so that the next one starts in its own column.
func unquote(quoted string) (string, error) {
	var json strings.Builder
	inString, escaped := false, false
	for i := 0; i < len(quoted); i++ {
		c := quoted[i]
		switch rest := quoted[i+1:]; {
		case c == '"' && (rest == "" || strings.HasPrefix(strings.TrimSpace(rest), ";")):
			return json.String(), nil
		case c == '"':
			return "", Error("a quote without a backslash before it in the `" + ValueName + "` value, so that Windows skips the value")
		case c == '\\' && (strings.HasPrefix(rest, `\`) || strings.HasPrefix(rest, `"`)):
			i++
			c = quoted[i]
		}
		if !inString {
			json.WriteString(strings.Repeat(" ", i-json.Len()))
		}
		json.WriteByte(c)
		inString, escaped = inString != (c == '"' && !escaped), c == '\\' && !escaped
	}
	return "", Error("a `" + ValueName + "` value that does not end on its line, so that Windows skips it")
}
