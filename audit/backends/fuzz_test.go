package backends

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"auditorium/internal/testenv"
)

func FuzzStream(f *testing.F) {
	f.Add("data: <thi\n\ndata: nk>a</think>\r\n\r\n: ping\ndata: b\n\ndata: [DONE]\n")
	f.Fuzz(func(t *testing.T, stream string) {
		testenv.InProportion(t, len(stream), 200, func() {
			var tags thinkTags
			read := 0
			for event, err := range events(strings.NewReader(stream)) {
				if err != nil {
					break
				}
				reasoning, text := tags.split(string(event))
				read += len(reasoning) + len(text)
			}
			require.LessOrEqual(t, read, len(stream))
		})
	})
}
