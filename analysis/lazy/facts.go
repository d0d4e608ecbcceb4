package lazy

import "sync/atomic"

// Facts remembers up to 31 answers about an immutable value, in no more room than its padding often has.
// It is safe for concurrent use. The zero value knows nothing.
type Facts struct{ bits uint32 }

const known = 1 << 31

// Get returns a bit for each answer. Only the first calls run find.
func (f *Facts) Get(find func() uint32) uint32 {
	bits := atomic.LoadUint32(&f.bits)
	if bits == 0 {
		bits = find() | known
		atomic.StoreUint32(&f.bits, bits)
	}
	return bits &^ known
}

// Copy returns what is known so far, for another value that has the same answers.
func (f *Facts) Copy() Facts { return Facts{atomic.LoadUint32(&f.bits)} }
