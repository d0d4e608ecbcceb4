package device

import (
	"encoding/hex"
	"strings"

	"gopkg.in/ini.v1"

	"settings-ls/analysis/source"
)

// readRegistryFile reads what regedit exports. The machine's policy comes before the user's.
func readRegistryFile(text string) (Policy, error) {
	isUnicode := strings.HasPrefix(text, "Windows Registry Editor Version 5.00")
	if !isUnicode && !strings.HasPrefix(text, "REGEDIT4") {
		return Policy{}, Error("no `Windows Registry Editor Version 5.00` on the first line, without which Windows imports nothing")
	}
	file, err := ini.LoadSources(ini.LoadOptions{
		Insensitive: true, IgnoreInlineComment: true, PreserveSurroundedQuote: true, SkipUnrecognizableLines: true, KeyValueDelimiters: "=",
	}, []byte(text))
	if err != nil {
		return Policy{}, Error("a bracket or a value's name that is never closed") // the library's error would quote the file
	}
	for i, hive := range []string{"HKEY_LOCAL_MACHINE", "HKEY_CURRENT_USER"} {
		key := hive + `\` + RegistryKey
		value, err := file.Section(key).GetKey(ValueName)
		if err != nil || value.Value() == "-" { // which deletes the value
			continue
		}
		json, err := registryString(value.Value(), isUnicode)
		var out layout
		out.put(placeOfValue(text, key), json)
		return Policy{out.String(), i > 0}, err
	}
	return Policy{}, Error("no `" + ValueName + "` value under `HKEY_LOCAL_MACHINE\\" + RegistryKey + "`")
}

// placeOfValue finds where the last value of a key's policy starts, after its quote.
func placeOfValue(text, key string) (at place) {
	inKey := false
	for i, line := range strings.Split(strings.ToLower(text), "\n") {
		switch trimmed := strings.TrimSpace(line); {
		case strings.HasPrefix(trimmed, "["):
			inKey = trimmed == "["+strings.ToLower(key)+"]"
		case inKey && strings.HasPrefix(trimmed, `"`+strings.ToLower(ValueName)+`"`):
			at = place{i, strings.IndexByte(line, '=') + len(`="`)}
		}
	}
	return at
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
	if isUnicode {
		data = append(source.UTF16LE.Encode(""), data...)
	}
	text, _ := source.Decode(data)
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
