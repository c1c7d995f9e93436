package ingest

import (
	"encoding/hex"
	"math"
	"math/big"
	"slices"
	"strconv"
	"time"
	"unicode/utf8"

	"github.com/parquet-go/parquet-go"
	"github.com/parquet-go/parquet-go/format"

	"lowdim/internal/table"
)

// A parquetDecoder reads the values of one Parquet type, either as numbers or as words.
type parquetDecoder struct {
	number func(parquet.Value) float64
	word   func(parquet.Value) string
}

func asNumber(read func(parquet.Value) float64) parquetDecoder { return parquetDecoder{number: read} }
func asWord(read func(parquet.Value) string) parquetDecoder    { return parquetDecoder{word: read} }

// chooseDecoders goes by the schema as it is stored, since the library's own types leave out float16.
func chooseDecoders(columns []*parquetColumn, schema []format.SchemaElement) {
	leaves := slices.DeleteFunc(slices.Clone(schema), func(e format.SchemaElement) bool { return !e.Type.Valid })
	for _, c := range columns {
		if _, isHalf := leaves[c.Index()].LogicalType.Value.(*format.Float16Type); isHalf {
			c.parquetDecoder = asNumber(func(v parquet.Value) float64 { return float16(le.Uint16(v.ByteArray())) })
		} else {
			c.parquetDecoder = decoderFor(c.Type(), !c.isList() && table.NamesIdentifier(c.name))
		}
	}
}

// decoderFor reads dates and truth values as words, as they are in a CSV file. So it does long ids, which a float64 would round.
func decoderFor(t parquet.Type, isID bool) parquetDecoder {
	if d, ok := logicalDecoder(t); ok {
		return d
	}
	switch t.Kind() {
	case parquet.Boolean:
		return asWord(func(v parquet.Value) string { return strconv.FormatBool(v.Boolean()) })
	case parquet.Int32, parquet.Int64:
		if isID && t.Kind() == parquet.Int64 {
			return asWord(func(v parquet.Value) string { return strconv.FormatInt(v.Int64(), 10) })
		}
		return asNumber(func(v parquet.Value) float64 { return float64(integer(v)) })
	case parquet.Float:
		return asNumber(func(v parquet.Value) float64 { return float64(v.Float()) })
	case parquet.Double:
		return asNumber(parquet.Value.Double)
	case parquet.Int96:
		return asWord(spellJulian)
	}
	return asWord(spellBytes)
}

// logicalDecoder knows the types whose stored numbers or bytes stand for something else.
func logicalDecoder(t parquet.Type) (parquetDecoder, bool) {
	switch logical := logicalType(t).(type) {
	case *format.DateType:
		return asWord(func(v parquet.Value) string { return spellMoment(time.Unix(0, 0).UTC().AddDate(0, 0, int(v.Int32()))) }), true
	case *format.TimestampType:
		return asWord(func(v parquet.Value) string { return spellMoment(sinceEpoch(v, logical.Unit)) }), true
	case *format.TimeType:
		return asWord(func(v parquet.Value) string { return sinceEpoch(v, logical.Unit).Format(time.TimeOnly) }), true
	case *format.DecimalType:
		return asNumber(func(v parquet.Value) float64 { return unscaled(v) / math.Pow10(int(logical.Scale)) }), true
	case *format.IntType:
		mask := uint64(math.MaxUint64) >> (64 - logical.BitWidth)
		return asNumber(func(v parquet.Value) float64 { return float64(v.Uint64() & mask) }), !logical.IsSigned
	}
	return parquetDecoder{}, false
}

func logicalType(t parquet.Type) format.LogicalTypeValue {
	if logical := t.LogicalType(); logical != nil {
		return logical.Value
	}
	return nil
}

func isMap(t parquet.Type) bool {
	_, is := logicalType(t).(*format.MapType)
	return is
}

func integer(v parquet.Value) int64 {
	if v.Kind() == parquet.Int32 {
		return int64(v.Int32())
	}
	return v.Int64()
}

// unscaled reads a decimal's digits, which are an integer or big-endian bytes in two's complement.
func unscaled(v parquet.Value) float64 {
	if v.Kind() == parquet.Int32 || v.Kind() == parquet.Int64 {
		return float64(integer(v))
	}
	raw := v.ByteArray()
	n := new(big.Int).SetBytes(raw)
	if len(raw) > 0 && int8(raw[0]) < 0 {
		n.Sub(n, new(big.Int).Lsh(big.NewInt(1), uint(8*len(raw))))
	}
	digits, _ := n.Float64()
	return digits
}

func sinceEpoch(v parquet.Value, unit format.TimeUnit) time.Time {
	step := unit.Value.Duration()
	perSecond := int64(time.Second / step)
	return time.Unix(integer(v)/perSecond, integer(v)%perSecond*int64(step)).UTC()
}

// spellJulian reads the timestamps of Spark and Impala: nanoseconds, then a Julian day.
func spellJulian(v parquet.Value) string {
	const unixEpoch = 2_440_588
	parts := v.Int96()
	return spellMoment(time.Unix(0, int64(parts[1])<<32|int64(parts[0])).UTC().AddDate(0, 0, int(parts[2])-unixEpoch))
}

// spellBytes returns text as it is. Of other bytes it gives enough to show a UUID, and not a whole picture.
func spellBytes(v parquet.Value) string {
	const uuidSize = 16
	raw := v.ByteArray()
	if utf8.Valid(raw) {
		return string(raw)
	}
	return hex.EncodeToString(raw[:min(len(raw), uuidSize)])
}
