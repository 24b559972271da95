package chat

import (
	"auditorium/internal/content"
)

// Content declares conversations, which are private, to image collection.
func Content() content.Kind {
	return content.Kind{Table: "conversations", Images: content.Images{Uses: "SELECT 1 FROM turn_images WHERE image_id = images.id"}}
}
