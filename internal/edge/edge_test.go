package edge

import (
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"os"
	"testing"
	"testing/synctest"
	"time"

	"github.com/labstack/echo/v4"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func from(address, forwardedFor string) *http.Request {
	request := &http.Request{RemoteAddr: net.JoinHostPort(address, "1234"), Header: http.Header{}}
	request.Header.Set("X-Forwarded-For", forwardedFor)
	return request
}

func TestOnlyTrustedProxiesAreBelieved(t *testing.T) {
	proxies := Proxies{{netip.MustParsePrefix("10.0.0.0/8")}}
	for _, c := range []struct{ peer, header, client string }{
		{"198.51.100.1", "203.0.113.9", "198.51.100.1"},
		{"10.0.0.1", "203.0.113.9", "203.0.113.9"},
		{"10.0.0.1", "192.0.2.66, 203.0.113.9, 10.0.0.2", "203.0.113.9"},
		{"::ffff:10.0.0.1", "2001:db8::1", "2001:db8::1"},
		{"10.0.0.1", "nonsense", "10.0.0.1"},
	} {
		client, _ := proxies.Client(from(c.peer, c.header))
		assert.Equal(t, c.client, client.String(), c)
	}
}

func TestOneNetworkCannotUseUpAnothers(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		e, limited := echo.New(), RateLimit(nil)(func(c echo.Context) error { return c.NoContent(http.StatusOK) })
		ask := func(address string) *httptest.ResponseRecorder {
			answer := httptest.NewRecorder()
			request := httptest.NewRequestWithContext(t.Context(), http.MethodGet, "/", nil)
			request.RemoteAddr = net.JoinHostPort(address, "1234")
			require.NoError(t, limited(e.NewContext(request, answer)))
			return answer
		}
		for range burst {
			require.Equal(t, http.StatusOK, ask("2001:db8::1").Code)
		}
		refused := ask("2001:db8::2")
		assert.Equal(t, http.StatusTooManyRequests, refused.Code)
		assert.Equal(t, "1", refused.Header().Get("Retry-After"))
		assert.Equal(t, http.StatusOK, ask("2001:db8:1::1").Code)
		time.Sleep(time.Second)
		assert.Equal(t, http.StatusOK, ask("2001:db8::1").Code)
	})
}

func TestAStalledUploadIsDropped(t *testing.T) {
	read := make(chan error, 1)
	server := httptest.NewServer(DropStalled(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		_, err := io.ReadAll(r.Body)
		read <- err
	}), 20*time.Millisecond))
	defer server.Close()
	conn, err := new(net.Dialer).DialContext(t.Context(), "tcp", server.Listener.Addr().String())
	require.NoError(t, err)
	defer conn.Close()
	_, err = io.WriteString(conn, "POST / HTTP/1.1\r\nHost: x\r\nContent-Length: 100\r\n\r\nonly this")
	require.NoError(t, err)
	assert.ErrorIs(t, <-read, os.ErrDeadlineExceeded)
}

func TestAProxyIsAnAddressOrANetwork(t *testing.T) {
	var network Network
	for written, want := range map[string]string{"127.0.0.1": "127.0.0.1/32", "::1": "::1/128", "10.0.0.0/8": "10.0.0.0/8"} {
		assert.NoError(t, network.UnmarshalText([]byte(written)))
		assert.Equal(t, want, network.String())
	}
	assert.ErrorContains(t, network.UnmarshalText([]byte("nginx")), `"nginx" is neither`)
}
