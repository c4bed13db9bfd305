package web

import (
	"context"
	"crypto/sha256"
	"fmt"
	"net/http"
	"sync"
	"time"
)

// rememberSaves is how long a form that is sent again counts as a repeat.
const rememberSaves = 10 * time.Minute

// saves remembers the forms that have been saved lately.
type saves struct{ byDigest sync.Map }

type save struct {
	sync.Mutex
	location string // that the browser was sent on to; empty unless it has succeeded
}

// once saves each form at most once, as a double click needs, and only for the user that it was shown to.
func (s *saves) once(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		user := callerOf(r).Viewer.ID
		if !r.PostForm.Has(fieldOnce) {
			next.ServeHTTP(w, r)
			return
		} else if r.PostForm.Get(fieldUser) != user {
			render(w, r, http.StatusConflict, "problem.html", "", refusalOf(r, "This form was opened by another user than is signed in now, so nothing was saved."))
			return
		}
		digest := sha256.Sum256(fmt.Appendf(nil, "%q%q", r.URL.Path, r.PostForm.Encode()))
		entry, isRepeat := s.byDigest.LoadOrStore(digest, new(save))
		if !isRepeat {
			time.AfterFunc(rememberSaves, func() { s.byDigest.Delete(digest) })
		}
		first := entry.(*save)
		first.Lock()
		defer first.Unlock()
		if first.location != "" {
			http.Redirect(w, r, first.location, http.StatusSeeOther)
			return
		}
		// A second click makes the browser drop the first request, which must not be left half known.
		next.ServeHTTP(w, r.WithContext(context.WithoutCancel(r.Context())))
		first.location = w.Header().Get("Location")
	})
}
