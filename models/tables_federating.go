package models

func federatingTables() []Table {
	return nil
}
