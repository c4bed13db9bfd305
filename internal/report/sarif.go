package report

import (
	"crypto/sha256"
	"fmt"
	"io"
	"net/url"
	"strings"

	"github.com/mcplint/mcplint/internal/driver/version"
	"github.com/mcplint/mcplint/internal/project/baseline"
	"github.com/mcplint/mcplint/internal/project/config"
	"github.com/mcplint/mcplint/internal/report/manual"
	"github.com/mcplint/mcplint/internal/rule"
	"github.com/mcplint/mcplint/internal/rule/finding"
	"github.com/mcplint/mcplint/internal/summary"
)

const sarifSchema = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"

func (r *Report) writeSARIF(w io.Writer) error {
	run := sarifRun{ColumnKind: "unicodeCodePoints", Results: []sarifResult{}}
	run.Tool.Driver = sarifDriver{Name: "mcplint", Version: version.String()}
	index := map[string]int{}
	for _, listed := range r.Rules {
		for _, check := range listed.Checks {
			described := describeCheck(listed, check)
			index[described.ID] = len(run.Tool.Driver.Rules)
			run.Tool.Driver.Rules = append(run.Tool.Driver.Rules, described)
		}
	}

	sources, copies := newSources(nil), map[string]int{}
	for _, f := range r.Findings {
		result := r.sarifResult(f, sources)
		result.RuleIndex = index[f.ID()]
		digest := r.fingerprint(f)
		copies[digest]++
		result.PartialFingerprints = map[string]string{"mcplint/v1": fmt.Sprintf("%s:%d", digest, copies[digest])}
		run.Results = append(run.Results, result)
	}

	invocation := sarifInvocation{ExecutionSuccessful: len(r.Errors) == 0}
	for _, text := range r.errorTexts() {
		invocation.Notifications = append(invocation.Notifications, sarifNotification{Level: finding.Error, Message: sarifMessage(text)})
	}
	run.Invocations = []sarifInvocation{invocation}
	return writeIndented(w, sarifLog{Schema: sarifSchema, Version: "2.1.0", Runs: []sarifRun{run}})
}

// describeCheck links to the rule's page, which would otherwise stand in the log once for each check.
func describeCheck(r *rule.Rule, check *rule.Check) sarifRule {
	described := sarifRule{
		ID:                   r.Name + "/" + check.Name,
		ShortDescription:     sarifText{Text: manual.Sentence(check.Summary)},
		FullDescription:      sarifText{Text: manual.Sentence(r.Summary)},
		Help:                 sarifText{Text: fmt.Sprintf("%s Run \"mcplint explain %s\" for examples and limits.", manual.Sentence(check.Summary), r.Name)},
		HelpURI:              manual.Address(r),
		DefaultConfiguration: sarifConfiguration{Level: check.Severity},
	}
	if check.CWE != 0 {
		tags := []string{"security", fmt.Sprintf("external/cwe/cwe-%03d", check.CWE)}
		described.Properties = &sarifProperties{Tags: tags, SecuritySeverity: securitySeverity(check)}
	}
	return described
}

// securitySeverity returns a score that GitHub shows as high, medium or low.
func securitySeverity(check *rule.Check) string {
	switch isError := check.Severity == finding.Error; {
	case isError && !check.House:
		return "8.0"
	case isError || !check.House:
		return "5.5"
	}
	return "3.0"
}

func (r *Report) sarifResult(f finding.Finding, sources *sources) sarifResult {
	locate := func(at summary.Position, message string) sarifLocation {
		var location sarifLocation
		location.Physical.Artifact.URI = (&url.URL{Path: relative(r.CheckoutDir, at.File)}).String()
		location.Physical.Artifact.Base = "%SRCROOT%"
		location.Physical.Region = sarifRegion{StartLine: at.Line, StartColumn: sources.characterColumn(at)}
		if message != "" {
			location.Message = new(sarifMessage(message))
		}
		return location
	}
	text := f.Message
	if f.Help != "" {
		text += "\nhelp: " + f.Help
	}
	result := sarifResult{RuleID: f.ID(), Level: f.Severity, Message: sarifMessage(text), Locations: []sarifLocation{locate(f.Pos, "")}}
	for i, note := range f.Located(f.Notes) {
		location := locate(note.Pos, note.Message)
		location.ID = i + 1
		result.RelatedLocations = append(result.RelatedLocations, location)
	}
	var steps []sarifStep
	for _, step := range f.Located(f.Path) {
		steps = append(steps, sarifStep{Location: locate(step.Pos, step.Message)})
	}
	if len(steps) > 0 {
		result.CodeFlows = []sarifCodeFlow{{ThreadFlows: []sarifThreadFlow{{Locations: steps}}}}
	}
	return result
}

// fingerprint digests what identifies a finding in the baseline, so it survives the same edits.
func (r *Report) fingerprint(f finding.Finding) string {
	settings := &config.Settings{Root: r.Dir}
	if module := r.moduleOf(f.Pos.File); module != nil {
		settings = module.Settings
	}
	key := baseline.KeyOf(f, settings)
	return fmt.Sprintf("%.16x", sha256.Sum256(fmt.Appendf(nil, "%q", []string{settings.Module, key.File, key.Check, key.Tool, key.Subject})))
}

// Viewers read [text](target) in a message as a link, and braces as placeholders.
var sarifEscapes = strings.NewReplacer("](", `\](`, "{", "{{", "}", "}}")

func sarifMessage(text string) sarifText { return sarifText{Text: sarifEscapes.Replace(text)} }
