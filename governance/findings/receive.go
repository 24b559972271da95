package findings

// received is what is stored of another community's finding.
type received struct {
	Origin  Origin  `json:"origin"`
	Content Content `json:"content"`
}
