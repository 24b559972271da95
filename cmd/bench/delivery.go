package main

import (
	"context"
	"crypto"
	"crypto/rand"
	"crypto/rsa"
	"errors"
	"fmt"
	"io"
	"net/http"
	"runtime"
	"sync"
	"sync/atomic"
	"time"

	"auditorium/federation/signature"
	"auditorium/internal/database"
	"auditorium/models"
)

const (
	inboxes = 2000
	// postsEach is what a follower gets for one finding: the form that Lemmy reads, and the boost that Mastodon does.
	postsEach = 2
)

// delivery publishes a finding to followers that all answer, and another to followers of which every tenth hangs.
func (r run) delivery(ctx context.Context, server *process) error {
	signatures, err := signingRate(r.For)
	if err != nil {
		return err
	}
	smooth, _, err := r.fanOut(ctx, server, func(int) bool { return false })
	if err != nil {
		return err
	}
	rough, posts, err := r.fanOut(ctx, server, func(n int) bool { return n%10 == 0 })
	if err != nil {
		return err
	}
	printRate("Signed posts to 2,000 inboxes, 10% hanging", float64(posts)/rough.Seconds(), signatures, 0.65)
	printTime("That delivery, against none hanging", rough, smooth, 1.25)
	return nil
}

// fanOut is the time from the deciding ballot until every healthy inbox has all its posts.
func (r run) fanOut(ctx context.Context, server *process, hangs func(inbox int) bool) (took time.Duration, posts int64, err error) {
	var received atomic.Int64
	accept := func(w http.ResponseWriter, r *http.Request) {
		if _, err := io.Copy(io.Discard, r.Body); err == nil && r.Header.Get("Signature") != "" {
			received.Add(1)
		}
		w.WriteHeader(http.StatusAccepted)
	}
	healthy := &http.Server{Handler: http.HandlerFunc(accept)}
	hanging := &http.Server{Handler: http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		_, _ = io.Copy(io.Discard, r.Body)
		<-r.Context().Done()
	})}
	in := r.subject
	defer func() {
		err = errors.Join(err, healthy.Close(), hanging.Close(), in.settle(ctx), in.setFollowers(ctx, nil))
	}()

	origins := make([]string, inboxes) // Each has its own port, and so is a server of its own.
	for n := range origins {
		listener, err := listen(ctx)
		if err != nil {
			return 0, 0, err
		}
		origins[n] = "http://" + listener.Addr().String()
		peer := hanging
		if !hangs(n) {
			peer, posts = healthy, posts+postsEach
		}
		go func() { _ = peer.Serve(listener) }()
	}
	if err := in.setFollowers(ctx, origins); err != nil {
		return 0, 0, err
	}
	description, err := in.call(ctx, http.MethodPost, "/descriptions", fmt.Sprintf(`{"title": "Sent to many", "text": %q}`, word(1)))
	if err != nil {
		return 0, 0, err
	}
	proposal, err := in.call(ctx, http.MethodPost, "/proposals", `{"kind": "accept_description", "publish": true, "description": "`+description+`"}`)
	if err != nil {
		return 0, 0, err
	}
	defer r.profile(ctx, server, "delivery")()
	began := time.Now()
	if _, err := in.call(ctx, http.MethodPut, "/proposals/"+proposal+"/ballot", `{"choice": "yes"}`); err != nil {
		return 0, 0, err
	}
	err = await(ctx, "the posts to arrive", func() bool { return received.Load() >= posts })
	return time.Since(began), posts, err
}

func (in *instance) setFollowers(ctx context.Context, origins []string) error {
	return in.DB.Write(ctx, func(tx *database.Tx) error {
		for _, table := range []string{"deliveries", "peers", "followers"} {
			if err := tx.Exec("DELETE FROM " + table).Error; err != nil {
				return err
			}
		}
		var remote []models.RemoteActor
		var followers []models.Follower
		for _, origin := range origins {
			iri := origin + "/" + string(models.NewID())
			remote = append(remote, models.RemoteActor{
				IRI: iri, Domain: "127.0.0.1", Inbox: origin + "/inbox", SharedInbox: origin + "/inbox", Keys: map[string]string{}, FetchedAt: tx.Now,
			})
			followers = append(followers, models.Follower{ID: models.NewID(), Actor: iri, Target: models.CommunityActor, State: models.FollowActive, AskedAt: tx.Now})
		}
		return errors.Join(insert(tx, remote), insert(tx, followers))
	})
}

// signingRate is how many RSA signatures all the processors make in a second.
func signingRate(length time.Duration) (float64, error) {
	key, err := rsa.GenerateKey(rand.Reader, signature.KeyBits)
	if err != nil {
		return 0, err
	}
	var signed atomic.Int64
	var signers sync.WaitGroup
	began := time.Now()
	for range runtime.GOMAXPROCS(0) {
		signers.Go(func() {
			for time.Since(began) < length {
				if _, err := rsa.SignPKCS1v15(nil, key, crypto.SHA256, make([]byte, crypto.SHA256.Size())); err == nil {
					signed.Add(1)
				}
			}
		})
	}
	signers.Wait()
	return float64(signed.Load()) / time.Since(began).Seconds(), nil
}
