package stances

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"auditorium/models"
)

func TestALoneMemberLooksLikeNobody(t *testing.T) {
	for size := fewestStances; size <= 500; size++ {
		assert.Equal(t, Roughly(size, 0, 0), Roughly(size-1, 0, 1), "among %d", size)
		assert.Equal(t, Roughly(0, size, 0), Roughly(1, size-1, 0), "among %d", size)
		assert.Equal(t, Roughly(0, 0, size), Roughly(0, 1, size-1), "among %d", size)
	}
}

func TestSharesAreFifths(t *testing.T) {
	for adopt, want := range map[int]models.RoughShare{
		0: "few", 20: "few", 21: "some", 39: "some", 40: "half", 60: "half", 61: "many", 79: "many", 80: "most", 100: "most",
	} {
		assert.Equal(t, want, Roughly(adopt, 0, 100-adopt).Adopt, "%d of 100", adopt)
	}
}
