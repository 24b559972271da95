package delivery_test

import (
	"context"
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"path"
	"slices"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"

	"auditorium/federation/actors"
	"auditorium/federation/delivery"
	"auditorium/federation/vocab"
	"auditorium/internal/database"
	"auditorium/internal/outbound"
	"auditorium/models"
	. "auditorium/policies/communitytest"
)

const word models.DeliveryKind = "word"

// scene is a queue that sends words, each as the last segment of an activity's id.
type scene struct {
	*Community
	*delivery.Queue
	t *testing.T
	// withdrawn words are no longer composed.
	withdrawn sync.Map
}

func start(t *testing.T, dialect database.Dialect) *scene {
	c := New(t, dialect)
	local := &actors.Local{DB: c.DB, Site: c.Site, Policy: c.Policy}
	client := &actors.Client{HTTP: outbound.Peers(outbound.Options{AllowPrivate: true}), Local: local}
	s := &scene{Community: c, Queue: delivery.New(c.DB, c.Jobs, client), t: t}
	s.Compose(func(_ context.Context, d models.Delivery) (*vocab.Activity, error) {
		if _, gone := s.withdrawn.Load(d.Object); gone {
			return nil, nil
		}
		id := c.Site.URL("/" + d.Object)
		return &vocab.Activity{ID: id, Type: vocab.Announce, Actor: local.IRI(models.CommunityActor), Object: vocab.Link(id)}, nil
	}, word)
	c.Settle()
	return s
}

func (s *scene) enqueue(to *peer, words ...string) {
	s.t.Helper()
	for _, text := range words {
		s.Write(func(tx *database.Tx) error {
			return s.Enqueue(tx, models.Delivery{Inbox: to.url + "/inbox", Kind: word, Object: text})
		})
	}
}

func (s *scene) send(to *peer, words ...string) {
	s.t.Helper()
	s.enqueue(to, words...)
	s.Settle()
}

func (s *scene) peers() []delivery.PeerStatus {
	s.t.Helper()
	return Must(s.Peers(s.t.Context(), s.Founder.Actor(), false, models.Paging{}))(s.t).Items
}

// status is what moderators see of a peer.
func (s *scene) status(of *peer) delivery.PeerStatus {
	s.t.Helper()
	all := s.peers()
	return all[slices.IndexFunc(all, func(p delivery.PeerStatus) bool { return p.Origin == of.url })]
}

// peer is an inbox on loopback, which can be made to refuse or to hang.
type peer struct {
	url string
	// gate holds every request while the test has it locked.
	gate sync.RWMutex

	mu         sync.Mutex
	status     int
	retryAfter string
	attempts   int
	words      []string
}

func newPeer(t *testing.T) *peer {
	p := &peer{}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		p.gate.RLock()
		defer p.gate.RUnlock()
		p.mu.Lock()
		defer p.mu.Unlock()
		if p.attempts++; p.status != 0 {
			w.Header().Set("Retry-After", p.retryAfter)
			w.WriteHeader(p.status)
			return
		}
		var activity struct{ ID string }
		assert.NoError(t, json.NewDecoder(r.Body).Decode(&activity))
		p.words = append(p.words, path.Base(activity.ID))
	}))
	t.Cleanup(server.Close)
	p.url = server.URL
	return p
}

func (p *peer) refuse(status int, retryAfter string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.status, p.retryAfter = status, retryAfter
}

func (p *peer) mend() { p.refuse(0, "") }

func (p *peer) got() []string {
	p.mu.Lock()
	defer p.mu.Unlock()
	return slices.Clone(p.words)
}

func (p *peer) tried() int {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.attempts
}
