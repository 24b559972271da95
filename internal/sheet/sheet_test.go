package sheet

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestTextStaysText(t *testing.T) {
	var file strings.Builder
	w := NewWriter(&file)
	require.NoError(t, w.Row("=1+1", "+1", "-1", "@a", "\tx", " =1", "＝1"))
	require.NoError(t, w.Row("a=b", "", "饮食", `say "no", twice`))
	require.NoError(t, w.Flush())
	assert.Equal(t, "\uFEFF'=1+1,'+1,'-1,'@a,'\tx,' =1,'＝1\na=b,,饮食,\"say \"\"no\"\", twice\"\n", file.String())
}
