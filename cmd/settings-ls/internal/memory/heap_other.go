//go:build !linux

package memory

func mapAhead() {}
