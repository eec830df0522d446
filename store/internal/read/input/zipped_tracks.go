package input

import (
	"errors"
	"io"

	"github.com/tally/tally/store/internal/read/format/track"
	"github.com/tally/tally/store/internal/read/format/zip"
	"github.com/tally/tally/store/internal/read/record"
	"github.com/tally/tally/store/problem"
)

// zippedTracksView has the workouts of an archive's tracks in order of time, and then a bad record for each track that
// cannot be read. It passes over routes and the like. It fails if there is no workout.
func zippedTracksView(archive *zip.Archive, tracks []zip.Member, options Options) (record.View, error) {
	for _, member := range tracks {
		// Any other fault is met again when the track is read.
		_ = measureMember(member)
		if err := archive.CheckSize(); err != nil {
			return record.View{}, zip.InMember(member.Name(), err)
		}
	}
	var collection track.Collection
	var faults []*problem.Problem
	for _, member := range tracks {
		workouts, err := workoutsOf(member, options)
		fault, isFault := errors.AsType[*problem.Problem](err)
		if err != nil && (!isFault || archive.CheckSize() != nil) {
			return record.View{}, err
		}
		if isFault {
			faults = append(faults, fault)
		}
		if err := collection.Add(member.Name(), workouts); err != nil {
			return record.View{}, err
		}
	}
	workouts, err := collection.Distinct()
	if err != nil && faults != nil {
		return record.View{}, faults[0]
	}
	if err != nil {
		return record.View{}, err
	}
	return withFaults(track.View(workouts), faults), nil
}

// workoutsOf returns those of one track, which are none if it is a route or the like. A fault names the member.
func workoutsOf(member zip.Member, options Options) ([]track.Workout, error) {
	f, err := openMember(member, options)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	workouts, err := readWorkouts(f)
	if track.IsNoWorkout(err) {
		return nil, nil
	}
	return workouts, zip.InMember(member.Name(), err)
}

// withFaults returns a view that has a bad record for each of some faults, after its own.
func withFaults(view record.View, faults []*problem.Problem) record.View {
	open := view.Open
	view.Open = func() (record.Reader, error) {
		records, err := open()
		if err != nil {
			return nil, err
		}
		line, left := 0, faults
		return record.ReaderFunc(func() (*record.Record, error) {
			r, err := records.Next()
			if err == nil {
				line = r.Line
			}
			if !errors.Is(err, io.EOF) || len(left) == 0 {
				return r, err
			}
			line++
			bad := &record.Record{Line: line, Fault: left[0].Cause}
			left = left[1:]
			return bad, nil
		}), nil
	}
	return view
}
