// Package revision reads a git revision, and leaves the checkout alone.
package revision

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
)

// A Revision is a commit of the repository around a folder.
type Revision struct {
	Commit string
	// Label names it for people, as in "3f2a1c9, where HEAD left main".
	Label string
	// Top is the repository's folder, and Prefix the way from there to the one that was asked about.
	Top, Prefix string
}

// mainBranches returns the names to try, in order.
func mainBranches(ctx context.Context, dir string) []string {
	usual := []string{"origin/main", "origin/master", "main", "master"}
	// A clone of one branch takes that for the remote's main one, and would be compared with itself.
	out, err := git(ctx, dir, nil, "rev-parse", "--abbrev-ref", "origin/HEAD", "HEAD")
	if remote, current, _ := strings.Cut(out, "\n"); err == nil && remote != "origin/"+current {
		return append([]string{remote}, usual...)
	}
	return usual
}

// Find resolves a name. "NAME..." is where HEAD left NAME, and "" where it left the main branch.
func Find(ctx context.Context, dir, name string) (*Revision, error) {
	out, err := git(ctx, dir, nil, "rev-parse", "--is-shallow-repository", "--show-toplevel", "--show-prefix")
	if err != nil {
		return nil, err
	}
	lines := strings.Split(out+"\n", "\n")
	isShallow, r := lines[0] == "true", &Revision{Top: filepath.FromSlash(lines[1]), Prefix: filepath.FromSlash(lines[2])}
	branch, isFork := strings.CutSuffix(name, "...")
	names := []string{branch}
	if name == "" {
		names = mainBranches(ctx, dir)
	}
	for _, branch = range names {
		if r.Commit, err = git(ctx, dir, nil, "rev-parse", "--verify", "--quiet", "--end-of-options", branch+"^{commit}"); err == nil {
			break
		}
	}
	switch {
	case err != nil && name == "":
		return nil, missing("no main branch was found; name a revision, or fetch the branch", "main", isShallow)
	case err != nil:
		return nil, missing(fmt.Sprintf("there is no revision %q here", branch), branch, isShallow)
	case name != "" && !isFork:
		r.Label = r.Commit[:7]
		return r, nil
	}
	if r.Commit, err = git(ctx, dir, nil, "merge-base", r.Commit, "HEAD"); err != nil {
		return nil, missing(fmt.Sprintf("HEAD has no commit in common with %q", branch), branch, isShallow)
	}
	r.Label = fmt.Sprintf("%s, where HEAD left %s", r.Commit[:7], branch)
	return r, nil
}

func missing(problem, branch string, isShallow bool) error {
	if !isShallow {
		return errors.New(problem)
	}
	fetch := "git fetch --unshallow origin"
	if branch = strings.TrimPrefix(branch, "origin/"); plainBranch.MatchString(branch) && branch != "HEAD" {
		fetch += fmt.Sprintf(" +%s:refs/remotes/origin/%[1]s", branch)
	}
	return fmt.Errorf("%s, in this shallow clone; run \"%s\", or check out with fetch-depth: 0", problem, fetch)
}

var plainBranch = regexp.MustCompile(`^\w[\w./-]*$`)

// Export writes the revision's files into a folder "tree" of an empty folder, and returns that.
func (r *Revision) Export(ctx context.Context, scratch string) (string, error) {
	tree := filepath.Join(scratch, "tree")
	// An index of its own keeps the user's as it is. "git archive" would leave out what is marked export-ignore.
	env := []string{"GIT_INDEX_FILE=" + filepath.Join(scratch, "index"), "GIT_LFS_SKIP_SMUDGE=1"}
	if _, err := git(ctx, r.Top, env, "read-tree", "--no-sparse-checkout", r.Commit); err != nil {
		return "", err
	}
	_, err := git(ctx, r.Top, env, "checkout-index", "--all", "--prefix="+filepath.ToSlash(tree)+"/")
	return tree, err
}

func git(ctx context.Context, dir string, env []string, args ...string) (string, error) {
	cmd := exec.CommandContext(ctx, "git", append([]string{"-c", "core.splitIndex=false", "-c", "core.quotePath=false"}, args...)...)
	cmd.Dir, cmd.Env = dir, append(append(os.Environ(), "GIT_OPTIONAL_LOCKS=0"), env...)
	out, err := cmd.Output()
	if failure, ok := errors.AsType[*exec.ExitError](err); ok {
		return "", fmt.Errorf("git %s: %s", args[0], bytes.TrimSpace(failure.Stderr))
	}
	return strings.TrimRight(string(out), "\r\n"), err
}
