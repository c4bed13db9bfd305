package effect

import (
	"strings"
	"testing"

	"github.com/mcplint/mcplint/internal/eval/flow"
	"github.com/mcplint/mcplint/internal/inspect/provenance"
	"github.com/mcplint/mcplint/internal/model"
)

// lineOf splits a command at spaces. ARG is the caller's text, and ANY something else that is not known.
func lineOf(command string) []word {
	var line []word
	for text := range strings.FieldsSeq(command) {
		w := word{text: strings.NewReplacer("ARG", flow.Hole, "ANY", flow.Hole, "_", " ").Replace(text)}
		if strings.HasPrefix(text, "ARG") {
			w.given = new(provenance.Argument)
		}
		line = append(line, w)
	}
	return line
}

func TestCommandKind(t *testing.T) {
	for want, commands := range map[model.EffectKind]string{
		model.Read: `/bin/ls -l ARG; git -C ANY log -n 5; git log --author ARG; git log -- ARG; git clean -fdn; git branch -a; git stash list
			gh label list; gh api repos/a/b; kubectl -n delete get pods; kubectl auth can-i delete pods; kubectl apply --dry-run=server
			aws deploy list-applications; gcloud run services list; az vm show -n ARG; npm version; sh -c ls_2>/dev/null_|_wc`,
		model.Write: `git commit -n -m ARG; git branch ARG; git filter-branch; git diff --output=a/b; npm version patch; docker load -i ARG
			launchctl load ARG; kubectl apply --dry-run=none; sed -i s/a/b/ c; sed -ni p c; sort -uo a b; aws s3api get-object; sudo mv a b`,
		model.Delete: `git clean -fd; git branch -D ARG; git reset --hard; aws logs delete-log-group; gh api -X DELETE a; find . -delete
			docker compose down; gcloud compute instances delete list; bash -c ls_&&_rm_a`,
		model.Unknown: `ARG; make ARG; git ARG; git frobnicate list; git log ARG; git branch ANY; gh api a -f b=c; kubectl exec a -- ls
			docker run a ls; aws lambda invoke; gcloud ANY list; find . -exec a; sh -c ls_ARG; sh -c echo_a>b; sh -c ls_|_tidy`,
	} {
		for command := range strings.FieldsFuncSeq(commands, func(r rune) bool { return r == ';' || r == '\n' }) {
			if got, _ := commandKind(lineOf(command), true); got != want {
				t.Errorf("%s: got %v, want %v", strings.TrimSpace(command), got, want)
			}
		}
	}
}

func TestCypherKind(t *testing.T) {
	for query, want := range map[string]model.EffectKind{
		"MATCH (n:Set {create: 'DELETE'}) RETURN n.set": model.Read,
		"MATCH (n) SET n.a = 1":                         model.Read | model.Write,
		"MATCH (n) DETACH DELETE n":                     model.Read | model.Delete,
		"CALL apoc.periodic.commit($a)":                 model.Read | model.Unknown,
		"CALL { MATCH (n) RETURN n } RETURN n":          model.Read,
		"CALL (n) { DELETE n }":                         model.Read | model.Delete,
		flow.Hole:                                       model.Unknown,
	} {
		if got := cypherKind(query); got != want {
			t.Errorf("%q: got %v, want %v", query, got, want)
		}
	}
}
