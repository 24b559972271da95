package proposals

import (
	"cmp"
	"encoding/json"
	"slices"
	"strconv"

	"gorm.io/gorm"

	"auditorium/internal/database"
	"auditorium/internal/lists"
	"auditorium/models"
	"auditorium/policies/charter"
)

// Form is what a member is asked, beside their case, in order to open one kind of vote. A field's label is in the
// catalogue under "proposal.new.NAME".
type Form struct {
	// Subject names what the vote is about. It has no Name for a kind without one.
	Subject Field
	// Eligible selects the Subjects to choose from. Where it is nil, the vote starts from its subject's own page.
	Eligible func(tx *database.Tx, actor models.Actor) *gorm.DB
	Fields   []Field
	// Publishes reports whether the vote can publish a finding, which the form then previews.
	Publishes func(charter.Charter) bool
	// Automatic is set for a kind that no member opens.
	Automatic bool
}

// Listed reports whether the kind can be chosen from the list of kinds.
func (f Form) Listed() bool { return !f.Automatic && (f.Subject.Name == "" || f.Eligible != nil) }

// Input is how a field is asked for.
type Input int

// The inputs. A field with InputNone is read, but not asked for.
const (
	InputNone Input = iota
	InputLine
	InputCheckbox
	InputChoice
)

// Field is one answer. Its Name is that of the motion's field in the API.
type Field struct {
	Name     string
	Input    Input
	Required bool
	// Value is what the input starts with.
	Value   string
	Choices []string
	// Asked leaves the field out under some charters, unless it is nil.
	Asked func(charter.Charter) bool

	read func(text string) error
}

// Reference is a field that holds an id.
func Reference(name string, into *models.ID) Field { return textField(name, InputNone, into) }

// Token is a field that the page fills, and the member does not see.
func Token(name string, into *string) Field { return textField(name, InputNone, into) }

// Line is a field that takes one line of text.
func Line(name string, into *string) Field { return textField(name, InputLine, into) }

// Choice is a field that takes one of a few values. It starts on the first.
func Choice[V ~string](name string, into *V, values ...V) Field {
	field := textField(name, InputChoice, into)
	field.Value, field.Choices = cmp.Or(field.Value, string(values[0])), lists.Map(values, func(v V) string { return string(v) })
	return field
}

// Checkbox is a field that starts off.
func Checkbox(name string, into *bool) Field {
	return Field{Name: name, Input: InputCheckbox, read: func(text string) error {
		*into = text == "true"
		return nil
	}}
}

// YesOrNo is a field that explains both of its answers. It starts on yes.
func YesOrNo(name string, into *bool) Field {
	field := Checkbox(name, into)
	field.Input, field.Value, field.Choices = InputChoice, "true", []string{"true", "false"}
	return field
}

// Number is a field that holds a whole number, or nothing.
func Number(name string, into *int) Field {
	return Field{Name: name, read: func(text string) (err error) {
		if *into, err = strconv.Atoi(cmp.Or(text, "0")); err != nil {
			return models.Invalid(name, models.Msg("page.not_a_number"))
		}
		return nil
	}}
}

// Document is a field that holds JSON.
func Document(name string, into *json.RawMessage) Field {
	return Field{Name: name, read: func(text string) error {
		*into = json.RawMessage(text)
		return nil
	}}
}

// MustFill makes the field required.
func (f Field) MustFill() Field {
	f.Required = true
	return f
}

// AskedIf leaves the field out of the form unless the charter meets the condition.
func (f Field) AskedIf(condition func(charter.Charter) bool) Field {
	f.Asked = condition
	return f
}

func textField[V ~string](name string, input Input, into *V) Field {
	return Field{Name: name, Input: input, Value: string(*into), read: func(text string) error {
		*into = V(text)
		return nil
	}}
}

// Listed is the kinds that a member can choose from a list.
func (s *Service) Listed() []models.ProposalKind {
	return slices.DeleteFunc(models.ProposalKinds(), func(kind models.ProposalKind) bool { return !s.FormOf(models.Motion{Kind: kind}).Listed() })
}

// FormOf is the form of a motion's kind, filled from the motion. It is empty for a kind that does not exist.
func (s *Service) FormOf(motion models.Motion) Form { return s.formInto(&motion) }

// ReadMotion makes a motion from the answers to its form.
func (s *Service) ReadMotion(answer func(name string) string) (models.Motion, error) {
	motion := models.Motion{Kind: models.ProposalKind(answer("kind")), Reason: answer("reason")}
	form := s.formInto(&motion)
	for _, field := range append(form.Fields, form.Subject) {
		if field.read == nil {
			continue
		}
		if err := field.read(answer(field.Name)); err != nil {
			return motion, err
		}
	}
	return motion, nil
}

func (s *Service) formInto(motion *models.Motion) Form {
	if kind, known := s.Kinds[motion.Kind]; known {
		return kind.Form(motion)
	}
	return Form{}
}
