package outbox

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"slices"
	"time"

	"auditorium/models"
)

type change struct {
	post  models.Post
	event models.FindingEvent
	// takesBack marks a change to a finding's post that removes someone's words.
	takesBack bool
	// reposted marks the deletion of an inlined post, and the publication that takes its place.
	reposted bool
}

// changes is what outsiders have yet to be told, in the order in which to tell them.
func (t thread) changes(now time.Time, lost loss) ([]change, error) {
	var changes []change
	// kept has the dissents whose posts stay, and the empty id if the finding's does.
	kept := map[models.ID]bool{}
	reposted := false
	if t.finding.ID != "" {
		own, err := t.changeToFinding(now, lost)
		if err != nil {
			return nil, err
		}
		if own.event != "" {
			changes = append(changes, own)
		}
		kept[""], reposted = own.event != models.FindingPublished, own.reposted
	}
	shared := map[models.ID]bool{}
	for _, dissent := range t.content.Dissents {
		digest, err := digestOf(dissent)
		if err != nil {
			return nil, err
		}
		// A reply is posted again with what it answers, or it would hang from a post that is gone.
		_, hadParent := t.posts[dissent.Parent]
		inPlace := kept[""] && (kept[dissent.Parent] || !hadParent && !shared[dissent.Parent])
		shared[dissent.ID], kept[dissent.ID] = true, inPlace && t.posts[dissent.ID].Digest == digest
		if !kept[dissent.ID] {
			changes = append(changes, change{post: t.newPost(dissent.ID, digest, now), event: models.FindingPublished})
		}
	}
	return append(t.deletions(kept, reposted, now), changes...), nil
}

// deletions has replies before what they answer, so that a crash between two leaves none hanging from a post that is gone.
// The finding's own goes last, as a peer may not take a deletion in a thread that is gone.
func (t thread) deletions(kept map[models.ID]bool, reposted bool, now time.Time) []change {
	var deletions []change
	for dissent, post := range t.posts {
		if !kept[dissent] {
			post.WithdrawnAt = &now
			deletions = append(deletions, change{post: post, event: models.FindingWithdrawn, reposted: reposted && dissent == ""})
		}
	}
	place := map[models.ID]int{"": -1}
	for i, dissent := range t.content.Dissents {
		place[dissent.ID] = i + 1
	}
	slices.SortFunc(deletions, func(a, b change) int { return place[b.post.DissentID] - place[a.post.DissentID] })
	return deletions
}

// changeToFinding has no event if the finding's own post is up to date.
func (t thread) changeToFinding(now time.Time, lost loss) (change, error) {
	said := []any{t.finding.Origin, t.content, t.basedOn}
	if t.language != "" {
		said = append(said, t.language)
	}
	digest, err := digestOf(said...)
	post, known := t.posts[""]
	switch {
	case err != nil || post.Digest == digest:
		return change{}, err
	case !known:
		return change{post: t.newPost("", digest, now), event: models.FindingPublished}, nil
	}
	step := time.Second
	if lost.any() {
		step += time.Second // The second between is for the wordless edit that a blocked Auditorium gets.
	}
	revised := post.RevisedAt.Add(max(now.Truncate(time.Second).Sub(post.RevisedAt), step))
	if post.Inlined && lost.ofInlinedWords() {
		fresh := t.newPost("", digest, revised)
		fresh.AliasID = post.ID
		return change{post: fresh, event: models.FindingPublished, takesBack: true, reposted: true}, nil
	}
	post.Digest, post.RevisedAt = digest, revised
	return change{post: post, event: models.FindingUpdated, takesBack: lost.any()}, nil
}

func (t thread) newPost(dissent models.ID, digest string, now time.Time) models.Post {
	return models.Post{ID: models.NewID(), FindingID: t.finding.ID, DissentID: dissent, Digest: digest, CreatedAt: now, RevisedAt: now.Truncate(time.Second)}
}

func (t *thread) apply(c change) {
	if c.event != models.FindingWithdrawn {
		t.posts[c.post.DissentID] = c.post
		return
	}
	delete(t.posts, c.post.DissentID)
	if c.post.DissentID == "" {
		t.replaced = slices.Insert(t.replaced, 0, c.post.ID)
	}
}

func digestOf(content ...any) (string, error) {
	encoded, err := json.Marshal(content)
	sum := sha256.Sum256(encoded)
	return hex.EncodeToString(sum[:]), err
}
