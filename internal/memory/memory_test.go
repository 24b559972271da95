package memory_test

import (
	"bytes"
	"context"
	"runtime"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"auditorium/internal/memory"
	"auditorium/models"
)

const mb = 1 << 20

func member(t *testing.T, budget *memory.Budget) (context.Context, func()) {
	return budget.ForRequest(models.WithActor(t.Context(), models.Actor{ID: "bea"}))
}

func requireBusy(t *testing.T, err error) {
	t.Helper()
	var refusal *models.Error
	require.ErrorAs(t, err, &refusal)
	assert.Equal(t, models.KindUnavailable, refusal.Kind)
	assert.Positive(t, refusal.RetryAfter)
}

func TestARequestIsRefusedPastTheBudgetWhileAJobWaits(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		budget := memory.NewBudget()
		first, endFirst := member(t, budget)
		second, endSecond := member(t, budget)
		assert.True(t, models.IsKind(memory.Hold(first, memory.Total+1), models.KindTooLarge))
		require.NoError(t, memory.Hold(first, 150*mb))
		require.NoError(t, memory.Hold(first, 200*mb))
		assert.EqualValues(t, 200*mb, budget.Used())

		done := make(chan error, 1)
		go func() {
			release, err := memory.Borrow(budget.ForJobs(t.Context()), 100*mb)
			if done <- err; err == nil {
				release()
			}
		}()
		requireBusy(t, memory.Hold(second, 100*mb))
		require.NoError(t, memory.Hold(second, 50*mb), "what fits does not queue behind what does not")
		time.Sleep(time.Hour)
		assert.Empty(t, done)
		endFirst()
		require.NoError(t, <-done)
		endSecond()
		synctest.Wait()
		assert.Zero(t, budget.Used())
	})
}

func TestVisitorsCannotTakeItAll(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		budget := memory.NewBudget()
		visitor, _ := budget.ForRequest(t.Context())
		another, _ := budget.ForRequest(t.Context())
		bea, _ := member(t, budget)
		require.NoError(t, memory.Hold(visitor, 200*mb))
		requireBusy(t, memory.Hold(another, 64*mb))
		require.NoError(t, memory.Hold(bea, 64*mb))
	})
}

func TestATaskDoesNotWaitForItself(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		budget := memory.NewBudget()
		task, end, err := memory.Within(budget.ForJobs(t.Context()), 64*mb)
		require.NoError(t, err)
		release, err := memory.Borrow(task, memory.Total)
		require.NoError(t, err)
		release()
		end()
		assert.Zero(t, budget.Used())
	})
}

func TestBodiesAreCountedAsTheyArrive(t *testing.T) {
	budget, file := memory.NewBudget(), make([]byte, 25*mb)
	ctx, end := member(t, budget)
	for range 2 {
		_, _, err := memory.ReadFile(ctx, bytes.NewReader(file))
		require.NoError(t, err)
	}
	_, _, err := memory.ReadFile(ctx, bytes.NewReader(file))
	requireBusy(t, err)
	end()
	assert.Zero(t, budget.Used())

	ctx, end = member(t, budget)
	_, err = memory.ReadText(ctx, bytes.NewReader(file[:1000]))
	require.NoError(t, err)
	assert.False(t, memory.Heavy(ctx))
	_, err = memory.ReadText(ctx, bytes.NewReader(file[:4*mb]))
	require.NoError(t, err)
	assert.EqualValues(t, 64*mb, budget.Used())
	assert.True(t, memory.Heavy(ctx))
	end()
	assert.Zero(t, budget.Used())
}

func TestHeavyStepsLeaveOneProcessorFree(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ctx, turns := memory.NewBudget().ForJobs(t.Context()), max(1, runtime.GOMAXPROCS(0)-1)
		begun := make(chan func(), turns+1)
		for range turns + 1 {
			go func() { begun <- memory.TakeTurn(ctx) }()
		}
		synctest.Wait()
		assert.Len(t, begun, turns)

		gone, leave := context.WithCancel(ctx)
		leave()
		memory.TakeTurn(gone)()
		synctest.Wait()
		assert.Len(t, begun, turns, "one who stopped waiting frees no turn")
		(<-begun)()
		synctest.Wait()
		assert.Len(t, begun, turns)
	})
}

func TestARequestThatWaitsForAModelKeepsNoTurn(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		budget, began := memory.NewBudget(), time.Now()
		ctx, end := member(t, budget)
		defer end()
		_, err := memory.ReadText(ctx, bytes.NewReader(make([]byte, 4*mb)))
		require.NoError(t, err)
		for range max(1, runtime.GOMAXPROCS(0)-1) {
			defer memory.TakeTurn(ctx)()
		}
		assert.InDelta(t, 0.25, time.Since(began).Seconds(), 0.051, "by the test's own clock")
	})
}
