package mutate

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"unicode"
)

// tryRedundant puts the claim of a comment to the test. It holds if the tests fail once the check is removed together with another.
func (r *runner) tryRedundant(ctx context.Context, m *Mutant, all []*Mutant, suites []*suite) error {
	for _, twin := range twinsOf(m, all) {
		result, err := r.try(ctx, removal{m, twin}, suites)
		if err != nil {
			return err
		} else if result.status != Caught {
			continue
		}
		m.pairWith(twin, result)
		if twin.Status == Survived {
			twin.Status = Caught
			twin.pairWith(m, result)
		} else if twin.Status == Redundant && twin.Twin == nil {
			twin.pairWith(m, result)
		}
		break
	}
	return nil
}

func (m *Mutant) pairWith(twin *Mutant, result outcome) {
	m.Twin, m.Detail = twin, fmt.Sprintf("%s if `%s` in %s is removed too", result.detail, twin.Check, twin.Function)
}

// twinsOf returns the checks that may do the job of m, the likeliest first.
func twinsOf(m *Mutant, all []*Mutant) []*Mutant {
	var named, others []*Mutant
	for _, other := range all {
		sharesTool := slices.ContainsFunc(other.Tools, func(tool string) bool { return slices.Contains(m.Tools, tool) })
		if other == m || other.edit == nil || !sharesTool || overlap(m, other) {
			continue
		}
		// Removing one that is caught by itself is caught in any company, so that shows nothing unless the comment means it.
		isNamed := slices.Contains(strings.FieldsFunc(m.Reason, isSeparator), other.Function[strings.LastIndexByte(other.Function, '.')+1:])
		if isHidden := other.Status == Survived || other.Status == Redundant; isNamed && (isHidden || other.Status == Caught) {
			named = append(named, other)
		} else if isHidden || other.Twin != nil {
			others = append(others, other)
		}
	}
	return append(named, others...)
}

func isSeparator(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '_' }

func overlap(a, b *Mutant) bool {
	return a.edit.File == b.edit.File && a.edit.Start < b.edit.End && b.edit.Start < a.edit.End
}
