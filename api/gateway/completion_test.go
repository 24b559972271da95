package gateway

import (
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/labstack/echo/v4"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"auditorium/audit/backends"
	"auditorium/audit/chat"
)

// proxy notes the longest time for which it was sent nothing.
type proxy struct {
	*httptest.ResponseRecorder
	heard   time.Time
	longest time.Duration
}

func (p *proxy) Flush() { p.longest, p.heard = max(p.longest, time.Since(p.heard)), time.Now() }

func behindProxy(t *testing.T) (echo.Context, *proxy) {
	p := &proxy{ResponseRecorder: httptest.NewRecorder(), heard: time.Now()}
	return echo.New().NewContext(httptest.NewRequestWithContext(t.Context(), http.MethodPost, "/", nil), p), p
}

func slowly(err error) relay {
	return func(onText, _ chat.OnText) (backends.Reply, error) {
		time.Sleep(200 * time.Second)
		if err == nil && onText != nil {
			err = onText("At last")
		}
		return backends.Reply{Text: "At last"}, err
	}
}

func TestASlowModelNeverLeavesAProxyInSilence(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c, streamed := behindProxy(t)
		require.NoError(t, completion{}.stream(c, slowly(nil), false))
		assert.Less(t, streamed.longest, time.Minute)
		assert.Regexp(t, `^(: waiting\n\n)+data: .*At last`, streamed.Body.String())

		c, whole := behindProxy(t)
		require.NoError(t, completion{}.sendWhole(c, slowly(nil)))
		assert.Less(t, whole.longest, time.Minute)
		sent := whole.Body.String()
		var answer completion
		require.NoError(t, json.Unmarshal([]byte(sent), &answer))
		assert.Equal(t, "At last", answer.Choices[0].Message.Content)
		time.Sleep(time.Hour)
		assert.Equal(t, sent, whole.Body.String(), "nothing is written once the handler has returned")
	})
}

func TestAFailureAfterALongWaitDoesNotPassForAnAnswer(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		late := &backends.Failure{Cause: backends.CauseTimeout}
		c, streamed := behindProxy(t)
		status, body := Gateway{}.explain(c, completion{}.stream(c, slowly(late), false))
		require.NoError(t, sendFailure(c, status, body))
		assert.True(t, strings.HasPrefix(strings.ReplaceAll(streamed.Body.String(), ": waiting\n\n", ""), `data: {"error":`))

		c, whole := behindProxy(t)
		status, body = Gateway{}.explain(c, completion{}.sendWhole(c, slowly(late)))
		assert.PanicsWithValue(t, http.ErrAbortHandler, func() { _ = sendFailure(c, status, body) })
		assert.Contains(t, whole.Body.String(), "took too long")
	})
}
