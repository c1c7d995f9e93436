// Package fault marks the errors whose text is written for the user.
//
// Any other error is a defect or an outage: it is logged, and the user is told only that it happened.
package fault

import (
	"errors"
	"fmt"
)

// Kind says what went wrong, so that each front end can choose its status once.
type Kind int

// The kinds of error.
const (
	Internal Kind = iota // not the user's doing; the text is not safe to show
	Invalid              // the input cannot be used as it is
	NotFound             // absent, or someone else's
	TooLarge             // past a stated limit
)

// Error carries whole sentences that name the cause and the way out.
type Error struct {
	Kind    Kind
	Message string
}

func (e *Error) Error() string { return e.Message }

// New formats a message for the user.
func New(kind Kind, format string, args ...any) error {
	return &Error{Kind: kind, Message: fmt.Sprintf(format, args...)}
}

// Describe returns the kind of err and a message that is safe to show.
func Describe(err error) (Kind, string) {
	if e, ok := errors.AsType[*Error](err); ok {
		return e.Kind, e.Message
	}
	return Internal, "Something went wrong on our side. Try again; the server's log has the details."
}
