package device

import (
	"encoding/binary"

	"settings-ls/analysis/jsonc"
	"settings-ls/analysis/vfs"
)

const errPastLimit = Error("a property list over 256 levels, 200,000 keys and values, or 2 MiB with its repeats written out")

// A binaryList measures a binary property list before the library decodes it: a
// small one can hold itself, or repeat and overlap its parts without bound.
type binaryList struct {
	data                       []byte
	offsetSize, refSize, table uint64
	values, size               uint64
}

// isWithinLimits leaves it to the library to refuse a list that is malformed.
func isWithinLimits(data []byte) bool {
	const trailerSize = 32
	if len(data) < trailerSize {
		return true
	}
	trailer := data[len(data)-trailerSize:]
	list := &binaryList{data: data, offsetSize: uint64(trailer[6]), refSize: uint64(trailer[7]), table: binary.BigEndian.Uint64(trailer[24:])}
	return list.fits(binary.BigEndian.Uint64(trailer[16:]), 0)
}

// number reads a big-endian number, of which it keeps the last eight bytes as the library does.
func (l *binaryList) number(at, size uint64) (n uint64) {
	for i := at + size - min(size, 8); i < at+size && i < uint64(len(l.data)); i++ {
		n = n<<8 | uint64(l.data[i])
	}
	return n
}

func (l *binaryList) fits(ref uint64, depth int) bool {
	const data, array, dictionary, longCount = 0x4, 0xa, 0xd, 0xf
	at := l.number(l.table+ref*l.offsetSize, l.offsetSize)
	marker := l.number(at, 1)
	kind, count, content := marker>>4, marker&0xf, at+1
	if kind >= data && count == longCount {
		size := uint64(1) << (l.number(content, 1) & 0xf)
		count, content = min(l.number(content+1, size), vfs.MaxFileSize), content+1+size
	}
	if l.values, l.size = l.values+1, l.size+count; depth > jsonc.MaxDepth || l.values > jsonc.MaxNodes || l.size >= vfs.MaxFileSize {
		return false
	}
	if kind == dictionary {
		count *= 2
	} else if kind != array {
		return true
	}
	for i := range count {
		if !l.fits(l.number(content+i*l.refSize, l.refSize), depth+1) {
			return false
		}
	}
	return true
}
