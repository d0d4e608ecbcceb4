//go:build !windows && !darwin

package main

import "settings-ls/analysis/settings"

var hostDevice settings.Device
