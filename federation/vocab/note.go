package vocab

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"auditorium/models"
)

// Note is a post of any type: Note, Article, Page, Video and the like. Auditorium writes only Note.
type Note struct {
	Addressing
	ID, AttributedTo, URL string
	InReplyTo             string
	// Context names the thread (FEP-7888).
	Context string
	// Replies is written whole, since GoToSocial follows no link to it. It is never read.
	Replies *Collection

	// Name is plain text. Warning is a content warning, and also plain text.
	Name, Warning string
	// Content is HTML, unless Markdown is set. Either way it is as the sender wrote it, and not yet safe.
	Content  string
	Markdown bool
	Language string

	Hashtags           []Hashtag
	Images             []Image
	Published, Updated time.Time
	// Quotable tells other servers that anyone may quote it (FEP-044f).
	Quotable bool
	// Finding is nil on any post that is not one.
	Finding *Finding
	// Response is nil on any reply that is not a practitioner's response from another Auditorium.
	Response *Statement
	// Study is nil on any reply that is not another Auditorium's study of the finding.
	Study *Study
}

// Hashtag is a tag's name, without its "#", and the page that lists what carries it.
type Hashtag struct{ Name, URL string }

// Image is an attached picture.
type Image struct{ URL, MediaType, Alt string }

// IRI implements Object.
func (n *Note) IRI() string { return n.ID }

// Revised is when it last changed, by its server's clock.
func (n *Note) Revised() time.Time { return cmp.Or(n.Updated, n.Published) }

// Page is where a person reads it. An address on another server is not believed.
func (n *Note) Page() string {
	if SameOrigin(n.URL, n.ID) {
		return n.URL
	}
	return n.ID
}

func readNote(n node, e envelope) *Note {
	note := &Note{
		Addressing: e.Addressing, ID: e.id, AttributedTo: cmp.Or(e.attributedTo, n.reference("actor")), URL: n.page(),
		InReplyTo: e.inReplyTo, Context: n.reference("context"),
		Name: n.text("name"), Content: n.text("content"), Markdown: n.text("mediaType") == "text/markdown",
		Language:  storable(cmp.Or(n.language("content"), n.child("language").text("identifier"))),
		Published: e.published, Updated: e.updated, Finding: readFinding(n.child("finding")), Study: readStudy(n.child("study")),
		Quotable: n.child("interactionPolicy").child("canQuote").reference("automaticApproval") == Public,
	}
	if said := n.child("response"); slices.Contains(models.ResponseKinds(), models.ResponseKind(said.text("kind"))) {
		note.Response = &Statement{Kind: models.ResponseKind(said.text("kind")), Text: said.text("text"), Version: said.text("version")}
	}
	// On an article, a summary is an abstract.
	if n.kind() == "Note" || n.kind() == "Question" || n.flag("sensitive") {
		note.Warning = n.text("summary")
	}
	for _, tag := range n.children("tag") {
		if name := strings.TrimPrefix(tag.text("name"), "#"); tag.kind() == "Hashtag" && name != "" {
			note.Hashtags = append(note.Hashtags, Hashtag{Name: name, URL: tag.reference("href")})
		}
	}
	for _, attachment := range n.children("attachment") {
		image := Image{URL: attachment.reference("url"), MediaType: attachment.text("mediaType"), Alt: attachment.text("name")}
		if image.URL != "" && (attachment.kind() == "Image" || strings.HasPrefix(image.MediaType, "image/")) {
			note.Images = append(note.Images, image)
		}
	}
	return note
}

func (n *Note) write() (any, error) {
	written, err := envelope{
		Addressing: n.Addressing, id: n.ID, attributedTo: n.AttributedTo, inReplyTo: n.InReplyTo,
		published: n.Published, updated: n.Updated,
	}.write("Note")
	if err != nil {
		return nil, err
	}
	for name, text := range map[string]string{
		"url": n.URL, "context": n.Context, "name": n.Name, "summary": n.Warning, "content": n.Content,
	} {
		written.set(name, text)
	}
	written["mediaType"] = "text/html"
	written["sensitive"] = n.Warning != ""
	if n.Language != "" {
		written["contentMap"] = node{n.Language: n.Content}
	}
	if n.Replies != nil {
		if written["replies"], err = n.Replies.write(); err != nil {
			return nil, err
		}
	}
	if n.Quotable {
		written["interactionPolicy"] = node{"canQuote": node{"automaticApproval": []string{Public}}}
	}
	if n.Finding != nil {
		written["finding"] = n.Finding
	}
	if n.Study != nil {
		written["study"] = n.Study
	}
	if n.Response != nil {
		written["response"] = n.Response
	}
	tags, attachments := []node{}, []node{}
	for _, tag := range n.Hashtags {
		tags = append(tags, node{"type": "Hashtag", "name": "#" + tag.Name, "href": tag.URL})
	}
	for _, image := range n.Images {
		attachment := node{"type": "Image", "url": image.URL}
		attachment.set("mediaType", image.MediaType)
		attachment.set("name", image.Alt)
		attachments = append(attachments, attachment)
	}
	written["tag"], written["attachment"] = tags, attachments
	return written, nil
}
