package report

import (
	"fmt"
	"io"
	"strings"

	"github.com/mcplint/mcplint/internal/rule/finding"
)

// The escapes of GitHub's workflow commands.
var (
	commandData     = strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A")
	commandProperty = strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A", ":", "%3A", ",", "%2C")
)

func (r *Report) writeGitHub(w io.Writer) error {
	for _, f := range r.Findings {
		// The job's log shows only the message, so that names the place too.
		lines := []string{finding.Printable(fmt.Sprintf("%s: %s", r.line(f.Pos), f.Message))}
		for _, d := range r.details(f) {
			lines = append(lines, d.label+": "+finding.Printable(d.text))
		}
		fmt.Fprintf(w, "::%s file=%s,line=%d,col=%d,title=%s::%s\n", f.Severity,
			commandProperty.Replace(relative(r.CheckoutDir, f.Pos.File)), f.Pos.Line, f.Pos.Col,
			commandProperty.Replace(f.ID()), commandData.Replace(strings.Join(lines, "\n")))
	}
	for _, text := range r.errorTexts() {
		fmt.Fprintf(w, "::error title=mcplint could not check everything::%s\n", commandData.Replace(text))
	}
	return nil
}
