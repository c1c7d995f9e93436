package ingest

import "github.com/parquet-go/parquet-go/encoding/thrift"

// deepestThrift is several times the nesting of Parquet's own structures.
const deepestThrift = 32

func thriftReader(raw []byte) thrift.BytesReader {
	return new(thrift.CompactProtocol).NewReaderFromBytes(raw)
}

// walkThrift steps over a value without keeping it, to see that its lists are as long as they say and its nesting ends.
// The decoder checks neither, and running out of memory or stack cannot be recovered from.
func walkThrift(r thrift.Reader, t thrift.Type, depth int) (err error) {
	if depth > deepestThrift {
		return errBadParquet
	}
	switch t {
	case thrift.TRUE, thrift.FALSE, thrift.I8:
		_, err = r.ReadInt8()
	case thrift.I16, thrift.I32, thrift.I64:
		_, err = r.ReadInt64()
	case thrift.DOUBLE:
		_, err = r.ReadFloat64()
	case thrift.BINARY:
		_, err = r.ReadBytes()
	case thrift.LIST:
		var list thrift.List
		for list, err = r.ReadList(); err == nil && list.Size > 0; list.Size-- {
			err = walkThrift(r, list.Type, depth+1)
		}
	case thrift.STRUCT:
		err = walkFields(r, depth+1)
	default:
		err = errBadParquet
	}
	return err
}

func walkFields(r thrift.Reader, depth int) error {
	for {
		field, err := r.ReadField()
		if err != nil || field.Type == thrift.STOP {
			return err
		}
		if field.Type == thrift.TRUE || field.Type == thrift.FALSE { // the type is the value
			continue
		}
		if err := walkThrift(r, field.Type, depth); err != nil {
			return err
		}
	}
}
