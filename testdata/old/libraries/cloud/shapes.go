package cloud

import "context"

// OpenAt has the parameters of openat.
func OpenAt(folder int, name string, flags int) (int, error) { return 0, nil }

// An IndexClient holds its operations in fields.
type IndexClient struct {
	Search        Search
	DeleteByQuery DeleteByQuery
	Reindex       Reindex
}

type (
	Search        func(query string) ([]byte, error)
	DeleteByQuery func(query string) ([]byte, error)
	Reindex       func(query string) ([]byte, error)
)

func NewIndexClient() *IndexClient { return nil }

// An InsertStatement is built by methods that are named as SQL's keywords.
type InsertStatement interface {
	VALUES(values ...any) InsertStatement
	ExecContext(ctx context.Context) (int, error)
}

func InsertIntoNotes() InsertStatement { return nil }
