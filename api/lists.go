package api

import "reflect"

// fillLists makes every nil list in an answer an empty one, so that clients get [] and never null.
// It writes only where it finds nil, and does not reach into maps, which an answer may share with other requests.
func fillLists(value reflect.Value) {
	switch kind := value.Kind(); {
	case kind == reflect.Pointer && !value.IsNil():
		fillLists(value.Elem())
	case kind == reflect.Struct:
		for i := range value.NumField() {
			fillLists(value.Field(i))
		}
	case kind == reflect.Slice && value.CanSet() && value.Type().Elem().Kind() != reflect.Uint8:
		if value.IsNil() {
			value.Set(reflect.MakeSlice(value.Type(), 0, 0))
		}
		for i := range value.Len() {
			fillLists(value.Index(i))
		}
	}
}
