package tools

import (
	"context"
	"fmt"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

type pruneOutput struct {
	Rows    int64 `json:"rows"`
	Removed bool  `json:"removed"`
}

type pruneJobsInput struct {
	Days  int  `json:"days" jsonschema:"keep jobs of this many days"`
	Force bool `json:"force,omitempty" jsonschema:"skip the safety checks"`
}

func (t *Tools) pruneJobs(ctx context.Context, _ *mcp.CallToolRequest, in pruneJobsInput) (*mcp.CallToolResult, pruneOutput, error) {
	if !in.Force {
		if in.Days < 7 {
			return nil, pruneOutput{}, fmt.Errorf("%d days is less than the usual retention", in.Days)
		}
		if t.readOnly {
			return nil, pruneOutput{}, errReadOnly
		}
	}
	tag, err := t.pool.Exec(ctx, `DELETE FROM jobs WHERE finished_at < now() - make_interval(days => $1)`, in.Days)
	return nil, pruneOutput{tag.RowsAffected(), err == nil}, err
}

type pruneSessionsInput struct {
	DryRun bool `json:"dry_run,omitempty" jsonschema:"only count"`
}

func (t *Tools) pruneSessions(ctx context.Context, _ *mcp.CallToolRequest, in pruneSessionsInput) (*mcp.CallToolResult, pruneOutput, error) {
	dryRun := in.DryRun || t.readOnly
	if dryRun {
		var n int64
		err := t.pool.QueryRow(ctx, `SELECT count(*) FROM sessions WHERE expires_at < now()`).Scan(&n)
		return nil, pruneOutput{Rows: n}, err
	}
	tag, err := t.pool.Exec(ctx, `DELETE FROM sessions WHERE expires_at < now()`)
	return nil, pruneOutput{tag.RowsAffected(), err == nil}, err
}
