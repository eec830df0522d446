package zip

import (
	"errors"
	"fmt"
	"strconv"

	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/internal/read/format/content"
	"github.com/tally/tally/store/problem"
)

// UnpackHint is the hint for an archive that tally cannot unpack itself.
const UnpackHint = "unpack it, and load the files that it holds"

// maxListed is how many members a message names. An archive of tracks may have thousands.
const maxListed = 10

// AskToChoose returns a fault that lists members after its cause, with a remedy that names the first.
func AskToChoose(cause string, members []Member) error {
	if len(members) == 0 {
		return &problem.Problem{Cause: cause + " nothing"}
	}
	var names []string
	for _, member := range members {
		names = append(names, strconv.Quote(member.Name()))
	}
	return &problem.Problem{
		Cause:    cause + " " + cell.ListFirst(names, maxListed),
		Remedies: []problem.Remedy{problem.WithFlag("load one at a time, as with", "sheet", members[0].Name())},
	}
}

// InMember returns a copy of a fault that names the member that it is in. It returns any other error as it is.
func InMember(name string, err error) error {
	fault, ok := errors.AsType[*problem.Problem](err)
	if !ok {
		return err
	}
	named := *fault
	named.Cause = MemberCause(name, fault.Cause)
	if content.IsUnsupported(err) {
		return content.UnsupportedError{Problem: &named}
	}
	return &named
}

// MemberCause puts a member's name before a cause, unless the name is empty.
func MemberCause(name, cause string) string {
	if name == "" {
		return cause
	}
	return fmt.Sprintf("in %q: %s", name, cause)
}
