// Package config is the operator's settings. Each is a flag and a variable, AUDITORIUM_<FLAG>.
package config

// Storage says where an instance keeps its data. Every command takes it.
type Storage struct {
	Data     string `help:"Folder for the database and media." default:"./data" placeholder:"DIR"`
	Database string `help:"PostgreSQL URL. Without it, SQLite in the data folder is used." placeholder:"URL" secret:""`
	S3       string `name:"s3" env:"AUDITORIUM_S3" help:"Keep images in a bucket, given as https://KEY:SECRET@HOST/BUCKET?region=REGION." placeholder:"URL" secret:""`
}
