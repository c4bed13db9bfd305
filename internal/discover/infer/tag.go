package infer

import (
	"slices"
	"strings"
)

// splitOptions splits a tag's value at each comma that no backslash precedes, as invopop does.
func splitOptions(value string) []string {
	var options []string
	for part := range strings.SplitSeq(value, ",") {
		if last := len(options) - 1; last >= 0 && strings.HasSuffix(options[last], `\`) {
			options[last] = strings.TrimSuffix(options[last], `\`) + "," + part
		} else {
			options = append(options, part)
		}
	}
	return options
}

// joinOptions undoes splitOptions.
func joinOptions(options []string) string {
	escaped := make([]string, len(options))
	for i, option := range options {
		escaped[i] = strings.ReplaceAll(option, ",", `\,`)
	}
	return strings.Join(escaped, ",")
}

var optionKeys = strings.Fields(`title description type anchor oneof_required anyof_required oneof_ref anyof_ref
	oneof_type anyof_type default example enum pattern format readOnly writeOnly minLength maxLength multipleOf
	minimum maximum exclusiveMinimum exclusiveMaximum minItems maxItems uniqueItems`)

// isOption reports whether a part of a tag means something in invopop's dialect.
func isOption(part string) bool {
	key, _, hasValue := strings.Cut(part, "=")
	if hasValue {
		return slices.Contains(optionKeys, key)
	}
	return part == "required" || part == "nullable"
}
