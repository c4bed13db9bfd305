// Package tags holds what the adapters and the linter must derive alike from a contract's types.
package tags

import (
	"encoding/json"
	"fmt"
	"hash/fnv"
	"math"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// A Limit is a keyword of JSON Schema that a field's tag of the same name gives.
type Limit struct {
	Keyword string
	Value   json.RawMessage
	// OfItems says that it is for each item of the field's list.
	OfItems bool
}

var (
	numeric = []string{"integer", "number"}

	keywords = []struct {
		name  string
		types []string
	}{
		{"enum", []string{"string", "integer", "number"}},
		{"minimum", numeric}, {"maximum", numeric},
		{"minLength", []string{"string"}}, {"maxLength", []string{"string"}}, {"pattern", []string{"string"}},
		{"minItems", []string{"array"}}, {"maxItems", []string{"array"}},
	}
)

// Limits reads a field's tag. It is given the JSON types of the field and, for a list, of its items.
func Limits(tag string, types, itemTypes []string) (limits []Limit, err error) {
	for _, keyword := range keywords {
		text, stated := reflect.StructTag(tag).Lookup(keyword.name)
		if !stated {
			continue
		}
		limit, subject := Limit{Keyword: keyword.name}, types
		fits := func(jsonType string) bool { return slices.Contains(keyword.types, jsonType) }
		if !slices.ContainsFunc(types, fits) {
			limit.OfItems, subject = true, itemTypes
		}
		if !slices.ContainsFunc(subject, fits) {
			return nil, fmt.Errorf("the tag %s is for a field of type %s", keyword.name, strings.Join(keyword.types, " or "))
		}
		if limit.Value, err = valueOf(keyword.name, text, subject); err != nil {
			return nil, fmt.Errorf("the tag %s: %w", keyword.name, err)
		}
		limits = append(limits, limit)
	}
	return limits, checkOrder(limits)
}

func valueOf(keyword, text string, types []string) (json.RawMessage, error) {
	switch keyword {
	case "enum":
		return enumOf(text, types)
	case "minimum", "maximum":
		return numberOf(text)
	case "pattern":
		if _, err := regexp.Compile(text); err != nil {
			return nil, err
		}
		return json.Marshal(text)
	}
	count, err := strconv.ParseUint(text, 10, 31)
	if err != nil {
		return nil, fmt.Errorf("%q is not a count", text)
	}
	return json.Marshal(count)
}

func enumOf(text string, types []string) (json.RawMessage, error) {
	var values []json.RawMessage
	for item := range strings.SplitSeq(text, ",") {
		item = strings.TrimSpace(item)
		value, err := json.Marshal(item)
		if !slices.Contains(types, "string") {
			value, err = numberOf(item)
		}
		if err != nil {
			return nil, err
		}
		values = append(values, value)
	}
	if slices.Contains(types, "null") {
		values = append(values, json.RawMessage("null"))
	}
	return json.Marshal(values)
}

func numberOf(text string) (json.RawMessage, error) {
	const exact = 1 << 53 // the validator compares floats
	number, err := strconv.ParseFloat(text, 64)
	if err != nil || math.IsNaN(number) || math.Abs(number) >= exact {
		return nil, fmt.Errorf("%q is not a number between -2^53 and 2^53", text)
	}
	return json.Marshal(number)
}

// checkOrder refuses a lower bound that is above its upper one, which no value would meet.
func checkOrder(limits []Limit) error {
	for i := 1; i < len(limits); i++ {
		low, high := limits[i-1], limits[i]
		least, _ := strconv.ParseFloat(string(low.Value), 64) // it is a number if the names match
		most, _ := strconv.ParseFloat(string(high.Value), 64)
		if high.Keyword == strings.Replace(low.Keyword, "min", "max", 1) && least > most {
			return fmt.Errorf("the tag %s is above %s", low.Keyword, high.Keyword)
		}
	}
	return nil
}

// FieldNumber returns the protobuf number of a field. It depends on the JSON name alone, so no other change to a struct shifts it.
func FieldNumber(name string) int32 {
	const first, end = 20_000, 1 << 25 // past protobuf's reserved numbers, and within a tag of four bytes
	hash := fnv.New32a()
	hash.Write([]byte(name))
	return int32(first + hash.Sum32()%(end-first))
}

// ProtoName returns a name as protobuf spells services, methods and messages: "add_item" gives "AddItem".
func ProtoName(name string) string {
	var out strings.Builder
	for _, word := range word.FindAllString(name, -1) {
		out.WriteString(strings.ToUpper(word[:1]) + word[1:])
	}
	return out.String()
}

var word = regexp.MustCompile(`[A-Za-z0-9]+`)

const preRelease = `(0|[1-9]\d*|\d*[A-Za-z-][0-9A-Za-z-]*)`

// semantic is the grammar of semver.org, with the "v" that Go puts before it.
var semantic = regexp.MustCompile(`^v?(0|[1-9]\d*)(\.(0|[1-9]\d*)){2}(-` + preRelease + `(\.` + preRelease + `)*)?(\+[0-9A-Za-z-]+(\.[0-9A-Za-z-]+)*)?$`)

// Major returns the first number of a semantic version, or "" for any other text.
func Major(version string) string {
	if match := semantic.FindStringSubmatch(version); match != nil {
		return match[1]
	}
	return ""
}

// ServiceName returns the full name of a server's gRPC service, as "trips.v1.TripsService".
func ServiceName(server, version string) string {
	return strings.ToLower(ProtoName(server)) + ".v" + Major(version) + "." + ProtoName(server) + "Service"
}
