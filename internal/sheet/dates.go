package sheet

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/xuri/excelize/v2"

	"auditorium/models"
)

// DateOrder says how to read 03/04/2025.
type DateOrder string

// The orders.
const (
	DayFirst   DateOrder = "day_first"
	MonthFirst DateOrder = "month_first"
)

// DateOrders lists every DateOrder.
func DateOrders() []DateOrder { return []DateOrder{DayFirst, MonthFirst} }

var (
	serial    = regexp.MustCompile(`^\d{5}([.,]\d+)?$`)
	timeOfDay = regexp.MustCompile(`(?i)[T\s\p{Zs},]+\d{1,2}:\d\d.*$`)
	datePart  = regexp.MustCompile(`\d+|\pL+`)
	// months holds how their names begin, in English and Spanish.
	months = map[string]int{
		"jan": 1, "ene": 1, "feb": 2, "mar": 3, "apr": 4, "abr": 4, "may": 5, "jun": 6, "jul": 7,
		"aug": 8, "ago": 8, "sep": 9, "oct": 10, "nov": 11, "dec": 12, "dic": 12,
	}
)

// Day reads a cell as a date, leaving out any time of day. With no order it takes the one that fits.
// It is empty if the cell names no single day.
func (g Grid) Day(cell string, order DateOrder) models.Day {
	if serial.MatchString(cell) {
		days, _ := strconv.Atoi(cell[:5]) // They are digits.
		at, err := excelize.ExcelDateToTime(float64(days), g.Since1904)
		if err != nil {
			return ""
		}
		return dayOf(at.Year(), int(at.Month()), at.Day())
	}
	var numbers []int
	month := 0
	parts := datePart.FindAllString(strings.ToLower(timeOfDay.ReplaceAllString(cell, "")), 12)
	for _, part := range parts {
		if n, err := strconv.Atoi(part); err == nil {
			numbers = append(numbers, n)
		} else if named := months[part[:min(len(part), 3)]]; named != 0 {
			month = named // The last one, as "martes" comes before its month.
		}
	}
	return dayFrom(numbers, month, order)
}

func dayFrom(n []int, namedMonth int, order DateOrder) models.Day {
	switch {
	case namedMonth != 0 && len(n) == 2 && n[0] > 31:
		return dayOf(n[0], namedMonth, n[1])
	case namedMonth != 0 && len(n) == 2:
		return dayOf(n[1], namedMonth, n[0])
	case namedMonth != 0:
		return ""
	case len(n) == 1 && n[0] > 1970_00_00:
		return dayOf(n[0]/10_000, n[0]/100%100, n[0]%100)
	case len(n) != 3:
		return ""
	case n[0] > 31:
		return dayOf(n[0], n[1], n[2])
	case order == MonthFirst, order == "" && n[1] > 12:
		return dayOf(n[2], n[0], n[1])
	}
	return dayOf(n[2], n[1], n[0])
}

func dayOf(year, month, day int) models.Day {
	if year < 100 {
		year += 2000
	}
	at := time.Date(year, time.Month(month), day, 0, 0, 0, 0, time.UTC)
	if year < 1970 || year > 2999 || int(at.Month()) != month || at.Day() != day {
		return ""
	}
	return models.DayOf(at)
}

// OrderOf is the order that a column's own dates show. Where they show none, or both, doubtful is one that it matters for.
func (g Grid) OrderOf(rows []Row, column int) (order DateOrder, doubtful Row) {
	var shown []DateOrder
	for _, row := range slices.Backward(rows) {
		dayFirst, monthFirst := g.Day(row.At(column), DayFirst), g.Day(row.At(column), MonthFirst)
		switch {
		case dayFirst == monthFirst:
		case monthFirst == "":
			shown = append(shown, DayFirst)
		case dayFirst == "":
			shown = append(shown, MonthFirst)
		default:
			doubtful = row
		}
	}
	if shown = slices.Compact(shown); len(shown) == 1 {
		return shown[0], Row{}
	}
	return "", doubtful
}
