package prose

import "regexp"

var (
	leadsUp = regexp.MustCompile(`(?:\pL{2,},? +\pL+|\pL+ +\pL+ +\pL+:) +["'` + "`" + `]?$`)
	goesOn  = regexp.MustCompile(`^["'` + "`" + `]? +\pL+,? +\pL+`)
)

// LeadsUp reports whether a text ends in words that lead up to a value. A label, as in "Title: ", does not.
func LeadsUp(text string) bool {
	const lastWords = 80 // bytes
	return leadsUp.MatchString(text[max(0, len(text)-lastWords):])
}

// GoesOn reports whether a text starts with words that go on after a value.
func GoesOn(text string) bool { return goesOn.MatchString(text) }

var (
	optionalWords = compile(`^\W*optional(?:ly)?\b|[(\[]optional\s*[)\],;:.]|[.,;:-] optional\s*(?:[.,;(]|$)` +
		`|\b(?:this|it|argument|parameter|field) is optional\b|\bnot required\s*(?:[.,;)]|$)` +
		`|(?:^|[.;(,] ?)(?:if|when) (?:omitted|unset|absent|not (?:provided|specified|given|set|supplied))\b` +
		`|(?:^|[.;(,] ?)(?:omit (?:it |this )?(?:to|for)|(?:can|may) be omitted)\b`)
	// namedOptional matches what is said of a member of the argument, as in "'timeout' (optional)".
	namedOptional = compile("['\"`]\\w+['\"`] ?\\(optional")
	requiredWords = compile(`(?:^|[.;(\[] ?)required\s*(?:[.,;:)\]]|$)|\b(?:error|fails?|rejected)\b`)
)

// SaysOptional reports whether the description of an argument says that it may be left out.
func SaysOptional(description string) bool {
	if description = folded(description); namedOptional.matches(description) {
		description = namedOptional.ReplaceAllString(description, "")
	}
	return optionalWords.matches(description) && !requiredWords.matches(description)
}
