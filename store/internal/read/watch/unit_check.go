package watch

import (
	"fmt"
	"strings"

	"github.com/agnivade/levenshtein"

	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/internal/read/notation"
	"github.com/tally/tally/store/problem"
)

const (
	// tinyMetres is the distance below which a workout gets a warning. A swim of "1,5" is what Excel leaves of 1,500.
	tinyMetres = 10
	// longestRun is the metres above which a workout on foot gets a warning. Few races go further without a rest.
	longestRun = 300_000
	// shortestLap is the least whole number that may be metres although it has decimals. A watch writes ten kilometres
	// as 10.00, and a program writes a sprint as 100.0.
	shortestLap = 50
	// A type resembles another if it has at most one typing error in bytesPerTypo.
	bytesPerTypo = 4
)

// UnitCheck judges by their sizes whether a diary's distances can be in the unit that they were read in.
type UnitCheck struct {
	types *workoutTypes
	// common is the unit of a distance that has none of its own or of its type, or 0.
	common notation.Unit
	// headerNote is what qualifies the header, which may or may not be a unit.
	headerNote string

	unitless unitlessDistances
	// hasSmallFraction is set once a distance that is said to be in metres or yards has a fraction.
	hasSmallFraction bool
	// firstTiny is the first of those that is under tinyMetres.
	firstTiny notation.Example
	// firstLongRun is the first distance on foot that is over longestRun, in kilometres.
	firstLongRun notation.Example
}

// unitlessDistances is what has been seen of the distances above zero that are taken for metres for want of a unit.
type unitlessDistances struct {
	first notation.Example
	// short counts those under shortMetres.
	count, short int
	// These are set once a short one has decimals, and once any other has.
	hasShortDecimals, hasLongDecimals bool
}

// seeWithoutOwnUnit notes a distance that has no unit of its own or of its type.
// It fails for one that is plainly in metres or yards among kilometres or miles.
func (c *UnitCheck) seeWithoutOwnUnit(t *workoutType, line int, text []byte, value cell.Decimal) error {
	isTooFar := t.see(line, text, value)
	if isTooFar && isLarge(c.common) && t.sport.hasSmallUnit() {
		return fmt.Errorf("%s %s is too far for %q; write its unit in the cell", text, c.common, t.name)
	}
	return nil
}

// seeUnitless notes a distance that nothing gives a unit.
func (c *UnitCheck) seeUnitless(line int, text []byte, value cell.Decimal) {
	if value.Digits <= 0 {
		return
	}
	u := &c.unitless
	u.count++
	u.first.KeepFirst(line, text)
	hasFraction := value.Scale > 0
	if value.Floor() >= shortMetres {
		u.hasLongDecimals = u.hasLongDecimals || hasFraction
		return
	}
	u.short++
	isLikeWholeKilometres := value.Digits < shortestLap && hasMark(text)
	u.hasShortDecimals = u.hasShortDecimals || hasFraction || isLikeWholeKilometres
}

// seeInUnit notes a distance whose unit is known.
func (c *UnitCheck) seeInUnit(line int, text []byte, value cell.Decimal, unit notation.Unit) {
	if isLarge(unit) || value.Scale <= 0 {
		return
	}
	c.hasSmallFraction = true
	if value.Digits > 0 && value.Floor() < tinyMetres {
		c.firstTiny.KeepFirst(line, text)
	}
}

// seeMetres notes a distance as it is stored.
func (c *UnitCheck) seeMetres(t *workoutType, line int, metres int64) {
	isOnFoot := t.sport == onFoot || t.sport == track
	if isOnFoot && metres > longestRun {
		c.firstLongRun.KeepFirst(line, []byte(cell.NewDecimal(metres, 3).String()))
	}
}

// HasSmallFraction reports whether a distance that is said to be in metres or yards has a fraction.
// In units so small, 5.123 is as likely to mean 5123.
func (c *UnitCheck) HasSmallFraction() bool { return c.hasSmallFraction }

