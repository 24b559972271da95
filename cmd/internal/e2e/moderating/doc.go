// Package moderating tests complaints, moderators' acts and appeals on whole instances.
package moderating
