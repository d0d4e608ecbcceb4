package schema

import (
	"strconv"
	"strings"
)

// Expected says in words which values k takes: `true or false`, `a whole number of at least 1`.
func (k *Key) Expected() string {
	var choices []string
	for _, typeName := range k.Types {
		switch {
		case typeName == "boolean":
			choices = append(choices, "true", "false")
		case typeName == "string" && k.Expects != "":
			choices = append(choices, k.Expects)
		case typeName == "string" && k.Enum != nil:
			for _, value := range k.Choices() {
				choices = append(choices, strconv.Quote(value))
			}
		case typeName == "string" && k.MinLength > 0:
			choices = append(choices, "a non-empty string")
		case typeName == "string":
			choices = append(choices, "a string")
		case typeName == "integer":
			choices = append(choices, "a whole number"+k.bounds())
		case typeName == "number":
			choices = append(choices, "a number"+k.bounds())
		case typeName == "object":
			choices = append(choices, "an object")
		case typeName == "array":
			choices = append(choices, k.expectedList())
		}
	}
	if choices == nil {
		return "any value"
	}
	return Enumerate(choices, "or")
}

func (k *Key) expectedList() string {
	list := "a list"
	if k.MinItems > 0 {
		list = "a non-empty list"
	}
	if k.Items != nil && len(k.Items.Types) == 1 {
		list += " of " + k.Items.Types[0] + "s"
	}
	return list
}

func (k *Key) bounds() string {
	switch {
	case k.Minimum != nil && k.Maximum != nil:
		return " from " + formatNumber(*k.Minimum) + " to " + formatNumber(*k.Maximum)
	case k.Minimum != nil:
		return " of at least " + formatNumber(*k.Minimum)
	case k.ExclusiveMinimum != nil && k.Maximum != nil:
		return " above " + formatNumber(*k.ExclusiveMinimum) + " and at most " + formatNumber(*k.Maximum)
	case k.ExclusiveMinimum != nil:
		return " above " + formatNumber(*k.ExclusiveMinimum)
	}
	return ""
}

// Enumerate writes "a, b or c" with the given conjunction.
func Enumerate(items []string, conjunction string) string {
	if last := len(items) - 1; last > 0 {
		return strings.Join(items[:last], ", ") + " " + conjunction + " " + items[last]
	}
	return strings.Join(items, "")
}

func formatNumber(n float64) string { return strconv.FormatFloat(n, 'f', -1, 64) }
