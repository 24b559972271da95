package fulltext_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"auditorium/internal/fulltext"
	"auditorium/internal/testenv"
)

func FuzzQuery(f *testing.F) {
	f.Add(`"gpt-4" diét* 模型假设 -x`, "It said ﷺ that GPT-4 knows my diet.")
	f.Fuzz(func(t *testing.T, typed, text string) {
		testenv.InProportion(t, len(typed)+len(text), 5000, func() {
			require.NotContains(t, fulltext.Words(text), "")
			fulltext.Parse(typed).Passage(text)
		})
	})
}
