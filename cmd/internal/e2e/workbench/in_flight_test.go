package workbench

import (
	"io"
	"net/http"
	"net/url"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"auditorium/api"
	"auditorium/audit/backends/backendtest"
	"auditorium/cmd/internal/e2e/rig"
	"auditorium/governance/members"
	"auditorium/internal/database"
	"auditorium/internal/media/mediatest"
	"auditorium/models"
	"auditorium/web/ui"
)

// lateBody is read only once the server has identified its sender and asked for it.
type lateBody struct {
	io.Reader
	first func()
}

func (b lateBody) Read(p []byte) (int, error) {
	b.first()
	return b.Reader.Read(p)
}

// sendWhile sends a request, and has something happen between its headers and its body.
func sendWhile(t *testing.T, request *http.Request, body string, meanwhile func()) (status int, answer string) {
	t.Helper()
	request.Header.Set("Expect", "100-continue")
	request.Body, request.ContentLength = io.NopCloser(lateBody{strings.NewReader(body), sync.OnceFunc(meanwhile)}), int64(len(body))
	response, err := (&http.Transport{ExpectContinueTimeout: time.Minute, DisableKeepAlives: true}).RoundTrip(request)
	require.NoError(t, err)
	defer response.Body.Close()
	text, err := io.ReadAll(response.Body)
	require.NoError(t, err)
	return response.StatusCode, string(text)
}

func erase(c *rig.Client) func() {
	return func() { c.Delete("/me?confirm=" + c.Handle).Expect(http.StatusNoContent) }
}

func TestNothingInFlightOutlivesAnErasure(t *testing.T) {
	b := start(t, database.SQLite)
	for handle, upload := range map[string]struct{ path, body string }{
		"reporter":     {"/reports", `{"title": "zqlateqz", "system": "ChatGPT", "observation": "So.", "audience": "public"}`},
		"importer":     {"/imports", `["zqlateqz"]`},
		"photographer": {"/media", string(mediatest.PNG(t, mediatest.Quadrants(8, 8)))},
	} {
		member := b.Member(handle)
		request := member.Request(http.MethodPost, api.Prefix+upload.path, nil)
		request.Header.Set("Content-Type", "application/json")
		status, answer := sendWhile(t, request, upload.body, erase(member))
		assert.Equal(t, http.StatusUnauthorized, status, "%s: %s", handle, answer)
	}

	writer := b.Member("writer")
	request, cookie := writer.Request(http.MethodPost, "/reports/new", nil), writer.LoginCookie()
	page := rig.NewClient(t, b.URL, "").Request(http.MethodGet, "/reports/new", nil)
	page.AddCookie(cookie)
	_, token, _ := strings.Cut(b.Visitor().Do(page).Text, `name="`+ui.TokenField+`" value="`)
	token, _, _ = strings.Cut(token, `"`)
	request.AddCookie(cookie)
	request.Header.Set("Content-Type", "application/x-www-form-urlencoded")
	form := url.Values{ui.TokenField: {token}, "_prose": {"observation"}, "title": {"Late"}, "system": {"ChatGPT"}, "observation": {"zqlateqz, and the rest of what I wrote"}}
	status, answer := sendWhile(t, request, form.Encode(), erase(writer))
	assert.Equal(t, http.StatusUnauthorized, status)
	assert.Contains(t, answer, "You were signed out")
	assert.Contains(t, answer, "the rest of what I wrote")

	talker, hold, answered := b.Member("talker"), make(chan struct{}), make(chan int)
	b.chat.Always(backendtest.Answer{Hold: hold})
	go func() { answered <- talker.Post("/conversations", rig.JSON{"text": "zqlateqz"}).Status }()
	awaitRequests(t, b.chat, 1)
	erase(talker)()
	close(hold)
	assert.Equal(t, http.StatusUnauthorized, <-answered)

	for _, table := range []string{"reports", "imports", "images", "conversations"} {
		count, err := database.Count(b.DB.Read(t.Context()).Table(table))
		require.NoError(t, err)
		assert.Zero(t, count, table)
	}
}

func TestASuspensionCancelsWhatARunHasLeft(t *testing.T) {
	b := start(t, database.SQLite)
	bea, hold := b.Member("bea"), make(chan struct{})
	b.chat.Always(backendtest.Answer{Hold: hold})
	bea.Create("/runs", plan(chatBackend, 4, "One", "Two"))
	awaitRequests(t, b.chat, 1)
	require.NoError(t, b.DB.Write(t.Context(), func(tx *database.Tx) error { return members.SetSuspended(tx, bea.ID, true) }))
	close(hold)
	b.Settle()
	states, err := database.CountBy[models.OutputState](b.DB.Read(t.Context()).Model(&models.Output{}), "state")
	require.NoError(t, err)
	assert.Equal(t, map[models.OutputState]int{models.OutputCancelled: 8}, states)
	assert.Less(t, len(b.chat.Requests()), 8)
}
