package store

import (
	"context"
	"os"
)

type Store interface {
	Find(ctx context.Context, name string) error
	Touch(ctx context.Context, name string) error
}

type Disk struct{}

func (Disk) Find(_ context.Context, name string) error  { _, err := os.Stat(name); return err }
func (Disk) Touch(_ context.Context, name string) error { return os.WriteFile(name, nil, 0o600) }

// Mock is never wired in.
type Mock struct{}

func (Mock) Find(_ context.Context, name string) error { return os.Remove(name) }
func (Mock) Touch(context.Context, string) error       { return nil }
