package trips_test

import (
	"bytes"
	"database/sql"
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"testing"

	"github.com/mcplint/mcplint/examples/trips/internal/trips"
	"github.com/mcplint/mcplint/examples/trips/internal/tripstest"
)

func TestTripsOutliveTheProcess(t *testing.T) {
	path := filepath.Join(t.TempDir(), "my trips #1 100%.db")
	for want := 1; want <= 2; want++ {
		service, err := trips.Open(t.Context(), path)
		if err != nil {
			t.Fatal(err)
		}
		_, createErr := service.Create(t.Context(), tripstest.Owner, trips.TripFields{Title: new("Lisbon")})
		page, listErr := service.List(t.Context(), tripstest.Owner, 1)
		if err := errors.Join(createErr, listErr, service.Close()); err != nil || len(page.Trips) != want {
			t.Fatalf("run %d has %d trips, %v", want, len(page.Trips), err)
		}
	}
	info, err := os.Stat(path)
	if err != nil || info.Size() == 0 {
		t.Fatalf("the data is not in %s: %v", path, err)
	}
	if runtime.GOOS != "windows" && info.Mode().Perm() != 0o600 {
		t.Errorf("the file's mode is %v", info.Mode())
	}
}

func TestOpenRefusesOtherFormats(t *testing.T) {
	sqlite := func(statement string) func(string) error {
		return func(path string) error {
			db, err := sql.Open("sqlite", path)
			if err != nil {
				return err
			}
			return errors.Join(failure(db.Exec(statement)), db.Close())
		}
	}
	for want, create := range map[string]func(path string) error{
		"format version is 3":      sqlite("PRAGMA user_version = 3"),
		"another program's tables": sqlite("CREATE TABLE recipes (name)"),
		"not a database":           func(path string) error { return os.WriteFile(path, []byte("my notes, in plain text\n"), 0o600) },
	} {
		path := filepath.Join(t.TempDir(), "other.db")
		if err := create(path); err != nil {
			t.Fatal(err)
		}
		before, _ := os.ReadFile(path)
		if _, err := trips.Open(t.Context(), path); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
		if after, err := os.ReadFile(path); err != nil || !bytes.Equal(before, after) {
			t.Errorf("%s: the file was changed (%v)", want, err)
		}
	}
}

// testdata/version1.db was written by the first release.
func TestFirstFormatOpensWhole(t *testing.T) {
	dir := t.TempDir()
	if err := os.CopyFS(dir, os.DirFS("testdata")); err != nil {
		t.Fatal(err)
	}
	service, err := trips.Open(t.Context(), filepath.Join(dir, "version1.db"))
	if err != nil {
		t.Fatal(err)
	}
	defer service.Close()
	page, err := service.List(t.Context(), tripstest.Owner, 1)
	if err != nil || len(page.Trips) != 2 {
		t.Fatalf("got %+v, %v", page, err)
	}
	plan, err := service.Itinerary(t.Context(), tripstest.Owner, page.Trips[0].ID)
	if err != nil || plan.Trip.Notes != "Bring a hat" || len(plan.Items) != 1 || plan.Items[0].Cost != "300.10" || len(plan.Shares) != 2 {
		t.Errorf("got %+v, %v", plan, err)
	}
	if plan, err = service.Itinerary(t.Context(), tripstest.Owner, page.Trips[1].ID); err != nil || !plan.Shares[0].HasSignedIn {
		t.Errorf("one who owns a trip is not known: %+v, %v", plan, err)
	}
}

func TestConcurrentChangesAreAllKept(t *testing.T) {
	w := tripstest.New(t)
	var group sync.WaitGroup
	for _, change := range []trips.TripFields{{Title: new("Porto")}, {Notes: new("By train")}, {EndDate: new("2030-05-09")}} {
		group.Go(func() {
			if _, err := w.Service.Update(t.Context(), tripstest.Owner, w.Lisbon.ID, change); err != nil {
				t.Error(err)
			}
		})
	}
	group.Wait()
	if got := w.Stored(w.Lisbon).Trip; got.Title != "Porto" || got.Notes != "By train" || got.EndDate != "2030-05-09" {
		t.Errorf("a change was lost: %+v", got)
	}
}
