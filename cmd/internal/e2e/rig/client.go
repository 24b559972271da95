package rig

import (
	"archive/zip"
	"bytes"
	"encoding/json"
	"io"
	"io/fs"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"auditorium/api"
	"auditorium/models"
)

// JSON is a request's body, written as an outside script would write it.
type JSON = map[string]any

var httpClient = &http.Client{
	Timeout:       2 * time.Minute,
	CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	Transport:     &http.Transport{MaxIdleConnsPerHost: 64},
}

// Client is one person, using the API or, without a browser, the pages.
type Client struct {
	ID            models.ID
	Handle, Token string

	t        testing.TB
	site     string
	instance *Instance
	cookies  map[string]*http.Cookie
}

// NewClient talks to any instance, such as one in another process.
func NewClient(t testing.TB, site, token string) *Client {
	return &Client{t: t, site: site, Token: token, cookies: map[string]*http.Cookie{}}
}

// Get calls the API. The path is under its prefix.
func (c *Client) Get(path string) *Response { c.t.Helper(); return c.Call(http.MethodGet, path, nil) }

// Post calls the API.
func (c *Client) Post(path string, body any) *Response {
	c.t.Helper()
	return c.Call(http.MethodPost, path, body)
}

// Put calls the API.
func (c *Client) Put(path string, body any) *Response {
	c.t.Helper()
	return c.Call(http.MethodPut, path, body)
}

// Patch calls the API.
func (c *Client) Patch(path string, body any) *Response {
	c.t.Helper()
	return c.Call(http.MethodPatch, path, body)
}

// Delete calls the API.
func (c *Client) Delete(path string) *Response {
	c.t.Helper()
	return c.Call(http.MethodDelete, path, nil)
}

// Create posts, expects 201, and returns the new id.
func (c *Client) Create(path string, body any) string {
	c.t.Helper()
	return As[struct{ ID string }](c.Post(path, body).Expect(http.StatusCreated)).ID
}

// Call is a request to the API.
type Call struct {
	By           *Client
	Method, Path string
	Body         any
}

// Call sends a body as JSON, or as it is if it is bytes.
func (c *Client) Call(method, path string, body any) *Response {
	c.t.Helper()
	if c.instance != nil && c.instance.Overhear != nil {
		c.instance.Overhear(Call{c, method, path, body})
	}
	response, err := c.Try(method, api.Prefix+path, body)
	require.NoError(c.t, err)
	return response
}

// Try is Call for any path, to a server that may be down.
func (c *Client) Try(method, path string, body any) (*Response, error) {
	encoded, raw := body.([]byte)
	if !raw && body != nil {
		var err error
		if encoded, err = json.Marshal(body); err != nil {
			return nil, err
		}
	}
	request := c.Request(method, path, bytes.NewReader(encoded))
	request.Header.Set("Content-Type", "application/json")
	return c.send(request)
}

// Request prepares a request to any path, with the client's token.
func (c *Client) Request(method, path string, body io.Reader) *http.Request {
	c.t.Helper()
	request, err := http.NewRequestWithContext(c.t.Context(), method, c.site+path, body)
	require.NoError(c.t, err)
	if c.Token != "" {
		request.Header.Set("Authorization", "Bearer "+c.Token)
	}
	return request
}

// Do sends a request, follows no redirect, and reads the whole answer.
func (c *Client) Do(request *http.Request) *Response {
	c.t.Helper()
	response, err := c.send(request)
	require.NoError(c.t, err)
	return response
}

func (c *Client) send(request *http.Request) (*Response, error) {
	response, err := httpClient.Do(request)
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	return &Response{Status: response.StatusCode, Header: response.Header, Text: string(body), t: c.t, asked: request.Method + " " + request.URL.Path}, err
}

// Response is a whole answer.
type Response struct {
	Status int
	Header http.Header
	Text   string
	t      testing.TB
	asked  string
}

// Expect stops the test unless the answer has the status and holds each of the texts.
func (r *Response) Expect(status int, texts ...string) *Response {
	r.t.Helper()
	require.Equal(r.t, status, r.Status, "%s: %.2000s", r.asked, r.Text)
	for _, text := range texts {
		require.Contains(r.t, r.Unzipped(), text, r.asked)
	}
	return r
}

// Unzipped is the text of the answer or, if that is a zip, the names and text of all its files.
func (r *Response) Unzipped() string {
	r.t.Helper()
	return Unzipped(r.t, r.Text)
}

// Unzipped is the names and text of all the files of a zip. Anything else comes back as it is.
func Unzipped(t testing.TB, saved string) string {
	t.Helper()
	archive, err := zip.NewReader(strings.NewReader(saved), int64(len(saved)))
	if err != nil {
		return saved
	}
	var text strings.Builder
	for _, file := range archive.File {
		content, err := fs.ReadFile(archive, file.Name)
		require.NoError(t, err)
		text.WriteString(file.Name + "\n" + string(content))
	}
	return text.String()
}

// As decodes a successful answer.
func As[T any](r *Response) T {
	r.t.Helper()
	require.Less(r.t, r.Status, http.StatusMultipleChoices, "%s: %.2000s", r.asked, r.Text)
	var value T
	require.NoError(r.t, json.Unmarshal([]byte(r.Text), &value), "%s: %.2000s", r.asked, r.Text)
	return value
}

// Items decodes a page of a list.
func Items[T any](r *Response) []T {
	r.t.Helper()
	return As[models.Page[T]](r).Items
}

// Every reads all the pages of a list, whose path has no query.
func Every[T any](c *Client, path string) (items []T) {
	c.t.Helper()
	for after := models.Cursor(""); ; {
		page := As[models.Page[T]](c.Get(path + "?limit=100&after=" + string(after)))
		if items, after = append(items, page.Items...), page.Next; after == "" {
			return items
		}
	}
}
