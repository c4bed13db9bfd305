package serve

import (
	"context"
	"time"

	"github.com/mcplint/mcplint/capability"
)

// A RefusalError tells the client why there was no approval.
type RefusalError string

// The refusals.
const (
	ErrCannotAsk    RefusalError = "The call needs the user's approval, and this client cannot ask for it."
	ErrDeclined     RefusalError = "The user did not approve the call."
	ErrNoAnswer     RefusalError = "The client brought no answer from the user in time."
	ErrUnknownState RefusalError = "The approval is used up, or was not given for this call."
	errAskFirst     RefusalError = "The call needs the user's approval."
)

func (r RefusalError) Error() string { return string(r) }

// Unwrap makes each a denial.
func (RefusalError) Unwrap() error { return capability.ErrApprovalDenied }

// A Human is the user behind one call, as a protocol can reach them.
type Human interface {
	Ask(ctx context.Context, asker *Asker, message string) error
}

// An Asker gets the approval of one call.
type Asker struct {
	Human     Human
	questions Questions
	user      string
	arguments []byte
	state     string
	pending   *Asked // set when the call must end with a question
}

// Asked is a question that a call ends with. The client shows the message and, if the user agrees, repeats the call with the state.
type Asked struct {
	Message string `json:"message"`
	State   string `json:"state"`
}

// Brief returns the message at a size that fits a header.
func (a *Asked) Brief() string { return clip(a.Message, 4<<10) }

type askerKey struct{}

// AskHuman is an approval that goes through a [Human] of type H, and refuses on a surface with any other.
type AskHuman[H Human] struct{}

// Approve shows the user what the call would do.
func (AskHuman[H]) Approve(ctx context.Context, request capability.Request) (bool, error) {
	asker, ok := ctx.Value(askerKey{}).(*Asker)
	if !ok {
		return false, ErrCannotAsk
	}
	human, ok := asker.Human.(H)
	if !ok {
		return false, ErrCannotAsk
	}
	message, err := messageFor(request)
	if err == nil {
		err = human.Ask(ctx, asker, message)
	}
	return err == nil, err
}

// Repeater is the user of a client that says yes by repeating the call.
type Repeater struct{}

// Ask is [Asker.ByRetry].
func (Repeater) Ask(ctx context.Context, asker *Asker, message string) error {
	return asker.ByRetry(ctx, message)
}

// ByRetry ends the first attempt with the question. A later one goes on only with the state of a question that is still open for this very call.
func (a *Asker) ByRetry(ctx context.Context, message string) error {
	about := subject{a.user, message, string(a.arguments)}
	if a.state != "" {
		return a.questions.close(ctx, about, a.state)
	}
	state, err := a.questions.open(ctx, about)
	if err != nil {
		return err
	}
	a.pending = &Asked{message, state}
	return errAskFirst
}

// Timeout returns how long a human has to answer.
func (a *Asker) Timeout() time.Duration { return a.questions.timeout }
