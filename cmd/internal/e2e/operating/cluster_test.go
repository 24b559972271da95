package operating

import (
	"bytes"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"sync/atomic"
	"testing"

	"github.com/minio/minio-go/v7"
	"github.com/minio/minio-go/v7/pkg/credentials"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"auditorium/cmd/internal/e2e/rig"
	"auditorium/internal/database"
	"auditorium/internal/database/dbtest"
	"auditorium/internal/media"
	"auditorium/internal/media/mediatest"
	"auditorium/internal/testenv"
)

func TestThreeProcessesRunTheStoryWhileOneIsKilled(t *testing.T) {
	t.Parallel()
	shared := dbtest.Location(t, database.Postgres)
	bucket := startS3(t)
	store, err := media.NewS3(bucket+"/promises", http.DefaultTransport)
	require.NoError(t, err)
	mediatest.CheckStore(t, store)

	balancer := &roundRobin{}
	front := httptest.NewServer(&httputil.ReverseProxy{Transport: balancer, Rewrite: func(r *httputil.ProxyRequest) { r.SetXForwarded() }})
	t.Cleanup(front.Close)
	var processes []*rig.Process
	for range 3 {
		p := rig.NewProcess(t, database.Location{Folder: t.TempDir(), URL: shared.URL})
		p.URL, p.Env = front.URL, []string{"AUDITORIUM_S3=" + bucket}
		processes, balancer.addresses = append(processes, p), append(balancer.addresses, p.Addr)
	}
	people := processes[0].Found("Home", "bea", "cai")
	ada := people[0]
	for _, p := range processes {
		p.Serve()
	}
	// each asks the same of every process in turn.
	each := func(ask func()) {
		for range processes {
			ask()
		}
	}

	image := ada.Upload(mediatest.PhonePhoto(t, 1))
	file := ada.Get("/media/" + image + "/file").Expect(http.StatusOK).Text
	each(func() { assert.Equal(t, file, ada.Get("/media/"+image+"/file").Text) })

	away := rig.Start(t, database.SQLite)
	away.Founder.Follow(ada.Address("home"))
	visitor := rig.NewClient(t, front.URL, "")
	rig.PlayStory(ada, people[1], people[2], away.Visitor(), func() {
		each(func() { visitor.Page("/findings.json").Expect(http.StatusOK, "assumes my diet") })
		processes[1].Kill()
	})
	each(func() {
		assert.NotContains(t, visitor.Page("/findings.json").Expect(http.StatusOK).Text, "assumes my diet")
	})

	rig.Pass(rig.JSON{"kind": "amend_charter", "charter": rig.JSON{"content": rig.JSON{"widest_audience": "members"}}}, people...)
	each(func() {
		ada.Post("/reports", rig.JSON{"title": "x", "system": "x", "observation": "x", "audience": "public"}).Expect(http.StatusForbidden, "charter")
	})
	processes[2].Run("ledger", "verify")
}

// roundRobin sends each request to the next process that takes a connection.
type roundRobin struct {
	addresses []string
	turn      atomic.Int64
}

func (b *roundRobin) RoundTrip(request *http.Request) (response *http.Response, err error) {
	var body []byte
	if request.Body != nil {
		if body, err = io.ReadAll(request.Body); err != nil {
			return nil, err
		}
	}
	for range b.addresses {
		attempt := request.Clone(request.Context())
		attempt.URL.Scheme, attempt.URL.Host = "http", b.addresses[int(b.turn.Add(1))%len(b.addresses)]
		attempt.Body, attempt.Close = io.NopCloser(bytes.NewReader(body)), true
		if len(body) == 0 {
			attempt.Body = nil
		}
		if response, err = http.DefaultTransport.RoundTrip(attempt); err == nil {
			break
		}
	}
	return response, err
}

// startS3 runs SeaweedFS on loopback, and returns the address of an empty bucket.
func startS3(t *testing.T) string {
	weed, folder := testenv.Program(t, "weed"), t.TempDir()
	identities := `{"identities": [{"name": "test", "credentials": [{"accessKey": "key", "secretKey": "se/cret"}], "actions": ["Admin", "Read", "List", "Write"]}]}`
	require.NoError(t, os.WriteFile(filepath.Join(folder, "s3.json"), []byte(identities), 0o600))
	args := []string{
		"server", "-dir=.", "-ip=127.0.0.1", "-master.telemetry=false", "-master.peers=none", "-master.volumeSizeLimitMB=16",
		"-volume.minFreeSpace=0", "-s3", "-s3.config=s3.json", "-s3.port.iceberg=0",
	}
	var host string
	for _, service := range []string{"master", "volume", "filer", "s3"} {
		for _, flag := range []string{".port.grpc=", ".port="} {
			host = rig.FreeAddress(t)
			_, port, err := net.SplitHostPort(host)
			require.NoError(t, err)
			args = append(args, "-"+service+flag+port)
		}
	}
	server := exec.CommandContext(t.Context(), weed, args...)
	server.Dir = folder
	require.NoError(t, server.Start())
	t.Cleanup(func() { _ = server.Wait() })

	client, err := minio.New(host, &minio.Options{Creds: credentials.NewStaticV4("key", "se/cret", ""), MaxRetries: 1})
	require.NoError(t, err)
	rig.Eventually(t, "SeaweedFS to make a bucket", func() bool { return client.MakeBucket(t.Context(), "media", minio.MakeBucketOptions{}) == nil })
	return (&url.URL{Scheme: "http", User: url.UserPassword("key", "se/cret"), Host: host, Path: "/media"}).String()
}