// TooShort returns an error if distances were taken for metres, and are plainly in another unit.
func (c *UnitCheck) TooShort() error {
	if c.unitless.first.Found() && c.headerNote != "" {
		return &problem.Problem{
			Line:     c.unitless.first.Line,
			Cause:    fmt.Sprintf("distance: the header says %q, which is not a unit that tally knows", c.headerNote),
			Remedies: []problem.Remedy{problem.WithFlag("if it is m, km, mi or yd, say so with", "unit", "UNIT")},
		}
	}
	example, isTooShort := c.exampleTooShort()
	if !isTooShort {
		return nil
	}
	far := c.types.where((*workoutType).isMostlyFar)
	flagsFor := func(large notation.Unit) []problem.Flag {
		return append([]problem.Flag{{Name: "unit", Value: large.String()}}, smallUnitFlags(far, large)...)
	}
	return &problem.Problem{
		Line:  example.Line,
		Cause: fmt.Sprintf("distance: no unit is given, and values like %q are plainly not metres", example.Text),
		Remedies: []problem.Remedy{
			problem.ChoiceOfFlags("if they are kilometres", flagsFor(notation.Kilometre)),
			problem.ChoiceOfFlags("if they are miles", flagsFor(notation.Mile)),
		},
	}
}

// exampleTooShort reports whether the distances with no unit are too short as metres, in one type or on the whole.
func (c *UnitCheck) exampleTooShort() (notation.Example, bool) {
	u := &c.unitless
	short := c.types.where((*workoutType).isMostlyShort)
	// Among metres with fractions, a walk of 35.2 is a watch started by mistake.
	if len(short) > 0 && c.common == 0 && !u.hasLongDecimals {
		return short[0].firstShort, true
	}
	return u.first, isMost(u.short, u.count) && u.hasShortDecimals
}

// TooFar returns an error if a type was read in kilometres or miles, and is plainly in a smaller unit.
func (c *UnitCheck) TooFar() error {
	far := c.types.where((*workoutType).isMostlyFar)
	if len(far) == 0 || !isLarge(c.common) {
		return nil
	}
	const cause = "distance: %s %s is too far for %q, so that type seems to be in another unit"
	t := far[0]
	return &problem.Problem{
		Line:  t.firstFar.Line,
		Cause: fmt.Sprintf(cause, t.firstFar.Text, c.common, t.name),
		Remedies: []problem.Remedy{
			problem.ChoiceOfFlags("", smallUnitFlags(far, c.common)),
			problem.WithFlag("if it really is so far, say so with", "unit", t.name+"="+c.common.String()),
		},
	}
}

// Notes warns of distances that were read as told, but probably not as meant.
func (c *UnitCheck) Notes() (notes []problem.Problem) {
	if c.firstTiny.Found() {
		notes = append(notes, problem.Problem{
			Line:  c.firstTiny.Line,
			Cause: fmt.Sprintf("distance: read %q as under ten metres", c.firstTiny.Text),
			Hint:  "check its unit and its decimal mark",
		})
	}
	if c.firstLongRun.Found() {
		notes = append(notes, problem.Problem{
			Line:  c.firstLongRun.Line,
			Cause: fmt.Sprintf("distance: read %s km on foot, which is over 300 km", c.firstLongRun.Text),
			Hint:  "check its unit and its decimal mark",
		})
	}
	for _, key := range c.types.flaggedKeys() {
		isNamed := func(t *workoutType) bool { return cell.Key(t.name) == key || isSameSport(key, t.name) }
		present := c.types.where(isNamed)
		similar := c.types.where(func(t *workoutType) bool { return t.unit == 0 && resembles(key, cell.Key(t.name)) })
		// A type may be absent for weeks, so only one that resembles another is worth a warning.
		if len(present) == 0 && len(similar) > 0 {
			notes = append(notes, problem.Problem{
				Flag:  problem.Flag{Name: "unit"},
				Cause: fmt.Sprintf("names the type %q, which the file lacks; it has %q", key, similar[0].name),
			})
		}
	}
	return notes
}

// isLarge reports whether a unit is the kilometre or the mile.
func isLarge(unit notation.Unit) bool { return unit >= notation.Kilometre }

// smallUnitFlags returns the flags that give some types a small unit, in a file that is otherwise in a large one.
func smallUnitFlags(types []*workoutType, large notation.Unit) (flags []problem.Flag) {
	for _, t := range types {
		flags = append(flags, problem.Flag{Name: "unit", Value: t.name + "=" + t.sport.smallUnit(large).String()})
	}
	return flags
}

func resembles(key, other string) bool {
	if strings.Contains(other, key) || strings.Contains(key, other) {
		return true
	}
	return levenshtein.ComputeDistance(key, other) <= len(key)/bytesPerTypo
}
