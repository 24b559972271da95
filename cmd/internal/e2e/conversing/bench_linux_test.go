package conversing

import (
	"bytes"
	"fmt"
	"io"
	"net/http"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"auditorium/api"
	"auditorium/audit/imports"
	"auditorium/cmd/internal/e2e/rig"
	"auditorium/internal/database"
	"auditorium/models"
)

// BenchmarkImport uploads ChatGPT exports of growing size, has them listed, and keeps every conversation.
// Equal cpu-ms/MB shows that the work is linear in size. peak-MB is the most that the process, sender included, has held.
func BenchmarkImport(b *testing.B) {
	turns := make([]string, 40)
	for i := range turns {
		turns[i] = strings.Repeat("An invented sentence, with a \"quotation\".\n", 30)
	}
	turns[0] = "Number 000000"
	chat := gptChat("Long", turns...)
	for _, megabytes := range []int{50, 125, 500} {
		b.Run(fmt.Sprintf("%dMB", megabytes), func(b *testing.B) {
			in, count := rig.Start(b, database.SQLite), megabytes*1e6/len(chat)+1
			b.SetBytes(int64(count * len(chat)))
			before, _ := usage(b)
			for round := 0; b.Loop(); round++ {
				member := in.Member(fmt.Sprint("member", round))
				response, err := http.DefaultClient.Do(member.Request(http.MethodPost, api.Prefix+"/imports", numbered(chat, count)))
				require.NoError(b, err)
				require.NoError(b, response.Body.Close())
				listed := await(member, models.ImportReading)
				member.Post("/imports/"+string(listed.ID)+"/choice", rig.JSON{"all": true}).Expect(http.StatusOK)
				require.Equal(b, count, await(member, models.ImportKeeping).Kept)
			}
			after, peak := usage(b)
			b.ReportMetric(float64((after-before).Milliseconds())/float64(megabytes*b.N), "cpu-ms/MB")
			b.ReportMetric(float64(peak)/1e6, "peak-MB")
			require.Less(b, peak, int64(200e6))
		})
	}
}

// numbered streams an array of copies of a conversation that differ, so that none is taken for one already imported.
func numbered(chat []byte, count int) io.Reader {
	reader, writer := io.Pipe()
	go func() {
		for n, separator := 0, "["; n < count; n, separator = n+1, "," {
			fmt.Fprintf(writer, "%s%s", separator, bytes.Replace(chat, []byte("000000\""), fmt.Appendf(nil, "%06d\"", n), 1))
		}
		fmt.Fprint(writer, "]")
		writer.Close()
	}()
	return reader
}

// await gives the member's import once it has left a state. The import's expiry bounds the wait.
func await(member *rig.Client, passing models.ImportState) imports.Import {
	for ; ; time.Sleep(200 * time.Millisecond) {
		if staged := rig.Items[imports.Import](member.Get("/imports"))[0]; staged.State != passing && staged.State != models.ImportDestroying {
			return staged
		}
	}
}

func usage(b *testing.B) (cpu time.Duration, peakBytes int64) {
	var used syscall.Rusage
	require.NoError(b, syscall.Getrusage(syscall.RUSAGE_SELF, &used))
	return time.Duration(used.Utime.Nano() + used.Stime.Nano()), used.Maxrss << 10
}
