package transcripts_test

import (
	"bufio"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"auditorium/audit/transcripts"
)

// BenchmarkRead reads one-line ChatGPT exports of growing size. Equal MB/s shows that time is linear in size.
// peak-MB is all the memory that the process has ever taken from the system.
func BenchmarkRead(b *testing.B) {
	messages := make([]string, 40)
	for i := range messages {
		messages[i] = gptSays([]string{"user", "assistant"}[i%2], strings.Repeat("An invented sentence, with a \"quotation\".\n", 30))
	}
	chat := gptChain(`"title":"Long",`, messages...)
	for _, megabytes := range []int{50, 125, 500} {
		b.Run(fmt.Sprintf("%dMB", megabytes), func(b *testing.B) {
			f, err := os.Create(filepath.Join(b.TempDir(), "conversations.json"))
			require.NoError(b, err)
			defer f.Close()
			count, out := megabytes*1e6/len(chat)+1, bufio.NewWriter(f)
			fmt.Fprint(out, "[", chat)
			for range count - 1 {
				fmt.Fprint(out, ",", chat)
			}
			fmt.Fprint(out, "]")
			require.NoError(b, out.Flush())
			size := int64(count*(len(chat)+1) + 1)
			b.SetBytes(size)

			for b.Loop() {
				export, err := transcripts.Open(b.Context(), f, size)
				require.NoError(b, err)
				summary, err := export.Read(b.Context(), transcripts.Options{Branches: true}, func(transcripts.Conversation) error { return nil })
				require.NoError(b, err)
				require.Equal(b, count, summary.Conversations)
			}
			var memory runtime.MemStats
			runtime.ReadMemStats(&memory)
			b.ReportMetric(float64(memory.Sys)/1e6, "peak-MB")
			require.Less(b, memory.Sys, uint64(200e6))
		})
	}
}
