package effect

import (
	"regexp"
	"slices"
	"strings"

	"github.com/mcplint/mcplint/internal/discover/surface"
	"github.com/mcplint/mcplint/internal/inspect/sqltoken"
	"github.com/mcplint/mcplint/internal/model"
)

// routines tells what the functions and procedures that a program's migrations define may do beyond reading, by their names.
type routines map[string]model.EffectKind

var (
	routineStart = regexp.MustCompile(`(?i)\bCREATE\s+(?:OR\s+REPLACE\s+)?(?:FUNCTION|PROCEDURE)\s+(?:IF\s+NOT\s+EXISTS\s+)?(?:\w+\.)?["\x60]?(\w+)`)
	// routineEnd is what follows a routine in a migration. In its body, such a statement would be indented.
	routineEnd  = regexp.MustCompile(`(?im)^(CREATE|DROP|ALTER|GRANT|COMMENT)\s|^-- *\+(goose|migrate) `)
	undoing     = regexp.MustCompile(`(?im)^-- *(\+goose |\+migrate |migrate:)down`)
	dollarQuote = regexp.MustCompile(`\$[A-Za-z_]*\$`)
	// unreadBody is in a string, or in another language.
	unreadBody = regexp.MustCompile(`(?i)\bAS\s+'|\bLANGUAGE\s+(c|internal|pl(python|perl|tcl|v8)\w*|javascript)\b`)
)

var storedRoutines = surface.NewSurvey("stored routines", func(m *surface.Model, _ string) routines { return routinesOf(&m.Input) })

func routinesOf(in *model.Input) routines {
	bodies := map[string]map[string]string{} // by name and parameters; a later migration replaces an earlier one's
	for text := range in.SQLTexts() {
		if !strings.Contains(text, "CREATE") && !strings.Contains(text, "create") {
			continue
		}
		if down := undoing.FindStringIndex(text); down != nil {
			text = text[:down[0]]
		}
		for _, at := range routineStart.FindAllStringSubmatchIndex(text, -1) {
			name, body := strings.ToLower(text[at[2]:at[3]]), text[at[1]:]
			if end := routineEnd.FindStringIndex(body); end != nil {
				body = body[:end[0]]
			}
			if bodies[name] == nil {
				bodies[name] = map[string]string{}
			}
			parameters, _, _ := strings.Cut(body, ")")
			bodies[name][strings.Join(strings.Fields(parameters), " ")] = body
		}
	}
	all := routines{}
	for grown := true; grown; { // one may call another
		grown = false
		for name, versions := range bodies {
			before := all[name]
			for _, body := range versions {
				all[name] |= all.kindOfBody(body)
			}
			grown = grown || all[name] != before
		}
	}
	return all
}

// kindOfBody takes a function that is neither the program's nor known to change something for a built-in one that computes.
func (r routines) kindOfBody(body string) (kind model.EffectKind) {
	if unreadBody.MatchString(body) {
		return model.Unknown
	}
	tokens, _ := sqltoken.Split(dollarQuote.ReplaceAllString(body, " "))
	var statements []Statement
	for i, token := range tokens {
		switch name := sqltoken.Name(token); {
		case i > 0 && startsChange(tokens, i), token == "TRUNCATE" && i+1 < len(tokens) && tokens[i+1] != "(":
			end := i + slices.Index(append(slices.Clip(tokens[i:]), ";"), ";")
			s := r.parseSimple(tokens[i:end])
			s.Text = strings.Join(tokens[i:end], " ")
			statements = append(statements, s)
		case i+1 < len(tokens) && tokens[i+1] == "(":
			kind |= r[name] | changingFunctions[name]
		}
	}
	for i, s := range statements {
		if slices.ContainsFunc(statements[i:], s.isRelinkedBy) {
			s.Kind = model.Write
		}
		kind |= s.Kind
	}
	return kind &^ model.Read
}
