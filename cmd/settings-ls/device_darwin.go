package main

import "settings-ls/analysis/settings"

var hostDevice = settings.Device{Preferences: "/Library/Managed Preferences"}
