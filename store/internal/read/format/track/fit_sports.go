package track

import (
	"slices"
	"strings"

	"github.com/muktihari/fit/profile/typedef"
)

// fitKind is a sport and its sub-sport.
type fitKind struct {
	sport    typedef.Sport
	subSport typedef.SubSport
}

// distinctSports are the sub-sports that are types of their own, as they are in the exports of Strava and Garmin.
var distinctSports = map[fitKind]string{
	{typedef.SportRunning, typedef.SubSportTrail}:           "trail running",
	{typedef.SportRunning, typedef.SubSportTrack}:           "track running",
	{typedef.SportRunning, typedef.SubSportTreadmill}:       "treadmill running",
	{typedef.SportCycling, typedef.SubSportMountain}:        "Mountain Bike Ride",
	{typedef.SportCycling, typedef.SubSportDownhill}:        "Mountain Bike Ride",
	{typedef.SportCycling, typedef.SubSportGravelCycling}:   "Gravel Ride",
	{typedef.SportCycling, typedef.SubSportVirtualActivity}: "Virtual Ride",
	{typedef.SportSwimming, typedef.SubSportLapSwimming}:    "Pool Swim",
	{typedef.SportSwimming, typedef.SubSportOpenWater}:      "Open Water Swim",
}

// vagueSports say so little that their sub-sport is the better name.
var vagueSports = []typedef.Sport{typedef.SportGeneric, typedef.SportTraining, typedef.SportFitnessEquipment}

// name returns the type of a workout, which for most is the name in the format's profile. It may be "".
func (k fitKind) name() string {
	hasSubSport := k.subSport != typedef.SubSportGeneric && slices.Contains(typedef.ListSubSport(), k.subSport)
	switch {
	case k.sport == typedef.SportInvalid:
		return ""
	case distinctSports[k] != "":
		return distinctSports[k]
	case slices.Contains(vagueSports, k.sport) && hasSubSport:
		return strings.ReplaceAll(k.subSport.String(), "_", " ")
	case k.sport == typedef.SportGeneric || !slices.Contains(typedef.ListSport(), k.sport):
		return "other"
	}
	return strings.ReplaceAll(k.sport.String(), "_", " ")
}
