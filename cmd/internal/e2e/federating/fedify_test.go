package federating

import (
	"crypto/x509"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"auditorium/cmd/internal/e2e/fedify"
	"auditorium/cmd/internal/e2e/fediverse"
	"auditorium/cmd/internal/e2e/rig"
	"auditorium/federation/subscriptions"
	"auditorium/internal/database"
	"auditorium/models"
)

// behindTLS runs an instance behind a proxy whose certificate is its own test authority.
func behindTLS(t *testing.T, dialect database.Dialect) (*rig.Instance, *httptest.Server) {
	var inner *url.URL
	proxy := httptest.NewTLSServer(&httputil.ReverseProxy{Rewrite: func(r *httputil.ProxyRequest) { r.SetURL(inner) }})
	t.Cleanup(proxy.Close)
	in := rig.Start(t, dialect, rig.WithCharter(showReplies), func(s *rig.Setup) {
		s.Site, s.PeerAuthorities = models.Site(proxy.URL), x509.NewCertPool()
		s.PeerAuthorities.AddCert(proxy.Certificate())
	})
	inner, err := url.Parse(in.URL)
	require.NoError(t, err)
	return in, proxy
}

func TestTheStoryWithFedify(t *testing.T) {
	t.Parallel()
	for scheme, dialect := range map[fedify.Scheme]database.Dialect{fedify.Cavage: database.SQLite, fedify.RFC9421: database.Postgres} {
		t.Run(string(scheme), func(t *testing.T) {
			t.Parallel()
			in, proxy := behindTLS(t, dialect)
			peer := fedify.Start(t, scheme, &proxy.TLS.Certificates[0])
			is := func(kind string, holds func(fedify.Object) bool) func(fedify.Object) bool {
				return func(a fedify.Object) bool { return a.Type == kind && holds(*a.Object) }
			}

			handle := "@commons@" + proxy.Listener.Addr().String()
			assert.Equal(t, fedify.Object{Type: "Group", ID: fediverse.Community(in), Name: "Test Commons", Summary: peer.Lookup(handle).Summary}, peer.Lookup(handle))
			peer.Follow(handle)
			peer.Await(is("Accept", func(o fedify.Object) bool { return o.Type == "Follow" && o.Actor == peer.Actor }))

			const title, text = "ChatGPT: assumes my diet <b>&", "يفترض النموذج نظامي الغذائي. 模型假设了我的饮食。"
			report := in.Founder.Report(rig.JSON{"title": "A consenting report", "audience": "public", "shareable": true})
			s := scene{Instance: in, published: publish(in, rig.JSON{"title": title, "text": text, "reports": []string{report}})}
			note := *peer.Await(is("Announce", func(o fedify.Object) bool { return o.Type == "Create" })).Object.Object
			assert.Empty(t, note.Name)
			for _, words := range []string{"ChatGPT: assumes my diet &lt;b&gt;&amp;", text, "Test Commons has accepted", "1 yes, 0 no", "rests on 1"} {
				assert.Contains(t, note.Content, words)
			}
			peer.Await(is("Announce", func(o fedify.Object) bool { return o.Type == "Note" && o.ID == s.post }))

			in.Founder.Create("/descriptions/"+s.description+"/dissents", rig.JSON{"text": "Sometimes a guess helps.", "shareable": true})
			first := peer.Await(is("Update", func(o fedify.Object) bool { return strings.Contains(o.Content, "1 dissent.") }))
			peer.Await(is("Announce", func(o fedify.Object) bool {
				return o.Type == "Create" && strings.Contains(o.Object.Content, "Sometimes a guess helps.")
			}))
			in.Founder.Patch("/reports/"+report, rig.JSON{"shareable": false}).Expect(http.StatusOK)
			second := peer.Await(is("Update", func(o fedify.Object) bool { return !strings.Contains(o.Content, "rests on 1") }))
			assert.Greater(t, second.Object.Updated, first.Object.Updated)

			reply := peer.Reply(s.post, "<p>We saw this too.</p>")
			assert.Equal(t, []string{"We saw this too."}, s.replies())
			peer.Edit(reply, "<p>We saw this twice.</p>")
			assert.Equal(t, []string{"We saw this twice."}, s.replies())
			peer.Delete(reply)
			assert.Empty(t, s.replies())

			withdraw(in, s.finding)
			peer.Await(is("Delete", func(o fedify.Object) bool { return o.ID == s.post }))
			peer.Await(is("Undo", func(o fedify.Object) bool { return o.Type == "Announce" }))
			peer.Unfollow(handle)
			assert.Empty(t, s.followers())

			visitor := "@visitor@" + strings.Split(peer.Actor, "/")[2]
			assert.Equal(t, peer.Actor, rig.As[subscriptions.Subscription](in.Founder.Post("/subscriptions", rig.JSON{"actor": visitor})).Actor)
			peer.Await(is("Follow", func(o fedify.Object) bool { return o.ID == peer.Actor }))

			sent := peer.Sent()
			require.Len(t, sent, 5)
			for _, delivery := range sent {
				assert.Equal(t, fedify.Delivery{Scheme: scheme, Status: http.StatusAccepted}, delivery, "no second knock was needed")
			}
		})
	}
}
