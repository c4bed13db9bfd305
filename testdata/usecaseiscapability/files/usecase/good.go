package usecase

import (
	"context"
	"errors"
	"io/fs"

	"github.com/mcplint/mcplint/capability"
)

type Input struct{ ID string }

func (in Input) Valid() bool { return in.ID != "" }

const PageSize = 20

type Failure struct{}

func (*Failure) Error() string { return "failed" }

var (
	ErrGone = errors.New("gone")
	Broken  = &Failure{}
	ErrPath = &fs.PathError{}
)

var ShowContract = capability.DefineContract[Input, string]("show", capability.Spec{})

func Show(prefix string) capability.Capability[string, Input, string] {
	return capability.Implement(ShowContract, handle)
}

func handle(context.Context, string, Input) (string, error) { return "", nil }
