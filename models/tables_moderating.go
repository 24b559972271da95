package models

func moderatingTables() []Table {
	return nil
}
