package track

import (
	"io"

	"github.com/muktihari/fit/profile/typedef"
	"github.com/muktihari/fit/proto"

	"github.com/tally/tally/store/internal/read/record"
)

// limitedFIT is a FIT file that ends in a fault once its decoder keeps too much. It listens to that decoder, and a
// listener has no other way to stop it.
type limitedFIT struct {
	file io.Reader
	// described counts the texts of the fields that an app has described, which the decoder keeps.
	described record.KeptText
	// fault is set once the limit has been passed.
	fault error
}

func (l *limitedFIT) Read(p []byte) (int, error) {
	if l.fault != nil {
		return 0, l.fault
	}
	return l.file.Read(p)
}

// OnMesg is called by the decoder for each message.
func (l *limitedFIT) OnMesg(message proto.Message) {
	if message.Num == typedef.MesgNumFieldDescription && l.fault == nil {
		l.fault = l.described.Add(sizeInMemory(message))
	}
}

// bytesPerField is roughly what the decoder needs to keep a field, besides its value.
const bytesPerField = 64

func sizeInMemory(message proto.Message) (size int) {
	for _, field := range message.Fields {
		size += bytesPerField + field.Value.Size()
	}
	return size
}
