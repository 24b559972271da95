package signature

import (
	"encoding/base64"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"
)

// readRFC9421 reads the first signature. Any others were added on the way.
func readRFC9421(m message, now time.Time) (Claim, error) {
	label, input, _ := strings.Cut(split(m.field("signature-input"), ',')[0], "=")
	covered, params, err := readSignatureInput(input)
	if err != nil {
		return Claim{}, err
	}
	values, err := parameters(split(m.field("signature"), ','))
	if err != nil {
		return Claim{}, err
	}
	claim := Claim{KeyID: params["keyid"]}
	claim.value, err = base64.StdEncoding.DecodeString(strings.Trim(values[label], ":"))
	if err != nil || len(claim.value) == 0 || claim.KeyID == "" {
		return Claim{}, fmt.Errorf("%w: it needs a keyid, and a signature with the label of its input", ErrMalformed)
	}
	if !slices.Contains([]string{"", "rsa-v1_5-sha256", "ed25519"}, params["alg"]) {
		return Claim{}, fmt.Errorf("%w: the algorithm must be rsa-v1_5-sha256 or ed25519", ErrMalformed)
	}

	err = requireCovered(covered, []string{"@method"},
		[]string{"@target-uri", "@authority", "host"}, []string{"@target-uri", "@request-target", "@path"})
	if err != nil {
		return Claim{}, err
	}
	if err := checkDigest(m, covered); err != nil {
		return Claim{}, err
	}
	created, err := unixTime(params["created"])
	if err != nil {
		return Claim{}, err
	}
	if err := checkAge(created, params["expires"], now); err != nil {
		return Claim{}, err
	}

	var base strings.Builder
	for _, name := range covered {
		value := component(m, name)
		if value == "" {
			return Claim{}, fmt.Errorf("%w: it covers %q, which is missing", ErrMalformed, name)
		}
		fmt.Fprintf(&base, "%q: %s\n", name, value)
	}
	claim.bases = []string{base.String() + `"@signature-params": ` + input}
	return claim, nil
}

// readSignatureInput reads the form ("@method" "date");created=1;keyid="k".
func readSignatureInput(input string) (covered []string, params map[string]string, err error) {
	parts := split(input, ';')
	list, opened := strings.CutPrefix(parts[0], "(")
	list, closed := strings.CutSuffix(list, ")")
	if !opened || !closed {
		return nil, nil, fmt.Errorf("%w: Signature-Input must list components that have no parameters", ErrMalformed)
	}
	for quoted := range strings.FieldsSeq(list) {
		name, err := strconv.Unquote(quoted)
		if err != nil {
			return nil, nil, fmt.Errorf("%w: a component's name is not quoted", ErrMalformed)
		}
		covered = append(covered, name)
	}
	params, err = parameters(parts[1:])
	return covered, params, err
}

func component(m message, name string) string {
	path, query, _ := strings.Cut(m.target, "?")
	switch name {
	case "@method":
		return m.method
	case "@target-uri":
		return m.scheme + "://" + m.host + m.target
	case "@authority":
		return m.host
	case "@scheme":
		return m.scheme
	case "@request-target":
		return m.target
	case "@path":
		return path
	case "@query":
		return "?" + query
	}
	return m.field(name)
}
