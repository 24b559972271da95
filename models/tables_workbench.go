package models

func workbenchTables() []Table {
	return nil
}
