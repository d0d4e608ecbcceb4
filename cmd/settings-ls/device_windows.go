package main

import (
	"strings"

	"golang.org/x/sys/windows/registry"

	"settings-ls/analysis/device"
	"settings-ls/analysis/settings"
)

var hostDevice = settings.Device{Registry: readRegistry}

// readRegistry returns the policy under a key of HKLM or HKCU.
func readRegistry(path string) (string, error) {
	hive, name, _ := strings.Cut(path, `\`)
	key, err := registry.OpenKey(map[string]registry.Key{"HKLM": registry.LOCAL_MACHINE, "HKCU": registry.CURRENT_USER}[hive], name, registry.QUERY_VALUE)
	if err != nil {
		return "", err
	}
	defer func() { _ = key.Close() }()
	text, _, err := key.GetStringValue(device.ValueName)
	return text, err
}
