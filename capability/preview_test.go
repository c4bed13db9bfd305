package capability_test

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/mcplint/mcplint/capability"
)

// steps is a grant, a preview, an approval and a handler that record their order.
type steps struct {
	held, approved bool
	texts          []string // of each preview in turn; an empty one fails
	log            []string
}

var errGone = errors.New("gone")

func (s *steps) Holds(context.Context, capability.Permission) (bool, error) {
	s.log = append(s.log, "grant")
	return s.held, nil
}

func (s *steps) Approve(_ context.Context, r capability.Request) (bool, error) {
	s.log = append(s.log, "ask:"+r.Preview)
	return s.approved, nil
}

func (s *steps) describe(_ context.Context, viewer string, in []int) (text string, err error) {
	s.log = append(s.log, fmt.Sprint("preview:", viewer, in))
	if text, s.texts = s.texts[0], s.texts[1:]; text == "" {
		err = errGone
	}
	return text, err
}

func (s *steps) useCase() useCase {
	return capability.Implement(define("remove", true).Contract(), func(context.Context, string, []int) (string, error) {
		s.log = append(s.log, "run")
		return "", nil
	}).WithPreview(s.describe)
}

func TestPreview(t *testing.T) {
	const asked = "grant preview:ann[1] ask:a"
	for name, c := range map[string]struct {
		steps
		want string
		err  error
	}{
		"approved":       {steps{held: true, approved: true, texts: []string{"a", "a"}}, asked + " preview:ann[1] run", nil},
		"no permission":  {steps{approved: true}, "grant", capability.ErrForbidden},
		"preview fails":  {steps{held: true, approved: true, texts: []string{""}}, "grant preview:ann[1]", errGone},
		"declined":       {steps{held: true, texts: []string{"a"}}, asked, capability.ErrApprovalDenied},
		"text changes":   {steps{held: true, approved: true, texts: []string{"a", "b"}}, asked + " preview:ann[1]", capability.ErrApprovalDenied},
		"gone meanwhile": {steps{held: true, approved: true, texts: []string{"a", ""}}, asked + " preview:ann[1]", errGone},
	} {
		for _, admits := range []bool{false, true} {
			t.Run(fmt.Sprint(name, "/admit=", admits), func(t *testing.T) {
				s := c.steps
				remove, who := s.useCase(), caller{Viewer: "ann", Grant: &s, Approval: &s}
				var err error
				if admits {
					who, err = capability.Admit(t.Context(), remove.Contract(), who, []int{1})
				}
				if err == nil {
					_, err = remove.Run(t.Context(), who, []int{1})
				}
				if got := strings.Join(s.log, " "); got != c.want || !errors.Is(err, c.err) {
					t.Errorf("got %q and %v, want %q and %v", got, err, c.want, c.err)
				}
			})
		}
	}
}

func TestApprovalWithoutThePreviewDoesNotRun(t *testing.T) {
	s := &steps{held: true, approved: true}
	admitted, err := capability.Admit(t.Context(), define("remove", true).Contract(), caller{Grant: s, Approval: s}, nil)
	if err != nil {
		t.Fatal(err)
	}
	_, err = s.useCase().Run(t.Context(), admitted, nil)
	if got := strings.Join(s.log, " "); got != "grant ask:" || !strings.Contains(fmt.Sprint(err), "without its preview") {
		t.Errorf("got %q and %v", got, err)
	}
}

func TestFaultyPreviewPanics(t *testing.T) {
	for name, faulty := range map[string]func(){
		"no approval": func() { define("save", false).WithPreview(new(steps).describe) },
		"no function": func() { define("save", true).WithPreview(nil) },
	} {
		t.Run(name, func(t *testing.T) {
			defer func() {
				if got := fmt.Sprint(recover()); !strings.Contains(got, `a preview of "save"`) {
					t.Errorf("panicked with %s", got)
				}
			}()
			faulty()
		})
	}
}
