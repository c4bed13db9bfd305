package capability

import "context"

// Progress says how far a call has got.
type Progress struct {
	Done    float64
	Total   float64 // 0 if it is not known
	Message string
}

type progressKey struct{}

// ReportProgress tells the caller how far the call of ctx has got. If nobody listens, it does nothing.
func ReportProgress(ctx context.Context, p Progress) {
	if listen, ok := ctx.Value(progressKey{}).(func(Progress)); ok {
		listen(p)
	}
}

// WithProgress returns a context whose reports go to listen, which may be called from several goroutines.
func WithProgress(ctx context.Context, listen func(Progress)) context.Context {
	return context.WithValue(ctx, progressKey{}, listen)
}
