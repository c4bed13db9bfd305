package effect

import (
	"path"
	"strings"
	"testing"

	"github.com/mcplint/mcplint/internal/knowledge/effectword"
	"github.com/mcplint/mcplint/internal/knowledge/table"
	"github.com/mcplint/mcplint/internal/model"
)

func TestTableIsWellFormed(t *testing.T) {
	for pkg, entries := range builtIn() {
		if table.Unversioned(pkg) != pkg {
			t.Errorf("%s has a major version, so nothing matches it", pkg)
		}
		for _, e := range entries {
			if _, err := path.Match(e.Glob, ""); err != nil {
				t.Errorf("%s: %q: %v", pkg, e.Glob, err)
			}
		}
	}
}

func TestLookup(t *testing.T) {
	for _, test := range []struct{ pkg, name, want string }{
		{"os", "Root.Remove", "file delete"},
		{"os", "Chmod", "file write"},
		{"os", "Chdir", ""},
		{"github.com/otiai10/copy", "Copy", "file write"},
		{"github.com/jackc/pgx/v5/pgxpool", "Pool.QueryRow", "sql"},
		{"github.com/jackc/pgx/v5", "Rows.Scan", "none"},
		{"gopkg.in/src-d/go-git.v4", "Repository.Push", "network write"},
		{"github.com/redis/go-redis/v9", "cmdable.SetNX", "database write"},
		{"github.com/redis/go-redis/v9", "cmdable.HGetAll", "database read"},
		{"github.com/redis/go-redis/v9", "cmdable.FTDropIndex", "database delete"},
		{"github.com/redis/go-redis/v9", "cmdable.NotYetInvented", "database unlisted"},
		{"gorm.io/gorm", "DB.NotYetInvented", "database"},
		{"gorm.io/gen", "DO.WithContext", "none"},
		{"github.com/prometheus/client_golang/api/prometheus/v1", "API.LabelValues", "network read"},
		{"firebase.google.com/go/v4/messaging", "fcmClient.SendDryRun", "network read"},
		{"k8s.io/client-go/kubernetes/typed/authorization/v1", "SubjectAccessReviewInterface.Create", "network read"},
		{"k8s.io/client-go/kubernetes/typed/core/v1", "PodInterface.Create", ""},
	} {
		want, _ := effectword.Parse(test.want)
		if got, found := builtIn().Lookup(test.pkg, test.name); got.Meaning != want || found != (test.want != "") {
			t.Errorf("%s.%s: got %+v, %t; want %q", test.pkg, test.name, got, found, test.want)
		}
	}
}

func TestVerbOf(t *testing.T) {
	for want, names := range map[model.EffectKind]string{
		model.Read:   "GetDeletedItems ListSchedules ScheduleList ContainerList HTTPGet describe_set DeploymentStatus",
		model.Write:  "CreateRepo PostMessageContext GetOrCreate SetDeleteProtection ContainerStop ReplicaSetUpdate",
		model.Delete: "DeleteRepo ContainerRemove FindOneAndDelete BatchDeleteImage",
		0:            "ReplicaSet BlogPost Settings Address Deleted",
	} {
		for name := range strings.FieldsSeq(names) {
			if got := verbOf(name); got != want {
				t.Errorf("%s: got %v, want %v", name, got, want)
			}
		}
	}
}
