// Package constraint checks a value against its key in a catalog, with jsonschema.
package constraint

import (
	"errors"
	"math"
	"math/big"
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/santhosh-tekuri/jsonschema/v5"

	"settings-ls/schema"
)

// A Violation is the way in which a value breaks its key's own constraints.
type Violation uint8

// The violations.
const (
	Valid      Violation = iota
	WrongType            // not one of Types; a fraction for an integer is OutOfRange
	NotInEnum            // a string outside Enum
	OutOfRange           // a number beyond a bound, or a fraction
	Empty                // a string or list that must hold something
	Malformed            // a string that does not match Pattern or Format, or is reserved
)

// Check holds a decoded JSON value to the constraints of k itself.
// Members and elements are left to the keys below k, because each has its own cost.
func Check(k *schema.Key, value any) Violation {
	number, isNumber := value.(float64)
	if math.IsInf(number, 0) || math.Abs(number) > maxSafeInteger && slices.Contains(k.Types, "integer") {
		if k.Takes("number") {
			return OutOfRange
		}
		return WrongType
	}
	if text, ok := value.(string); ok && k.Format == "uri" && !isURL(text) {
		return Malformed
	}
	var failure *jsonschema.ValidationError
	if !errors.As(validatorOf(k).Validate(value), &failure) {
		return Valid
	}
	for len(failure.Causes) > 0 {
		failure = failure.Causes[0]
	}
	switch keyword := strings.TrimPrefix(failure.KeywordLocation, "/"); {
	case isNumber && k.Takes("number"):
		return OutOfRange
	case keyword == "type":
		return WrongType
	case keyword == "minLength", keyword == "minItems":
		return Empty
	case keyword == "pattern", keyword == "not":
		return Malformed
	}
	return NotInEnum
}

// TakesAny reports whether k itself surely accepts every value of a JSON Schema type.
func TakesAny(k *schema.Key, typeName string) bool {
	return typeName != "number" && slices.Contains(k.Types, typeName) &&
		k.Enum == nil && k.Not == nil && k.Pattern == "" && k.Format == "" && k.MinLength == 0 && k.MinItems == 0
}

// maxSafeInteger is the largest number that JavaScript takes for an integer.
const maxSafeInteger = 1<<53 - 1

// isURL reports whether JavaScript's URL takes text. It is laxer than the
// validator's "uri": https://${HOST}/x passes (hooks/urls).
func isURL(text string) bool {
	scheme, rest, found := strings.Cut(strings.TrimSpace(text), ":")
	address, err := url.Parse(scheme + ":")
	if !found || err != nil || address.Scheme == "" {
		return false
	}
	if address.Scheme != "http" && address.Scheme != "https" {
		return true
	}
	authority := strings.TrimLeft(rest, `/\`)
	if end := strings.IndexAny(authority, `/\?#`); end >= 0 {
		authority = authority[:end]
	}
	host := authority[strings.LastIndexAny(authority, "@[")+1:]
	if before, after, bracketed := strings.Cut(host, "]"); bracketed {
		host = strings.ReplaceAll(before, ":", "0") + after
	}
	host, port, _ := strings.Cut(host, ":")
	_, err = strconv.ParseUint("0"+port, 10, 16)
	return host != "" && !strings.ContainsAny(host, " <>^|") && err == nil
}

func validatorOf(k *schema.Key) *jsonschema.Schema {
	if k.Validator.Load() == nil {
		k.Validator.Store(compile(&k.Shape))
	}
	return k.Validator.Load().(*jsonschema.Schema)
}

// compile builds the validator for the shape's own constraints. jsonschema's
// Compiler would check each against the metaschema, which takes milliseconds
// on every start; TestCatalogIsValidJSONSchema does that once instead.
func compile(s *schema.Shape) *jsonschema.Schema {
	compiled := &jsonschema.Schema{
		Draft: jsonschema.Draft2020, Types: s.Types,
		Minimum: exact(s.Minimum), ExclusiveMinimum: exact(s.ExclusiveMinimum), Maximum: exact(s.Maximum),
		MinLength: s.MinLength, MinItems: s.MinItems,
		MinProperties: -1, MaxProperties: -1, MaxItems: -1, MaxLength: -1, MinContains: -1, MaxContains: -1,
	}
	for _, value := range s.Enum {
		compiled.Enum = append(compiled.Enum, value)
	}
	if s.Pattern != "" {
		compiled.Pattern = regexp.MustCompile(s.Pattern)
	}
	if s.Not != nil {
		compiled.Not = compile(s.Not)
	}
	return compiled
}

func exact(bound *float64) *big.Rat {
	if bound == nil {
		return nil
	}
	rat, _ := new(big.Rat).SetString(strconv.FormatFloat(*bound, 'f', -1, 64))
	return rat
}
