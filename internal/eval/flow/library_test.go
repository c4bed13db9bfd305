package flow_test

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// thirdParty matches the import path of a library that is not standard, and the words by which the known ones show.
var thirdParty = regexp.MustCompile(`"[\w.-]+\.[a-z]+/|` +
	`(?i:\b(cobra|urfave|viper|pflag|koanf|fx|dig|errgroup|zerolog|klog|gorm|zap|logrus|jwt|claims)\b)|PersistentPre|DeepCopy|BindArguments`)

// ofItsUser matches the words for what only the evaluator's user knows of.
var ofItsUser = regexp.MustCompile(`(?i)guard`)

func TestTheCoreNamesNoLibrary(t *testing.T) {
	files, err := filepath.Glob("*.go")
	if err != nil {
		t.Fatal(err)
	}
	for _, file := range files {
		if strings.HasSuffix(file, "_test.go") {
			continue
		}
		source, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		for i, line := range strings.Split(string(source), "\n") {
			if name := thirdParty.FindString(line); name != "" && !strings.Contains(line, "/mcplint/internal/") {
				t.Errorf("%s:%d: %s belongs in package libraries", file, i+1, name)
			}
			if ofItsUser.MatchString(line) {
				t.Errorf("%s:%d speaks of guards; say it in terms of labels and runs", file, i+1)
			}
		}
	}
}
