package peers

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"auditorium/internal/testenv"
	"auditorium/models"
)

func FuzzBlocklist(f *testing.F) {
	f.Add("#domain,#severity,#public_comment\na.example,suspend,\"spam\"\n*.b.example,silence,\n")
	f.Add("a.example\r\nhttps://bücher.example/\n")
	f.Fuzz(func(t *testing.T, file string) {
		testenv.InProportion(t, len(file), 5000, func() {
			if _, _, err := readBlocklist(strings.NewReader(file)); err != nil {
				require.ErrorAs(t, err, new(*models.Error))
			}
		})
	})
}
