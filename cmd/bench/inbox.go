package main

import (
	"bytes"
	"context"
	"crypto/rand"
	"crypto/rsa"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"auditorium/federation/actors"
	"auditorium/federation/signature"
	"auditorium/federation/vocab"
	"auditorium/internal/database"
	"auditorium/internal/lists"
	"auditorium/models"
)

const floodSize, repliers = 3000, 100

// inbox floods the server with distinct signed replies: once alone for its rate, and once while a member reads.
func (r run) inbox(ctx context.Context, server *process) error {
	crowd, err := startCrowd(ctx, r.subject)
	if err != nil {
		return err
	}
	defer crowd.server.Close()
	flood := func(size int, during func(flooding *atomic.Bool) error) (time.Duration, error) {
		replies, err := crowd.replies(ctx, size)
		if err != nil {
			return 0, err
		}
		stored := func() (int, error) { return database.Count(r.subject.DB.Read(ctx).Model(&models.OutsideReply{})) }
		before, beforeErr := stored()
		var flooding atomic.Bool
		var group errgroup.Group
		flooding.Store(true)
		group.Go(func() error { return during(&flooding) })
		timed, err := load(ctx, server.addr, clients, once(replies))
		flooding.Store(false)
		after, afterErr := stored()
		if err = errors.Join(beforeErr, err, afterErr, group.Wait()); err == nil && after-before != size {
			err = fmt.Errorf("%d replies were acknowledged and %d applied", size, after-before)
		}
		return timed.whole, err
	}
	alone := func(*atomic.Bool) error { return nil }
	if _, err := flood(repliers, alone); err != nil { // The server fetches each actor's key.
		return err
	}
	took, err := flood(floodSize, func(*atomic.Bool) error { r.profile(ctx, server, "inbox")(); return nil })
	if err != nil {
		return err
	}
	commits, err := r.commitRate(ctx)
	if err != nil {
		return err
	}
	printRate("Signed replies, applied before their 202", floodSize/took.Seconds(), commits, 0.8)

	pages, err := r.subject.pages(ctx)
	if err != nil {
		return err
	}
	reading := slices.Concat(lists.Map(pages[:everyday], func(p page) []request { return r.subject.browse(p)[:1] })...)
	calm, calmErr := load(ctx, server.addr, 1, repeat(reading, r.For))
	var busy timings
	_, err = flood(floodSize, func(flooding *atomic.Bool) (err error) {
		busy, err = load(ctx, server.addr, 1, func(n int) request {
			if n > 0 && !flooding.Load() {
				return nil
			}
			return reading[n%len(reading)]
		})
		return err
	})
	if err := errors.Join(calmErr, err); err != nil {
		return err
	}
	printTime("Members' pages in that flood: p95, against calm", busy.p95(), calm.p95(), 0)
	return nil
}

// commitRate is how often a row and a job can be committed together. It uses the usual instance, where no server takes the jobs.
func (r run) commitRate(ctx context.Context) (float64, error) {
	in := r.usual
	var commits atomic.Int64
	var group errgroup.Group
	began := time.Now()
	for range clients {
		group.Go(func() (err error) {
			for ; err == nil && time.Since(began) < r.For; commits.Add(1) {
				err = in.DB.Write(ctx, func(tx *database.Tx) error {
					row := models.ActivityRecord{Digest: string(models.NewID()), ExpiresAt: tx.Now}
					return errors.Join(tx.Create(&row).Error, in.Jobs.Enqueue(tx, models.FindingChanged{}))
				})
			}
			return err
		})
	}
	err := group.Wait()
	rate := float64(commits.Load()) / time.Since(began).Seconds()
	return rate, errors.Join(err, in.DB.Write(ctx, func(tx *database.Tx) error { return tx.Exec("DELETE FROM river_job").Error }))
}

// crowd is another server, whose people reply to findings.
type crowd struct {
	server *http.Server
	origin string
	key    *rsa.PrivateKey
	to     *instance
}

func startCrowd(ctx context.Context, to *instance) (*crowd, error) {
	key, err := rsa.GenerateKey(rand.Reader, signature.KeyBits)
	if err != nil {
		return nil, err
	}
	pem, err := signature.PEM(&key.PublicKey)
	if err != nil {
		return nil, err
	}
	listener, err := listen(ctx)
	if err != nil {
		return nil, err
	}
	c := &crowd{origin: "http://" + listener.Addr().String(), key: key, to: to}
	c.server = &http.Server{Handler: http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", vocab.ContentType)
		fmt.Fprintf(w, `{"@context": %q, "id": "%[2]s", "type": "Person", "preferredUsername": "someone", "inbox": "%[2]s/inbox",
			"publicKey": {"id": "%[2]s#key", "owner": "%[2]s", "publicKeyPem": %[3]q}}`, vocab.Namespace, c.origin+r.URL.Path, pem)
	})}
	go func() { _ = c.server.Serve(listener) }()
	return c, nil
}

// replies are signed beforehand, so that signing does not take the server's processors.
func (c *crowd) replies(ctx context.Context, count int) ([]request, error) {
	posts, err := database.Column[string](c.to.DB.Read(ctx).Model(&models.Post{}).Where("withdrawn_at IS NULL").Limit(10), "id")
	if err != nil {
		return nil, err
	}
	requests := make([]request, count)
	for n := range requests {
		actor := fmt.Sprintf("%s/users/%d", c.origin, n%repliers)
		body := fmt.Appendf(nil, `{"@context": %q, "id": "%[2]s/activity", "type": "Create", "actor": %[3]q, "to": [%[4]q], "object": {
			"id": "%[2]s", "type": "Note", "attributedTo": %[3]q, "to": [%[4]q], "inReplyTo": %[5]q, "content": "<p>We saw this too, %[6]d times.</p>"}}`,
			vocab.Namespace, actor+"/notes/"+string(models.NewID()), actor, vocab.Public, c.to.Site.URL(actors.PostsPath+posts[n%len(posts)]), n)
		post, err := http.NewRequestWithContext(ctx, http.MethodPost, c.to.Site.URL(actors.SharedInboxPath), bytes.NewReader(body))
		if err != nil {
			return nil, err
		}
		post.Header.Set("Content-Type", vocab.ContentType)
		if err := (signature.Signer{KeyID: actor + "#key", Key: c.key}).Sign(post, body, time.Now()); err != nil {
			return nil, err
		}
		requests[n] = onWire(post)
	}
	return requests, nil
}
