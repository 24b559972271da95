package backendtest

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

const (
	contextLength = 8192
	embedding     = 32
	feedForward   = 64
)

// The codes of GGUF's value types.
const (
	ggufUint32  uint32 = 4
	ggufInt32   uint32 = 5
	ggufFloat32 uint32 = 6
	ggufString  uint32 = 8
	ggufArray   uint32 = 9
)

// The codes of GGUF's token types.
const (
	wordToken int32 = iota + 1
	unknownToken
	controlToken
	byteToken int32 = 6
)

// gguf is part of a model file being written.
type gguf struct {
	bytes.Buffer
	t       testing.TB
	entries uint64
}

func (g *gguf) put(values ...any) {
	for _, value := range values {
		if text, ok := value.(string); ok {
			g.put(uint64(len(text)), []byte(text))
		} else {
			require.NoError(g.t, binary.Write(g, binary.LittleEndian, value))
		}
	}
}

func (g *gguf) entry(values ...any) {
	g.entries++
	g.put(values...)
}

// tinyModel is a one-layer Llama with random weights, tilted so that it only ever says whole words.
func tinyModel(t testing.TB) []byte {
	keys, tensors, weights := &gguf{t: t}, &gguf{t: t}, &gguf{t: t}
	kinds := putVocabulary(keys)
	keys.entry("general.architecture", ggufString, "llama")
	keys.entry("llama.context_length", ggufUint32, uint32(contextLength))
	keys.entry("llama.embedding_length", ggufUint32, uint32(embedding))
	keys.entry("llama.block_count", ggufUint32, uint32(1))
	keys.entry("llama.feed_forward_length", ggufUint32, uint32(feedForward))
	keys.entry("llama.attention.head_count", ggufUint32, uint32(1))
	keys.entry("llama.attention.layer_norm_rms_epsilon", ggufFloat32, float32(1e-5))

	random := rand.New(rand.NewPCG(1, 2))
	// Every row is a multiple of 32 bytes, so tensors need no padding between them.
	tensor := func(name string, columns, rows int, noise float64, mean func(row int) float64) {
		const float32Tensor uint32 = 0
		tensors.entry(name+".weight", uint32(2), uint64(columns), uint64(rows), float32Tensor, uint64(weights.Len()))
		for i := range rows * columns {
			weights.put(float32(mean(i/columns) + noise*random.NormFloat64()))
		}
	}
	zero, one := func(int) float64 { return 0 }, func(int) float64 { return 1 }
	tensor("token_embd", embedding, len(kinds), 0.1, one)
	tensor("output", embedding, len(kinds), 0.02, func(token int) float64 {
		if kinds[token] == wordToken {
			return 0.5
		}
		return -0.5
	})
	for _, name := range []string{"output_norm", "blk.0.attn_norm", "blk.0.ffn_norm"} {
		tensor(name, embedding, 1, 0, one)
	}
	for _, name := range []string{"q", "k", "v", "output"} {
		tensor("blk.0.attn_"+name, embedding, embedding, 0.02, zero)
	}
	tensor("blk.0.ffn_gate", embedding, feedForward, 0.02, zero)
	tensor("blk.0.ffn_up", embedding, feedForward, 0.02, zero)
	tensor("blk.0.ffn_down", feedForward, embedding, 0.02, zero)

	const version, alignment = uint32(3), 32
	file := &gguf{t: t}
	file.put([]byte("GGUF"), version, tensors.entries, keys.entries, keys.Bytes(), tensors.Bytes())
	file.put(make([]byte, -file.Len()&(alignment-1)), weights.Bytes())
	return file.Bytes()
}

func putVocabulary(keys *gguf) (kinds []int32) {
	tokens, kinds := []any{"<unk>", "<s>", "</s>"}, []int32{unknownToken, controlToken, controlToken}
	for b := range 256 {
		tokens, kinds = append(tokens, fmt.Sprintf("<0x%02X>", b)), append(kinds, byteToken)
	}
	for word := range strings.FieldsSeq("apple river stone cloud lamp field bread window garden letter bridge song") {
		tokens, kinds = append(tokens, "▁"+word), append(kinds, wordToken)
	}
	count := uint64(len(tokens))
	keys.entry("tokenizer.ggml.model", ggufString, "llama")
	keys.entry("tokenizer.ggml.tokens", ggufArray, ggufString, count)
	keys.put(tokens...)
	keys.entry("tokenizer.ggml.scores", ggufArray, ggufFloat32, count, make([]float32, count))
	keys.entry("tokenizer.ggml.token_type", ggufArray, ggufInt32, count, kinds)
	return kinds
}
