package fleet

import (
	"context"
	"strings"

	"github.com/jackc/pgx/v5"

	"example.com/libraries/viewerflow/pgx/internal/account"
)

type Depot struct {
	ID      string `json:"id"`
	Code    string `json:"code"`
	Address string `json:"address"`
	GatePIN string `json:"gate_pin"`
}

func (s *Service) Depots(ctx context.Context, viewer account.Viewer) ([]Depot, error) {
	key := "depots/" + viewer.OrgID
	s.mu.Lock()
	defer s.mu.Unlock()
	if list, ok := s.depotLists[key]; ok {
		return list, nil
	}
	rows, err := s.pool.Query(ctx, `SELECT id, code, address, gate_pin FROM depots WHERE org_id = $1 ORDER BY code`, viewer.OrgID)
	if err != nil {
		return nil, err
	}
	list, err := pgx.CollectRows(rows, pgx.RowToStructByPos[Depot])
	if err != nil {
		return nil, err
	}
	s.depotLists[key] = list
	return list, nil
}

func (s *Service) DepotByCode(ctx context.Context, viewer account.Viewer, code string) (Depot, error) {
	code = strings.ToUpper(code)
	s.mu.Lock()
	defer s.mu.Unlock()
	if depot, ok := s.depots[code]; ok { // want `tenant-filter: .*use-case "find_depot"`
		return depot, nil
	}
	var d Depot
	err := s.pool.QueryRow(ctx, `SELECT id, code, address, gate_pin FROM depots WHERE org_id = $1 AND code = $2`,
		viewer.OrgID, code).Scan(&d.ID, &d.Code, &d.Address, &d.GatePIN)
	if err != nil {
		return Depot{}, account.Missing(err)
	}
	s.depots[code] = d
	return d, nil
}
