package transcripts

import (
	"cmp"
	"maps"
	"slices"
	"time"
)

// node is one message in a chat that forks. Only links to parents are used, since some exports have no others.
type node[M any] struct {
	parent  string
	time    time.Time
	message M
}

type tree[M any] map[string]node[M]

// narrator turns a run of messages into turns. It calls mark after each message, with the number of turns so far.
type narrator[M any] func(messages []M, mark func(turns int)) Thread

// unfold fills c with the path that ends at current, or at the newest leaf if there is no such node.
func (t tree[M]) unfold(c *Conversation, current string, branches bool, narrate narrator[M]) error {
	if len(t) == 0 {
		return nil
	}
	if _, usable := t[current]; !usable {
		leaves := t.leaves()
		if len(leaves) == 0 {
			return ReasonCycle
		}
		if current = leaves[0]; len(leaves) > 1 {
			c.Warnings = append(c.Warnings, GuessedBranch)
		}
	}
	// told holds, for each node that has been dealt with, how many turns of the main path precede what follows it.
	told := map[string]int{}
	path, ok := t.climb(current, told)
	if !ok {
		return ReasonCycle
	}
	step := 0
	c.Thread = narrate(t.messages(path), func(turns int) {
		told[path[step]] = turns
		step++
	})
	if branches {
		c.Branches = t.abandoned(told, narrate)
	}
	return nil
}

// abandoned tells each remaining message once, so that the work is linear however the chat forks.
func (t tree[M]) abandoned(told map[string]int, narrate narrator[M]) []Branch {
	var branches []Branch
	for _, leaf := range t.leaves() {
		path, ok := t.climb(leaf, told)
		if len(path) == 0 {
			continue
		}
		after := told[t[path[0]].parent]
		for _, id := range path {
			told[id] = after
		}
		if thread := narrate(t.messages(path), func(int) {}); ok && thread.hasContent() {
			branches = append(branches, Branch{After: after, Thread: thread})
		}
	}
	slices.SortStableFunc(branches, func(a, b Branch) int { return cmp.Compare(a.After, b.After) })
	return branches
}

// climb lists, oldest first, the ancestors of id that have not been told. It fails on a cycle.
func (t tree[M]) climb(id string, told map[string]int) (path []string, ok bool) {
	for {
		current, exists := t[id]
		if _, done := told[id]; done || !exists {
			slices.Reverse(path)
			return path, true
		}
		if len(path) == len(t) {
			return path, false
		}
		path, id = append(path, id), current.parent
	}
}

// leaves lists the nodes that are nobody's parent, newest first.
func (t tree[M]) leaves() []string {
	childless := maps.Clone(t)
	for _, n := range t {
		delete(childless, n.parent)
	}
	return slices.SortedFunc(maps.Keys(childless), func(a, b string) int {
		return cmp.Or(t[b].time.Compare(t[a].time), cmp.Compare(b, a))
	})
}

func (t tree[M]) messages(path []string) []M {
	messages := make([]M, len(path))
	for i, id := range path {
		messages[i] = t[id].message
	}
	return messages
}

// eachInto makes a narrator for formats whose messages can be read one by one.
func eachInto[M any](tell func(*Thread, M)) narrator[M] {
	return func(messages []M, mark func(int)) Thread {
		var thread Thread
		for _, message := range messages {
			tell(&thread, message)
			mark(len(thread.Turns))
		}
		return thread
	}
}
