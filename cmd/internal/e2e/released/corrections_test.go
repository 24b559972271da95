package released

import (
	"regexp"
	"slices"
)

// A correction lets today's program differ from a release, where the release was wrong or a migration changes what is stored.
// Its pattern is matched against a failure's path or fact. Keep it as narrow as the reason.
type correction struct {
	pattern *regexp.Regexp
	why     string
}

var corrections = []correction{
	{regexp.MustCompile(aPost + `\.name\b`), "snac hid a post with a name, and GoToSocial folded it."},
	{regexp.MustCompile(aPost + `\.(attachment|tag)\b`), "A report's images, and its own name for a system, stayed in other servers' edit histories."},
	{regexp.MustCompile(aPost + `\.replies\b`), "It is embedded, under the same id, since GoToSocial follows no link to it."},
	{regexp.MustCompile(`^(peer|browser) /ap/actors/community/outbox \.body\.orderedItems\[\](\.object)?\.id$`), "These ids could not be fetched."},
	{regexp.MustCompile(`^(peer|browser) /ap/actors/publisher/outbox\S* \.body\.(totalItems|id|type)$`), "The publisher's outbox was empty."},
	{regexp.MustCompile(`/nodeinfo/\S+ \.body\.software\.version$`), "It is the program's version."},
	{regexp.MustCompile(`/manifest\.webmanifest \.body\.icons\[\]\.src$`), "A static file's address has a hash of the static files."},
	{regexp.MustCompile(`^(peer|browser) /\S* \.body\S*\.updated$`), "Any addition to a post is an edit of it. The term itself is held by sent.txt."},
	{regexp.MustCompile(`/conversations/\S+/help \.(body\.)?instructions$`), "Where no description fitted, it gave advice about another harm."},
	{regexp.MustCompile(`/manifest\.webmanifest \.body\.share_target\.enctype$`), "Only multipart carries images. /share still takes the released form."},
	{regexp.MustCompile(`GET /media/\{id\}/file: answers 200 application/json`), "It has always answered an image."},
	{regexp.MustCompile(`/api/v1/home \.body\.moderation\.checklist\[\]\.url$`), "A step leads to where it is done today."},
}

// aPost is each place where a finding's Note stands.
const aPost = `^(peer /(ap/posts|findings)/\w+ \.body|(peer|browser) /ap/actors/community/outbox \.body\.orderedItems\[\]\.object\.object|activity \S+Note\S+ (\.object)+)`

// renamedTables maps a released table to its name today. Its file in a member's export keeps the released name.
var renamedTables = map[string]string{"follow_ups": "postscripts"}

func corrected(path string) bool {
	return slices.ContainsFunc(corrections, func(c correction) bool { return c.pattern.MatchString(path) })
}
