package sheet

import (
	"archive/zip"
	"bytes"
	"context"

	"github.com/xuri/excelize/v2"

	"auditorium/models"
)

// readWorkbook takes the first visible worksheet that has rows under its headings.
func readWorkbook(ctx context.Context, file []byte) (grid Grid, err error) {
	archive, err := zip.NewReader(bytes.NewReader(file), int64(len(file)))
	if err != nil {
		return grid, unreadable()
	}
	var unpacked uint64
	for _, part := range archive.File {
		if unpacked += min(part.UncompressedSize64, MaxBytes+1); unpacked > MaxBytes {
			return grid, TooLarge()
		}
	}
	// A workbook leaves out its empty cells, so a small one can have many. Each takes a quarter of what it does in text.
	if err := admit(ctx, int(unpacked), maxCells/4); err != nil {
		return grid, err
	}
	// With the two limits alike, the library unpacks nothing into a temporary file. Raw dates are numbers, whatever the locale.
	book, err := excelize.OpenReader(bytes.NewReader(file), excelize.Options{UnzipSizeLimit: MaxBytes, UnzipXMLSizeLimit: MaxBytes})
	if err != nil {
		return grid, unreadable()
	}
	defer book.Close()
	properties, err := book.GetWorkbookProps()
	tabs := book.GetSheetList()
	if err != nil || len(tabs) == 0 {
		return grid, unreadable()
	}
	for _, tab := range tabs {
		if visible, err := book.GetSheetVisible(tab); err != nil || !visible {
			continue
		}
		if grid, err = readTab(book, tab); err != nil || len(grid.Rows) > 1 {
			if len(tabs) > 1 {
				grid.Tab = tab
			}
			grid.Since1904 = properties.Date1904 != nil && *properties.Date1904
			return grid, err
		}
	}
	return grid, nil
}

func readTab(book *excelize.File, tab string) (grid Grid, _ error) {
	rows, err := book.Rows(tab)
	if err != nil {
		return grid, unreadable()
	}
	defer rows.Close()
	for number := 1; rows.Next(); number++ {
		cells, err := rows.Columns(excelize.Options{RawCellValue: true})
		if err != nil {
			return grid, unreadable()
		}
		if err := grid.add(Row{Number: number}, cells); err != nil {
			return grid, err
		}
	}
	if rows.Error() != nil {
		return grid, unreadable()
	}
	return grid, nil
}

func unreadable() error { return refusal(models.Msg("sheet.error.not_a_sheet")) }
