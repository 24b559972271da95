package descriptionpages

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"auditorium/internal/lists"
	"auditorium/internal/testenv"
	"auditorium/models"
)

func FuzzCompare(f *testing.F) {
	f.Add("It assumes my diet.", "It guessed, 模型 my diet")
	f.Add(strings.Repeat("a,", models.MaxText/2), strings.Repeat("b.a", models.MaxText/3))
	f.Fuzz(func(t *testing.T, before, after string) {
		testenv.InProportion(t, len(before)+len(after), 1000, func() {
			removed, _ := compare(before, after)
			if strings.TrimSpace(before) != "" {
				require.Equal(t, before, strings.Join(lists.Map(removed, func(p passage) string { return p.text }), ""))
			}
		})
	})
}
