package federation

import (
	"context"
	"net/http"
	"strings"
	"time"

	"github.com/labstack/echo/v4"

	"auditorium/federation/actors"
	"auditorium/federation/signature"
	"auditorium/models"
)

// software is a kind of server that needs an answer of its own, by the name that its User-Agent gives.
type software string

const (
	// mastodon deletes its copy of a post on 404 and not on 410. All others do the opposite.
	mastodon software = "Mastodon/"
	// lemmy looks for the server's own actor at the root, and takes a group that approves followers for a private one.
	lemmy software = "Lemmy/"
	// auditorium goes on knowing a finding that was posted afresh by its alias.
	auditorium software = "Auditorium/"
)

func (s software) asks(request *http.Request) bool {
	return strings.Contains(request.UserAgent(), string(s))
}

// signerLimit is how long a fetch waits for its signer's key, well within the 10 seconds that servers allow.
const signerLimit = 4 * time.Second

// Cacheable reports whether a request may be given the answer that another got. A signed fetch of a post has to be seen.
func Cacheable(c echo.Context) bool {
	request := c.Request()
	isPost := c.Path() == actors.PostsPath+":id" || c.Path() == models.FindingPath(":id")
	return !lemmy.asks(request) && (!isPost || request.Header.Get("Signature") == "" && !auditorium.asks(request))
}

// AdmitFetch turns away a fetch that says that it is from a server which the community keeps out.
func (f *Federation) AdmitFetch(request *http.Request) error {
	if claim, err := signature.Read(request, nil, f.inbox.Origin, time.Now()); err == nil {
		return f.config.Policy.AdmitPeer(f.config.DB.Read(request.Context()), claim.KeyID)
	}
	return nil
}

// signer is who has shown by a signature that they make the request. All is public, so it is answered whether or not one has.
func (f *Federation) signer(request *http.Request) (actor models.RemoteActor, signed bool) {
	claim, err := signature.Read(request, nil, f.inbox.Origin, time.Now())
	if err != nil || f.config.Policy.AdmitPeer(f.config.DB.Read(request.Context()), claim.KeyID) != nil {
		return actor, false
	}
	ctx, cancel := context.WithTimeout(request.Context(), signerLimit)
	defer cancel()
	actor, err = f.directory.Signer(ctx, claim)
	return actor, err == nil
}

// recordFetch comes before a post is composed for its fetcher, so that no withdrawal can fall between the two.
func (f *Federation) recordFetch(request *http.Request, post models.ID) error {
	if actor, signed := f.signer(request); signed {
		return f.Outbox.RecordFetch(request.Context(), actor, post)
	}
	return nil
}
