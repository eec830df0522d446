package formattest

import (
	"encoding/binary"
	"fmt"
	"strings"
	"time"

	"github.com/muktihari/fit/kit/hash/crc16"
	"github.com/muktihari/fit/profile/typedef"
)

// All the tracks are of 1 March 2026.
var (
	// SampleGPX is a run of 1,112 m and 360 s, from 09:00.
	SampleGPX = GPX("<type>running</type>" + Segment(Point(50, 0), Point(50.01, 6)))
	// SampleTCX is a ride of 750 m and 120.8 s, from just after 10:00.
	SampleTCX = TCX(`<Activities><Activity Sport="Biking">` +
		Lap("2026-03-01T10:00:00.500Z", 60.4, 500) +
		Lap("2026-03-01T10:02:00Z", 60.4, 250) +
		"</Activity></Activities>")
	// SampleFIT is the run of SampleGPX as the watch measured it: 1,200 m and 360.5 s.
	SampleFIT = FIT(typedef.FileActivity, Session{
		Start: FITNine, Elapsed: 400_000, Timer: 360_500, Moving: Absent, Distance: 120_000,
		Sport: typedef.SportRunning,
	})
)

// Point is at a latitude on the meridian 8° east, some minutes after nine. A hundredth of a degree is 1,111.95 m.
func Point(latitude float64, minute int) string {
	const point = `<trkpt lat="%g" lon="8"><ele>9</ele><time>2026-03-01T09:%02d:00Z</time></trkpt>`
	return fmt.Sprintf(point, latitude, minute)
}

// Segment returns a segment of a GPX track.
func Segment(points ...string) string { return "<trkseg>" + strings.Join(points, "") + "</trkseg>" }

// GPX returns a GPX file. It takes the inside of each <trk>.
func GPX(tracks ...string) string {
	return `<?xml version="1.0"?><gpx version="1.1"><trk>` + strings.Join(tracks, "</trk><trk>") + "</trk></gpx>"
}

// Lap returns a lap of a TCX activity. Its one point is 77 m from the start.
func Lap(start string, seconds, metres float64) string {
	const lap = `<Lap StartTime="%s"><TotalTimeSeconds>%g</TotalTimeSeconds><DistanceMeters>%g</DistanceMeters>` +
		`<Track><Trackpoint><DistanceMeters>77</DistanceMeters></Trackpoint></Track></Lap>`
	return fmt.Sprintf(lap, start, seconds, metres)
}

// TCX returns a TCX file. It takes the inside of the root element.
func TCX(body string) string {
	return `  <?xml version="1.0"?><TrainingCenterDatabase>` + body + "</TrainingCenterDatabase>"
}

// Session is a session of a FIT file. Its durations are in milliseconds, and its distance is in centimetres.
type Session struct {
	Start, Elapsed, Timer, Moving, Distance uint32
	Sport                                   typedef.Sport
	SubSport                                typedef.SubSport
}

// Absent stands for a number that a Session lacks.
const Absent = 0xffffffff

var fitEpoch = time.Date(1989, 12, 31, 0, 0, 0, 0, time.UTC)

// FITNine is 09:00 as the Start of a Session, which counts seconds.
var FITNine = uint32(time.Date(2026, 3, 1, 9, 0, 0, 0, time.UTC).Sub(fitEpoch).Seconds())

// FIT returns a FIT file with the older header, which has no checksum of its own.
func FIT(kind typedef.File, sessions ...Session) string {
	const enum, uint32Type = 0, 0x86
	// A definition gives a message's number, and then the number, size and type of each of its fields.
	data := []byte{
		0x40, 0, 0, 0, 0, 1, // Message 0 is a file_id, with one field:
		0, 1, enum, // the file's type.
		0, byte(kind), // This is the one such message.
		0x41, 0, 0, 18, 0, 7, // Message 1 is a session, with the seven fields of Session.
		2, 4, uint32Type,
		7, 4, uint32Type,
		8, 4, uint32Type,
		59, 4, uint32Type,
		9, 4, uint32Type,
		5, 1, enum,
		6, 1, enum,
	}
	for _, session := range sessions {
		data = append(data, 1)
		data, _ = binary.Append(data, binary.LittleEndian, session)
	}
	// The header has its own size, two versions, the size of the data and a signature.
	header := binary.LittleEndian.AppendUint32([]byte{12, 0x10, 100, 0}, uint32(len(data)))
	return WithFITChecksum(string(header) + ".FIT" + string(data))
}

// WithFITChecksum returns some bytes followed by their checksum.
func WithFITChecksum(file string) string {
	checksum := crc16.New()
	_, _ = checksum.Write([]byte(file))
	return string(binary.LittleEndian.AppendUint16([]byte(file), checksum.Sum16()))
}

// WithFITClock returns a file of FIT with one more message, which says that the watch's clock was ahead of UTC.
func WithFITClock(file string, hoursAhead uint32) string {
	const headerSize, sizeOffset, checksumSize, uint32Type = 12, 4, 2, 0x86
	data := []byte(file[:len(file)-checksumSize])
	// Message 2 is an activity, with its time and its local time.
	data = append(data, 0x42, 0, 0, 34, 0, 2, 253, 4, uint32Type, 5, 4, uint32Type, 2)
	data = binary.LittleEndian.AppendUint32(data, FITNine)
	data = binary.LittleEndian.AppendUint32(data, FITNine+hoursAhead*3600)
	binary.LittleEndian.PutUint32(data[sizeOffset:], uint32(len(data)-headerSize))
	return WithFITChecksum(string(data))
}
