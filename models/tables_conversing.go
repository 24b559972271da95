package models

func conversingTables() []Table {
	return nil
}
