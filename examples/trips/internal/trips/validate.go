package trips

import (
	"fmt"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"
)

// Limits on what is stored. Text is measured in characters.
const (
	MaxLine  = 200
	MaxNotes = 2000
	MaxItems = 200 // in one trip

	FirstYear = 1900
	LastYear  = 2199
)

// set overwrites a field if the change names it. Browsers send line breaks as CRLF.
func set(field, value *string) {
	if value != nil {
		*field = strings.TrimSpace(strings.ReplaceAll(*value, "\r\n", "\n"))
	}
}

func checkRequired(field, value string) error {
	if value == "" {
		return &InvalidError{field, "must not be empty"}
	}
	return checkLine(field, value)
}

func checkLine(field, value string) error {
	if strings.ContainsFunc(value, unicode.IsControl) {
		return &InvalidError{field, "must be one line of text"}
	}
	return checkText(field, value, MaxLine)
}

func checkText(field, value string, limit int) error {
	if !utf8.ValidString(value) {
		return &InvalidError{field, "must be UTF-8 text"}
	}
	if utf8.RuneCountInString(value) > limit {
		return &InvalidError{field, fmt.Sprintf("must have at most %d characters", limit)}
	}
	return nil
}

// checkDate bounds the year, since a date field takes "27" for the year 27.
func checkDate(field, value string) error {
	date, err := time.Parse(time.DateOnly, value)
	switch {
	case value == "":
		return nil
	case err != nil:
		return &InvalidError{field, "must be a date written YYYY-MM-DD"}
	case date.Year() < FirstYear || date.Year() > LastYear:
		return &InvalidError{field, fmt.Sprintf("must be in a year from %d to %d", FirstYear, LastYear)}
	}
	return nil
}
