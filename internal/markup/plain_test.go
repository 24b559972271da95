package markup

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestSkippingTheParserChangesNothing(t *testing.T) {
	pieces := strings.Split(`word|www|http|é|字|1| | | |.|:|,|;|?|!|'|"|(|)|%|-|…|*|<|&|@|/|#|_|`+"\n", "|")
	random, plain := rand.New(rand.NewPCG(1, 2)), 0
	for range 20_000 {
		text := pieces[random.IntN(7)]
		for range random.IntN(7) {
			text += pieces[random.IntN(len(pieces))]
		}
		if isPlain(text) {
			plain++
			require.Equal(t, convert(text), Markdown(text), "%q", text)
			require.Equal(t, PlainText(convert(text)), Words(text), "%q", text)
		}
	}
	require.Greater(t, plain, 2000)
}
