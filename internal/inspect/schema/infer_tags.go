package schema

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"
)

const (
	schemaKey      = "jsonschema"
	descriptionKey = "jsonschema_description"
	plainRemedy    = "make the tag a plain description, and put constraints in the tool's schema"
)

var startsWithOption = regexp.MustCompile("^[^ \t\n]*=")

// applyTag does what jsonschema-go, and mcp-go on top of it, do with a field's tag.
func (in *inference) applyTag(n *Node, f *Field) {
	tag, tagged := f.Tag.Lookup(schemaKey)
	in.describe(n, f)
	fault := Fault{Kind: TagRejected, Field: f, Remedy: plainRemedy, Tag: in.plainTag(f)}
	options := slices.DeleteFunc(strings.Split(tag, ","), func(part string) bool {
		return in.Options != NoOptions && strings.HasPrefix(strings.TrimSpace(part), "enum=")
	})
	leading := startsWithOption.FindString(tag)
	in.fellBack = in.fellBack || leading != ""
	refused := in.Options == EnumOnly && slices.ContainsFunc(options, func(part string) bool { return strings.Contains(part, "=") })
	switch {
	case tagged && tag == "":
		fault.Problem, fault.Remedy = "the jsonschema tag is empty, so "+in.Outcome, "remove the tag, or write a description in it"
		n.Fail(fault)
		return
	case leading != "" && (in.Options == NoOptions || refused):
		fault.Problem = "the jsonschema tag has key=value options, which this version of the SDK refuses, so " + in.Outcome
		n.Fail(fault)
		return
	case refused:
		refusal := fault
		refusal.Problem = `the jsonschema tag has an "=", which is refused once another tag starts with enum=, so ` + in.Outcome
		in.refusals = append(in.refusals, func() { n.faults = nil; n.Fail(refusal) })
	}

	fault.Kind = TagMisread
	option := slices.IndexFunc(options, func(part string) bool {
		if part == "required" && !f.optional() && len(options) > 1 {
			return false // beside a description it reads as prose, and is true
		}
		return isOption(part) || part == "omitempty"
	})
	switch damage := f.Tag.damage(schemaKey); {
	case damage != "":
		fault.Problem, fault.Remedy, fault.Tag = "the jsonschema tag "+damage, damageRemedy, nil
	case option >= 0:
		key, _, _ := strings.Cut(options[option], "=")
		fault.Problem = fmt.Sprintf("the whole jsonschema tag is the description in this SDK, so its option %q is sent as text and has no effect", key)
	case tag == "-":
		fault.Problem, fault.Remedy = `jsonschema:"-" hides no field in this SDK, and is sent as the description`, `use json:"-"`
	case strings.Contains(tag, `\,`):
		fault.Problem, fault.Remedy = "the jsonschema tag escapes a comma, and this SDK sends the backslash to clients", "remove the backslash"
	case in.Options == NoOptions && !tagged && f.Tag.Get(descriptionKey) != "":
		fault.Problem, fault.Remedy = "this SDK does not read jsonschema_description, so the description is lost", "rename the tag to jsonschema"
	default:
		return
	}
	n.failUnlessPatched("description", fault)
}

const damageRemedy = `separate keys by spaces, and write \" for a quote and \\ for a backslash`

func (in *inference) describe(n *Node, f *Field) {
	description := f.Tag.Get(schemaKey)
	if n.Kind != Object {
		return
	}
	if in.Options != NoOptions {
		var prose []string
		for part := range strings.SplitSeq(description, ",") {
			part = strings.TrimSpace(part)
			if value, ok := strings.CutPrefix(part, "enum="); ok {
				n.add("enum", NewString(value))
			} else if part != "" {
				prose = append(prose, part)
			}
		}
		description = cmp.Or(strings.TrimSpace(f.Tag.Get(descriptionKey)), strings.Join(prose, ", "), description)
		if startsWithOption.MatchString(description) && len(prose) == 0 && f.Tag.Get(descriptionKey) == "" {
			return
		}
	}
	if description != "" {
		n.Set("description", &Node{Kind: String, Text: description, Pos: f.Pos})
	}
}

// plainTag rewrites a tag from invopop's dialect as a plain description. It
// returns nil if that would lose a constraint or change what is required.
func (in *inference) plainTag(f *Field) *string {
	var prose []string
	for _, part := range splitOptions(f.Tag.Get(schemaKey)) {
		text, described := strings.CutPrefix(part, "description=")
		switch {
		case part == "" || part == "required" && !f.optional():
		case described || !isOption(part) && part != "omitempty" && part != "-" && !startsWithOption.MatchString(part):
			prose = append(prose, text)
		default:
			return nil
		}
	}
	description, tag := strings.Join(prose, ","), f.Tag
	if other := f.Tag.Get(descriptionKey); in.Options == NoOptions && description == "" && other != "" {
		description, tag = other, tag.With(schemaKey, "").without(descriptionKey)
	}
	switch {
	case startsWithOption.MatchString(description) || in.Options == EnumOnly && strings.Contains(description, "="):
		return nil
	case description == "":
		return new(string(tag.without(schemaKey)))
	}
	return new(string(tag.With(schemaKey, description)))
}
