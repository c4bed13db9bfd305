package usecase

import (
	"context"

	. "github.com/mcplint/mcplint/capability"

	"example.com/cases/viewerflow/arguments/notes"
)

type Input struct{ ID, User string }

type Store interface {
	Delete(ctx context.Context, viewer notes.Viewer, id string) error
}

var inner Capability[notes.Viewer, Input, bool]

func define(name string, do func(context.Context, notes.Viewer, Input) error) {
	Implement(DefineContract[Input, bool](name, Spec{}), func(ctx context.Context, viewer notes.Viewer, in Input) (bool, error) {
		return true, do(ctx, viewer, in)
	})
}

func Bad(s *notes.Service, store Store) {
	define("zero", func(ctx context.Context, _ notes.Viewer, in Input) error {
		return s.Delete(ctx, notes.Viewer{}, in.ID) // want `wrong-viewer: use-case "zero" calls notes.Service.Delete with a zero viewer`
	})
	define("nil", func(ctx context.Context, _ notes.Viewer, in Input) error {
		return s.Touch(ctx, nil, in.ID) // want `wrong-viewer: .* a zero viewer`
	})
	define("fixed", func(ctx context.Context, _ notes.Viewer, in Input) error {
		return s.Delete(ctx, notes.System, in.ID) // want `wrong-viewer: .* a fixed viewer`
	})
	define("literal", func(ctx context.Context, _ notes.Viewer, in Input) error {
		return s.Delete(ctx, notes.Viewer{ID: in.User}, in.ID) // want `wrong-viewer: .* made from the tool's input`
	})
	define("constructor", func(ctx context.Context, _ notes.Viewer, in Input) error {
		return remove(ctx, s, notes.As(in.User), in.ID)
	})
	define("overwritten", func(ctx context.Context, viewer notes.Viewer, in Input) error {
		if in.User != "" {
			viewer.ID = in.User
		}
		return s.Delete(ctx, viewer, in.ID) // want `wrong-viewer: .* made from the tool's input`
	})
	define("id", func(ctx context.Context, _ notes.Viewer, in Input) error {
		return s.Clear(ctx, in.User) // want `wrong-viewer: .* made from the tool's input`
	})
	define("interface", func(ctx context.Context, _ notes.Viewer, in Input) error {
		return store.Delete(ctx, notes.Viewer{}, in.ID) // want `wrong-viewer: .* a zero viewer`
	})
	define("inner", func(ctx context.Context, _ notes.Viewer, in Input) error {
		_, err := inner.Run(ctx, Caller[notes.Viewer]{Viewer: notes.System}, in) // want `wrong-viewer: .* runs another capability with a fixed viewer`
		return err
	})
	define("dropped", func(ctx context.Context, viewer notes.Viewer, in Input) error {
		println(viewer.ID)
		return s.Erase(ctx, in.ID) // want `dropped: use-case "dropped" calls notes.Service.Erase without the viewer, and that reaches the table notes`
	})
}

func remove(ctx context.Context, s *notes.Service, viewer notes.Viewer, id string) error {
	return s.Delete(ctx, viewer, id) // want `wrong-viewer: use-case "constructor" .* made from the tool's input`
}

func Good(s *notes.Service, store Store) {
	define("plain", func(ctx context.Context, viewer notes.Viewer, in Input) error { return remove(ctx, s, viewer, in.ID) })
	define("pointer", func(ctx context.Context, viewer notes.Viewer, in Input) error { return s.Touch(ctx, &viewer, in.ID) })
	define("by_id", func(ctx context.Context, viewer notes.Viewer, _ Input) error { return s.Clear(ctx, viewer.ID) })
	define("through", func(ctx context.Context, viewer notes.Viewer, in Input) error {
		return store.Delete(ctx, viewer, in.ID)
	})
	define("copy", func(ctx context.Context, viewer notes.Viewer, in Input) error {
		return s.Delete(ctx, notes.Viewer{ID: viewer.ID, Locale: in.User}, in.ID)
	})
	define("target", func(ctx context.Context, viewer notes.Viewer, in Input) error {
		return s.Share(ctx, viewer, notes.As(in.User), in.ID)
	})
	define("context", func(ctx context.Context, viewer notes.Viewer, in Input) error {
		return s.DeleteOwn(notes.With(ctx, viewer), in.ID)
	})
	define("checked_first", func(ctx context.Context, viewer notes.Viewer, in Input) error {
		if err := s.Authorize(ctx, viewer, in.ID); err != nil {
			return err
		}
		return s.Erase(ctx, in.ID)
	})
	define("outer", func(ctx context.Context, viewer notes.Viewer, in Input) error {
		_, err := inner.Run(ctx, Caller[notes.Viewer]{Viewer: viewer}, in)
		return err
	})
	define("shared", func(ctx context.Context, _ notes.Viewer, in Input) error { return s.Rate(ctx, in.ID) })
	define("public", func(ctx context.Context, _ notes.Viewer, in Input) error { return s.Read(ctx, in.ID) })
	define("count", func(ctx context.Context, _ notes.Viewer, _ Input) error { _, err := s.Count(ctx); return err })
	define("pure", func(_ context.Context, _ notes.Viewer, in Input) error {
		println(notes.Label(notes.As(in.User)))
		return nil
	})
}
