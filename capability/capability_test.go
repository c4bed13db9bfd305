package capability_test

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/mcplint/mcplint/capability"
)

const write capability.Permission = "notes:write"

type (
	caller  = capability.Caller[string]
	useCase = capability.Capability[string, []int, string]
)

func define(name string, needsApproval bool) useCase {
	return capability.Implement(
		capability.DefineContract[[]int, string](name, capability.Spec{Description: "d", Permission: write, NeedsApproval: needsApproval}),
		func(_ context.Context, viewer string, in []int) (string, error) { return fmt.Sprint(viewer, in), nil })
}

// A gate is a grant and an approval that records what it was asked.
type gate struct {
	answer bool
	err    error
	asked  []string
}

func (g *gate) Holds(_ context.Context, p capability.Permission) (bool, error) {
	g.asked = append(g.asked, string(p))
	return g.answer, g.err
}

func (g *gate) Approve(_ context.Context, r capability.Request) (bool, error) {
	g.asked = append(g.asked, fmt.Sprint(r.Name, r.Input))
	return g.answer, g.err
}

func TestFaultyDefinitionsPanic(t *testing.T) {
	contract := func(name string, spec capability.Spec) func() {
		return func() { capability.DefineContract[int, int](name, spec) }
	}
	for want, define := range map[string]func(){
		"no name":        contract(" ", capability.Spec{Description: "d", Permission: write}),
		"no description": contract("n", capability.Spec{Permission: write}),
		"no permission":  contract("n", capability.Spec{Description: "d"}),
		"both read-only": contract("n", capability.Spec{Description: "d", Permission: write, ReadOnly: true, Destructive: true}),
		"no handler":     func() { capability.Implement[string](define("n", false).Contract(), nil) },
		"DefineContract": func() { capability.Implement[string](capability.Contract[int, int]{}, nil) },
	} {
		t.Run(want, func(t *testing.T) {
			defer func() {
				if got := fmt.Sprint(recover()); !strings.Contains(got, want) {
					t.Errorf("panic = %s", got)
				}
			}()
			define()
		})
	}
}

func TestRun(t *testing.T) {
	down := errors.New("down")
	holds := capability.FromPermissions(write)
	for _, tc := range []struct {
		name          string
		needsApproval bool
		caller        caller
		want          error
	}{
		{"no grant", false, caller{Approval: capability.AllowAll}, capability.ErrForbidden},
		{"other permission", false, caller{Grant: capability.FromPermissions("notes:read")}, capability.ErrForbidden},
		{"grant says yes and fails", false, caller{Grant: &gate{answer: true, err: down}}, down},
		{"no approval needed", false, caller{Grant: holds, Approval: capability.DenyAll}, nil},
		{"no approval", true, caller{Grant: holds}, capability.ErrApprovalDenied},
		{"denied", true, caller{Grant: holds, Approval: capability.DenyAll}, capability.ErrApprovalDenied},
		{"approval says yes and fails", true, caller{Grant: holds, Approval: &gate{answer: true, err: down}}, down},
		{"approved", true, caller{Grant: holds, Approval: capability.AllowAll}, nil},
	} {
		t.Run(tc.name, func(t *testing.T) {
			tc.caller.Viewer = "ann"
			out, err := define("save", tc.needsApproval).Run(t.Context(), tc.caller, []int{1})
			if !errors.Is(err, tc.want) || (out == "ann[1]") != (tc.want == nil) {
				t.Errorf("Run = %q, %v; want error %v", out, err, tc.want)
			}
		})
	}
}

func TestNobodyIsAskedToApproveAForbiddenCall(t *testing.T) {
	approval := &gate{answer: true}
	_, err := define("save", true).Run(t.Context(), caller{Grant: capability.FromPermissions(), Approval: approval}, nil)
	if !errors.Is(err, capability.ErrForbidden) || approval.asked != nil {
		t.Errorf("error %v, asked %q", err, approval.asked)
	}
}

func TestPublicNeedsAGrantButNoPermission(t *testing.T) {
	ping := capability.Implement(
		capability.DefineContract[int, int]("ping", capability.Spec{Description: "d", Permission: capability.Public}),
		func(context.Context, string, int) (int, error) { return 1, nil })
	if _, err := ping.Run(t.Context(), caller{Grant: capability.FromPermissions()}, 0); err != nil {
		t.Errorf("with an empty grant: %v", err)
	}
	if _, err := ping.Run(t.Context(), caller{}, 0); !errors.Is(err, capability.ErrForbidden) {
		t.Errorf("with no grant: %v", err)
	}
}

func TestZeroCapabilityRefuses(t *testing.T) {
	if _, err := (useCase{}).Run(t.Context(), caller{Grant: &gate{answer: true}}, nil); err == nil {
		t.Error("it ran")
	}
}

func TestAdmittedCallerIsGoodForOneCall(t *testing.T) {
	remove, both := define("remove", true), &gate{answer: true}
	admitted, err := capability.Admit(t.Context(), remove.Contract(), caller{Viewer: "ann", Grant: both, Approval: both}, []int{1})
	if err != nil {
		t.Fatal(err)
	}
	for _, step := range []struct {
		name string
		run  useCase
		in   int
		want error
	}{
		{"another contract with the same permission", define("save", false), 1, capability.ErrForbidden},
		{"another contract with the same name", define("remove", false), 1, capability.ErrForbidden},
		{"another input", remove, 2, capability.ErrApprovalDenied},
		{"the admitted call", remove, 1, nil},
		{"the same again", remove, 1, capability.ErrApprovalDenied},
	} {
		if _, err := step.run.Run(t.Context(), admitted, []int{step.in}); !errors.Is(err, step.want) {
			t.Errorf("%s: error %v, want %v", step.name, err, step.want)
		}
	}
	if got := fmt.Sprint(both.asked); got != "[notes:write remove[1]]" {
		t.Errorf("the gates were asked %s, want each once", got)
	}
}
