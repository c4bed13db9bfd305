package service

import (
	"context"
	"fmt"
	"sync"
	"time"

	"example.com/libraries/toolaccess/sqlx/internal/auth"
	"example.com/libraries/toolaccess/sqlx/internal/store"
)

// Reports serves the heavier queries from memory.
type Reports struct {
	st *store.Store

	mu       sync.Mutex
	spending map[string][]store.Expense
	rolls    map[string][]store.Lease
}

func NewReports(st *store.Store) *Reports {
	return &Reports{st: st, spending: map[string][]store.Expense{}, rolls: map[string][]store.Lease{}}
}

func (r *Reports) FlushEvery(d time.Duration) {
	for range time.Tick(d) {
		r.mu.Lock()
		clear(r.spending)
		clear(r.rolls)
		r.mu.Unlock()
	}
}

func (r *Reports) TopSpending(ctx context.Context, month string) ([]store.Expense, error) {
	key := fmt.Sprintf("spending:%s", month)
	r.mu.Lock()
	defer r.mu.Unlock()
	if rows, ok := r.spending[key]; ok { // want `tenant-filter: .*tool "top_spending"`
		return rows, nil
	}
	rows, err := r.st.LargestExpenses(ctx, auth.From(ctx).AgencyID, month)
	if err != nil {
		return nil, err
	}
	r.spending[key] = rows
	return rows, nil
}

func (r *Reports) RentRoll(ctx context.Context, status string) ([]store.Lease, error) {
	agencyID := auth.From(ctx).AgencyID
	key := fmt.Sprintf("roll:%d:%s", agencyID, status)
	r.mu.Lock()
	defer r.mu.Unlock()
	if rows, ok := r.rolls[key]; ok {
		return rows, nil
	}
	rows, err := r.st.Leases(ctx, agencyID, status)
	if err != nil {
		return nil, err
	}
	r.rolls[key] = rows
	return rows, nil
}
