package imports

import (
	"bytes"
	"context"
	"errors"
	"io/fs"
	"slices"

	"auditorium/audit/chat"
	"auditorium/audit/transcripts"
	"auditorium/internal/database"
	"auditorium/internal/media"
	"auditorium/models"
)

// maxBranches bounds the copies of one conversation, since each branch is kept with all the turns that led to it.
const maxBranches = 50

// keeper stores the chosen conversations of one export.
type keeper struct {
	*Service
	row    *models.Import
	export *transcripts.Export
	owner  models.Actor
	memory []transcripts.Trace
}

func (s *Service) keepChosen(ctx context.Context, row *models.Import, export *transcripts.Export) error {
	k := keeper{Service: s, row: row, export: export, owner: models.Actor{ID: row.MemberID}}
	if row.Choice.Memory {
		// The account's memory can come after the last conversation, and so takes a pass of its own.
		summary, err := export.Read(ctx, transcripts.Options{}, func(transcripts.Conversation) error { return nil })
		if err != nil {
			return err
		}
		k.memory = summary.Memory
	}
	chosen := slices.Sorted(slices.Values(row.Choice.Positions))
	return s.read(ctx, row, export, func(position int, c transcripts.Conversation) error {
		if _, wanted := slices.BinarySearch(chosen, position); !wanted && !row.Choice.All {
			return nil
		}
		return k.conversation(ctx, c)
	})
}

func (k keeper) conversation(ctx context.Context, c transcripts.Conversation) error {
	tally, stored := &k.row.Tally, map[transcripts.Image]models.ID{}
	c.Context = slices.Concat(c.Context, k.memory)
	for _, branch := range c.Branches[:min(len(c.Branches), maxBranches)] {
		version := c
		version.Turns, version.Context = slices.Concat(c.Turns[:branch.After], branch.Turns), slices.Concat(c.Context, branch.Context)
		if kept, err := k.transcript(ctx, chat.Transcript{Conversation: version, Origin: models.ConversationBranch, Media: stored}); err != nil {
			return err
		} else if kept {
			tally.Branches++
		}
	}
	kept, err := k.transcript(ctx, chat.Transcript{Conversation: c, Origin: models.ConversationImported, Media: stored})
	if kept {
		tally.Kept++
	} else if err == nil {
		tally.AlreadyHere++
	}
	return err
}

// transcript stores a conversation with its images, unless the member has it already.
func (k keeper) transcript(ctx context.Context, t chat.Transcript) (kept bool, err error) {
	if held, err := chat.Holds(k.DB.Read(ctx), k.owner, t.Turns); err != nil || held {
		return false, err
	}
	for _, turn := range t.Turns {
		for _, image := range turn.Images {
			if _, tried := t.Media[image]; tried {
				continue
			}
			if t.Media[image], err = k.image(ctx, image); err != nil {
				return false, err
			} else if t.Media[image] == "" {
				k.row.Tally.MissingImages++
			}
		}
	}
	err = k.DB.Write(ctx, func(tx *database.Tx) error {
		// An import that was discarded must add nothing more.
		if _, err := database.One[models.Import](tx.Select("id").Where("id = ?", k.row.ID)); err != nil {
			return err
		}
		_, err := chat.Keep(tx, k.owner, t)
		return err
	})
	return err == nil, err
}

// image gives no id for a file that is absent or that is no picture: the words around it are still worth keeping.
func (k keeper) image(ctx context.Context, image transcripts.Image) (models.ID, error) {
	content, err := k.export.ReadImage(image, media.MaxBytes)
	if errors.Is(err, fs.ErrNotExist) {
		return "", nil
	} else if err != nil {
		return "", err
	}
	id, err := k.Images.Keep(ctx, k.owner.ID, bytes.NewReader(content))
	if _, refused := errors.AsType[*models.Error](err); refused {
		return "", nil
	}
	return id, err
}
