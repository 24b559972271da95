package workbench

import (
	"auditorium/internal/content"
)

// Content declares runs' outputs, which are private, to image collection.
func Content() content.Kind {
	return content.Kind{Table: "outputs", Images: content.Images{Uses: "SELECT 1 FROM outputs WHERE image_id = images.id"}}
}
