package markup

import (
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
)

// Goldmark visits every open block on every line, and may search a whole paragraph for the partner of each mark.
// Bounding the blocks and the marks keeps its cost in proportion to the text. What is past a bound is shown as typed.
const (
	// maxBlocks is how deeply blocks nest. A quotation is one, and a list with its item two.
	maxBlocks = 16
	// maxMarks is how many of * _ [ ] and ` have a meaning in one paragraph.
	maxMarks = 1000
	// unmatchedCode is how many marks a backtick without a partner counts as: the search for one copies every line.
	unmatchedCode = 200
)

var allowanceKey = parser.NewContextKey()

// allowance is what one text may still use.
type allowance struct {
	blocks    int
	paragraph ast.Node
	marks     int
}

// bounded is the option with which source must be parsed.
func bounded(source string) parser.ParseOption {
	// Real nesting takes room on each line. Thousands of empty lines would keep every block open for nothing.
	blocks := min(maxBlocks, (2*len(source)+4096)/(strings.Count(source, "\n")+1))
	context := parser.NewContext()
	context.Set(allowanceKey, &allowance{blocks: blocks})
	return parser.WithContext(context)
}

func allowanceOf(pc parser.Context) *allowance {
	left, _ := pc.Get(allowanceKey).(*allowance)
	return left
}

// shallow opens no block past the allowance.
type shallow struct{ parser.BlockParser }

func (s shallow) Open(parent ast.Node, reader text.Reader, pc parser.Context) (ast.Node, parser.State) {
	depth := 0
	for above := parent.Parent(); above != nil; above = above.Parent() {
		depth++
	}
	if depth >= allowanceOf(pc).blocks && parent.Kind() != ast.KindList { // An open list always takes its next item.
		return nil, parser.NoChildren
	}
	return s.BlockParser.Open(parent, reader, pc)
}

// sparing reads no mark past the allowance.
type sparing struct{ parser.InlineParser }

func (s sparing) Parse(paragraph ast.Node, block text.Reader, pc parser.Context) ast.Node {
	left := allowanceOf(pc)
	if left.paragraph != paragraph {
		left.paragraph, left.marks = paragraph, maxMarks
	}
	if left.marks <= 0 {
		return nil
	}
	node := s.InlineParser.Parse(paragraph, block, pc)
	switch found := node.(type) {
	case *parser.Delimiter:
		left.marks -= found.Length
	case *ast.Text:
		left.marks -= unmatchedCode
	default:
		left.marks--
	}
	return node
}

func (s sparing) CloseBlock(paragraph ast.Node, block text.Reader, pc parser.Context) {
	if closer, ok := s.InlineParser.(parser.CloseBlocker); ok {
		closer.CloseBlock(paragraph, block, pc)
	}
}
