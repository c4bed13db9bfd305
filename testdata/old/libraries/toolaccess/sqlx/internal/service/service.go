// Package service holds the use cases shared by the API and the assistant.
package service

import (
	"context"
	"errors"
	"strings"

	"example.com/libraries/toolaccess/sqlx/internal/auth"
	"example.com/libraries/toolaccess/sqlx/internal/store"
)

var ErrInvalid = errors.New("invalid input")

type Portfolio struct{ st *store.Store }

func NewPortfolio(st *store.Store) *Portfolio { return &Portfolio{st: st} }

func sameAgency(ctx context.Context, agencyID int64) error {
	if auth.From(ctx).AgencyID != agencyID {
		return store.ErrNotFound
	}
	return nil
}

func (p *Portfolio) Property(ctx context.Context, id int64) (store.Property, error) {
	prop, err := p.st.Property(ctx, id)
	if err != nil {
		return store.Property{}, err
	}
	if err := sameAgency(ctx, prop.AgencyID); err != nil {
		return store.Property{}, err
	}
	return prop, nil
}

func (p *Portfolio) Unit(ctx context.Context, id int64) (store.Unit, error) {
	u, err := p.st.Unit(ctx, id)
	if err != nil {
		return store.Unit{}, err
	}
	if _, err := p.Property(ctx, u.PropertyID); err != nil {
		return store.Unit{}, err
	}
	return u, nil
}

func (p *Portfolio) AddUnit(ctx context.Context, propertyID int64, label string, bedrooms int) error {
	label = strings.TrimSpace(label)
	if label == "" || bedrooms < 0 {
		return ErrInvalid
	}
	return p.st.InsertUnit(ctx, store.Unit{PropertyID: propertyID, Label: label, Bedrooms: bedrooms})
}

func (p *Portfolio) Archive(ctx context.Context, id int64) error {
	return p.st.ArchiveProperty(ctx, auth.From(ctx).AgencyID, id)
}

func (p *Portfolio) TerminateLease(ctx context.Context, id int64) error {
	return p.st.TerminateLease(ctx, auth.From(ctx).AgencyID, id)
}

func (p *Portfolio) WithdrawApplicant(ctx context.Context, id int64) (store.Applicant, error) {
	if err := p.st.SetApplicantStatus(ctx, id, "withdrawn"); err != nil { // want `unchecked-record: .*tool "withdraw_applicant"`
		return store.Applicant{}, err
	}
	return p.st.Applicant(ctx, auth.From(ctx).AgencyID, id)
}

func (p *Portfolio) AssignInspection(ctx context.Context, id, userID int64) error {
	agencyID := auth.From(ctx).AgencyID
	member, err := p.st.IsMember(ctx, agencyID, userID)
	if err != nil {
		return err
	}
	if !member {
		return ErrInvalid
	}
	return p.st.AssignInspection(ctx, agencyID, id, userID)
}

type Finance struct{ st *store.Store }

func NewFinance(st *store.Store) *Finance { return &Finance{st: st} }

func (f *Finance) Record(ctx context.Context, agencyID, userID int64, category string, cents int64) (int64, error) {
	if cents <= 0 {
		return 0, ErrInvalid
	}
	return f.st.InsertExpense(ctx, agencyID, userID, strings.ToLower(category), cents)
}

func (f *Finance) Approve(ctx context.Context, id int64) error {
	return f.st.ApproveExpense(ctx, auth.From(ctx).AgencyID, id)
}

func (f *Finance) Void(ctx context.Context, id int64) error {
	if err := auth.Check(ctx, auth.FinanceManage); err != nil {
		return err
	}
	return f.st.VoidExpense(ctx, auth.From(ctx).AgencyID, id)
}

func (f *Finance) ChangePayoutAccount(ctx context.Context, iban string) error {
	iban = strings.ToUpper(strings.ReplaceAll(iban, " ", ""))
	if len(iban) < 15 {
		return ErrInvalid
	}
	return f.st.SetPayoutAccount(ctx, auth.From(ctx).AgencyID, iban)
}
