package flow

import (
	"slices"
	"strings"
)

// isError models errors.Is, as far as the code itself has made the errors.
func isError(m *Machine, c *Call) *Value {
	target, ok := c.Args[1].Only()
	if !ok || !isMadeError(target) || c.Args[1].Soft {
		return nil
	}
	unsure := m.Results(c)
	var alts []Alt
	for _, alt := range withoutCast(c.Args[0]).Options(m.site.Cond) {
		outcome := unsure
		if answer := wraps(alt.Value, target, maxRecursion); answer != Maybe {
			outcome = truth(answer == Yes)
		}
		alts = append(alts, Alt{outcome, alt.When})
	}
	mayMatch := slices.ContainsFunc(alts, func(alt Alt) bool { return alt.Value != unsure && alt.Value.Int != 0 })
	if !mayMatch && slices.ContainsFunc(alts, func(alt Alt) bool { return alt.Value == unsure }) {
		return unsure // the call says more
	}
	return softAs(c.Args[0], Choose(alts...))
}

func withoutCast(err *Value) *Value {
	for err.Kind == Cast && err.NonNil {
		err = err.Args[0]
	}
	return err
}

func isMadeError(v *Value) bool {
	return v.Kind == Result && (v.Call.ID == "errors.New" || v.Call.ID == "fmt.Errorf")
}

// wraps tells whether err is, or wraps, the target.
func wraps(err, target *Value, depth int) Answer {
	switch err = withoutCast(err); {
	case err.Soft || depth == 0:
		return Maybe
	case err.Kind == Choice:
		return agree(err.Leaves(), func(leaf *Value) Answer { return wraps(leaf, target, depth-1) })
	case err.Kind == Zero:
		return No
	case !isMadeError(err):
		return Maybe
	case err.Call == target.Call:
		return Yes
	case err.Call.ID == "errors.New":
		return No
	}
	format, known := err.Call.Arg(0).Str()
	if !known || strings.ContainsAny(format, "[*") && strings.Contains(format, "w") {
		return Maybe
	}
	answer, operands := No, err.Call.Items(err.Call.Arg(1))
	for i, directive := range slices.DeleteFunc(verb.FindAllString(format, -1), func(directive string) bool { return directive == "%%" }) {
		if strings.HasSuffix(directive, "w") && i < len(operands) {
			answer = max(answer, wraps(operands[i].Value, target, depth-1))
		}
	}
	return answer
}

func nonNil(m *Machine, c *Call) *Value {
	result := m.Results(c)
	result.NonNil = true
	return result
}
