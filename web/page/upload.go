package page

import (
	"bufio"
	"errors"
	"io"
	"iter"
	"mime/multipart"
	"net/http"
	"net/url"

	"auditorium/internal/memory"
	"auditorium/internal/once"
	"auditorium/models"
)

// maxUploadParts bounds the memory that a flood of empty fields could take.
const maxUploadParts = 10_000

// upload is a multipart form that is read as it arrives.
type upload struct {
	parts *multipart.Reader
	// next is the file that has been reached but not handed out.
	next *File
	// current is the content of the last file that was reached, and sent a digest of all that has been read.
	current *bufio.Reader
	sent    *once.Digester
	// ended is set once the last part has been read, since the reader reports its end only once.
	ended bool
	// textLeft and partsLeft are what remains of the allowance for fields, which are held in memory.
	textLeft  int64
	partsLeft int
}

// openingBytes is enough of a file to tell it from another.
const openingBytes = 64 << 10

func newUpload(parts *multipart.Reader) *upload {
	return &upload{
		parts: parts, textLeft: maxForm, partsLeft: maxUploadParts,
		current: bufio.NewReaderSize(http.NoBody, openingBytes), sent: once.NewDigester(),
	}
}

func (u *upload) nextPart() (*multipart.Part, error) {
	if _, err := io.Copy(io.Discard, u.current); err != nil {
		return nil, err
	}
	u.current.Reset(http.NoBody)
	part, err := u.parts.NextPart()
	if err == nil {
		_, err = io.WriteString(u.sent, once.Join(part.FormName(), part.FileName()))
	}
	return part, err
}

// opening is the name and the start of the file that has been reached, if there is an upload.
func (u *upload) opening() string {
	if u == nil || u.next == nil {
		return ""
	}
	start, _ := u.current.Peek(openingBytes) // A shorter file is given whole, and a broken one fails again when it is read.
	return once.Join(u.next.Name, string(start))
}

func (u *upload) digest() once.Digest {
	if u == nil {
		return once.Digest{}
	}
	return u.sent.Digest()
}

// File is the content of an uploaded file.
type File struct {
	// Field names the input. Name is the file's name on the sender's device, and is not to be trusted.
	Field, Name string
	io.Reader
}

// Files yields each file of an upload in turn; one can be read only until the next is asked for. A field is in Form once
// the files before it have been passed, so all of them are when the loop has ended.
func (r *Request) Files() iter.Seq2[File, error] {
	return func(yield func(File, error) bool) {
		for r.upload != nil {
			if err := r.reachFile(); err != nil {
				yield(File{}, err)
				return
			}
			file := r.upload.next
			r.upload.next = nil
			if file == nil || !yield(*file, nil) {
				return
			}
		}
	}
}

// beginUpload reads up to the first file. The CSRF token is a form's first field, so it is checked before any file is read.
func (r *Request) beginUpload(limit int64) error {
	if !r.Actor.SignedIn() {
		return models.Unauthenticated()
	}
	if r.HTTP().Header.Get("Content-Type") == "application/x-www-form-urlencoded" {
		return r.readForm() // A form whose files are optional may come without any.
	}
	// The declared length is not refused at once, so that the text before the files can be given back.
	r.capBody(limit)
	parts, err := r.HTTP().MultipartReader()
	if err != nil {
		return unreadable(err)
	}
	r.form, r.upload = url.Values{}, newUpload(parts)
	if err := r.reachFile(); err != nil {
		return err
	}
	if r.HTTP().ContentLength > limit {
		r.upload = nil
		return tooLarge(limit)
	}
	return nil
}

// reachFile adds fields to the form until it comes to a file or to the end.
func (r *Request) reachFile() error {
	for u := r.upload; u.next == nil && !u.ended; u.partsLeft-- {
		part, err := u.nextPart()
		switch {
		case err == io.EOF: //nolint:errorlint // A wrapped EOF means that the body was cut short.
			u.ended = true
			return nil
		case err != nil:
			return unreadable(err)
		case part.FileName() != "":
			u.current.Reset(io.TeeReader(fileReader{part}, u.sent))
			u.next = &File{Field: part.FormName(), Name: part.FileName(), Reader: u.current}
			continue
		}
		text, err := memory.ReadText(r.Context(), io.LimitReader(io.TeeReader(part, u.sent), u.textLeft+1))
		if err == nil {
			err = memory.HoldText(r.Context(), maxForm-u.textLeft+int64(len(text)))
		}
		if err != nil {
			return unreadable(err)
		}
		if u.textLeft -= int64(len(text) + len(part.FormName())); u.textLeft < 0 || u.partsLeft < 0 {
			return tooLarge(maxForm)
		}
		r.form.Add(part.FormName(), string(text))
	}
	return nil
}

// skipFiles collects the fields that follow files which will not be read, so that a refused form comes back whole.
func (r *Request) skipFiles() {
	for _, err := range r.Files() {
		if err != nil {
			return // The form is refused already, and keeps the fields that could be read.
		}
	}
}

// fileReader reports a body that is too long or cut short as a refusal, not as a fault.
type fileReader struct{ part io.Reader }

func (f fileReader) Read(p []byte) (int, error) {
	n, err := f.part.Read(p)
	if err != nil && !errors.Is(err, io.EOF) {
		err = unreadable(err)
	}
	return n, err
}
