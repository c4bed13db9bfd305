package infer

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/mcplint/mcplint/internal/model/schema"
)

const (
	schemaKey      = "jsonschema"
	descriptionKey = "jsonschema_description"
	plainRemedy    = "make the tag a plain description, and put constraints in the tool's schema"
)

var startsWithOption = regexp.MustCompile("^[^ \t\n]*=")

// applyTag does what jsonschema-go, and mcp-go on top of it, do with a field's tag.
func (in *inference) applyTag(n *schema.Node, f *schema.Field) {
	tag, tagged := f.Tag.Lookup(schemaKey)
	in.describe(n, f)
	fault := schema.Fault{Kind: schema.TagRejected, Field: f, Remedy: plainRemedy, Tag: in.plainTag(f)}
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
		in.refusals = append(in.refusals, func() { n.OwnFaults = nil; n.Fail(refusal) })
	}

	fault.Kind = schema.TagMisread
	option := slices.IndexFunc(options, func(part string) bool {
		if part == "required" && !f.Optional() && len(options) > 1 {
			return false // beside a description it reads as prose, and is true
		}
		return isOption(part) || part == "omitempty"
	})
	switch damage := f.Tag.Damage(schemaKey); {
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
	case !tagged && f.Tag.Get(descriptionKey) == "" && hasExtraDescription(f):
		fault.Problem, fault.Remedy = "this SDK does not read jsonschema_extras, so the description is lost", "move the text to a jsonschema tag"
	default:
		return
	}
	n.FailUnlessPatched("description", fault)
}

func hasExtraDescription(f *schema.Field) bool {
	return strings.Contains(f.Tag.Get("jsonschema_extras"), "description=")
}

const damageRemedy = `separate keys by spaces, and write \" for a quote and \\ for a backslash`

func (in *inference) describe(n *schema.Node, f *schema.Field) {
	description := f.Tag.Get(schemaKey)
	if n.Kind != schema.Object {
		return
	}
	if in.Options != NoOptions {
		var prose []string
		for part := range strings.SplitSeq(description, ",") {
			part = strings.TrimSpace(part)
			if value, ok := strings.CutPrefix(part, "enum="); ok {
				n.Add("enum", schema.NewString(value))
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
		n.Set("description", &schema.Node{Kind: schema.String, Text: description, Pos: f.Pos})
	}
}

// plainTag rewrites a tag from invopop's dialect as a plain description. It
// returns nil if that would lose a constraint or change what is required.
func (in *inference) plainTag(f *schema.Field) *string {
	var prose []string
	for _, part := range splitOptions(f.Tag.Get(schemaKey)) {
		text, described := strings.CutPrefix(part, "description=")
		switch {
		case part == "" || part == "required" && !f.Optional():
		case described || !isOption(part) && part != "omitempty" && part != "-" && !startsWithOption.MatchString(part):
			prose = append(prose, text)
		default:
			return nil
		}
	}
	description, tag := strings.Join(prose, ","), f.Tag
	if other := f.Tag.Get(descriptionKey); in.Options == NoOptions && description == "" && other != "" {
		description, tag = other, tag.With(schemaKey, "").Without(descriptionKey)
	}
	switch {
	case startsWithOption.MatchString(description) || in.Options == EnumOnly && strings.Contains(description, "="):
		return nil
	case description == "" && hasExtraDescription(f):
		return nil
	case description == "":
		return new(string(tag.Without(schemaKey)))
	}
	return new(string(tag.With(schemaKey, description)))
}
