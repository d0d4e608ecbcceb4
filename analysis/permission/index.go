package permission

import (
	"iter"
	"math/bits"
	"slices"
	"strings"
	"sync"

	"settings-ls/schema"
)

// An index finds the few rules that might match a call or cover a rule. Each
// rule is filed under one of its grams, the least used so far.
type index struct {
	rules []*Rule
	// used has a bit for each gram that a rule is filed under. It is sparse, so it turns most other grams away.
	used    []uint64
	buckets []bucket
	entries []entry // one for each rule, by position
	// shift turns a gram's hash into its bit in used.
	shift uint8
	// unfiled are the positions of rules that have no gram, or that match a parameter.
	unfiled []int32
	// deniesReading is set if a deny rule has a path for Read.
	deniesReading bool
	// roots are the terms of the folders that path rules start from.
	roots map[string]*terms

	// exactAsks holds the last word of each ask rule that spells out a command.
	findExactAsks sync.Once
	exactAsks     map[glob]bool
}

const bitsPerBucket = 16

type bucket struct{ first, size int32 } // first is a position plus one

type entry struct {
	signature uint64
	gram      gram
	next      int32
}

// Prepare builds the index now instead of at the first question, for a caller with a thread to spare.
func (p *Policy) Prepare() { p.indexed() }

func (p *Policy) indexed() *index {
	p = p.indexOwner()
	p.buildIndex.Do(func() { p.index = newIndex(p) })
	return p.index
}

func newIndex(p *Policy) *index {
	buckets := 1 << bits.Len(uint(len(p.Rules)|2))
	x := &index{
		rules: p.Rules, used: make([]uint64, buckets*bitsPerBucket/64), buckets: make([]bucket, buckets), entries: make([]entry, len(p.Rules)),
		shift: uint8(bits.LeadingZeros32(uint32(buckets*bitsPerBucket - 1))), roots: map[string]*terms{},
	}
	for _, rule := range p.Rules {
		if rule.Kind != Path || rule.Dead() {
			continue
		}
		x.deniesReading = x.deniesReading || rule.List == Deny && rule.Tool == "Read"
		root := p.rootOf(rule)
		if _, ok := x.roots[root]; !ok {
			x.roots[root] = new(termsOf(string(literal(p.foldPath(root)))))
		}
	}
	// Leaving repeats out keeps a file of identical rules from costing quadratic time.
	seen, lastException := make([]int32, 2*buckets), int32(0)
	for i, rule := range p.Rules {
		position := int32(i)
		if rule.Exception {
			lastException = position + 1
		} else if !rule.Dead() {
			// After an exception, a repeated path is no repeat (tidy/repeat-after-exception).
			if earlier := x.cellFor(rule, seen); *earlier == 0 || rule.Kind == Path && *earlier < lastException && p.has(schema.RepeatsUndoExceptions) {
				*earlier = position + 1
				x.file(position)
			}
		}
	}
	return x
}

// cellFor returns the rule's cell in a hash table of positions plus one. Repeats
// of a rule in one list of one file share a cell.
func (x *index) cellFor(rule *Rule, table []int32) *int32 {
	for slot := rule.hash; ; slot++ {
		cell := &table[slot&uint64(len(table)-1)]
		if *cell == 0 || x.rules[*cell-1].hash == rule.hash && x.rules[*cell-1].Text == rule.Text && sameList(x.rules[*cell-1], rule) {
			return cell
		}
	}
}

func sameList(a, b *Rule) bool {
	return a.List == b.List && a.Span.File == b.Span.File && a.Anchor == b.Anchor
}

func (x *index) file(position int32) {
	rule := x.rules[position]
	if len(rule.terms.grams) == 0 || rule.Param != "" && rule.Kind != Parameter {
		x.unfiled = append(x.unfiled, position)
		return
	}
	var best *bucket
	e := &x.entries[position]
	// Later words tend to be the distinctive ones.
	for _, g := range slices.Backward(rule.terms.grams) {
		if !x.mayHave(g) {
			best, e.gram = x.bucketOf(g), g
			break
		}
		if b := x.bucketOf(g); best == nil || b.size < best.size {
			best, e.gram = b, g
		}
	}
	bit := e.gram.hash() >> x.shift
	x.used[bit/64] |= 1 << (bit % 64)
	e.signature, e.next = rule.terms.signature, best.first
	best.first = position + 1
	best.size++
}

func (x *index) mayHave(g gram) bool {
	bit := g.hash() >> x.shift
	return x.used[bit/64]&(1<<(bit%64)) != 0
}

func (x *index) bucketOf(g gram) *bucket { return &x.buckets[g.hash()>>x.shift/bitsPerBucket] }

// noTerms is for a question that has only one text.
var noTerms = new(terms)

// candidates yields, once each, the positions of the rules whose terms may all be among those of a and b.
func (x *index) candidates(a, b *terms) iter.Seq[int32] {
	return func(yield func(int32) bool) {
		for _, position := range x.unfiled {
			rule := x.rules[position]
			possible := rule.Param != "" || strings.Contains(a.text, rule.terms.word) || strings.Contains(b.text, rule.terms.word)
			if possible && !yield(position) {
				return
			}
		}
		absent := ^(a.signature | b.signature)
		for n, grams := range [...][]gram{a.grams, b.grams} {
			for i, g := range grams {
				if !x.mayHave(g) {
					continue
				}
				for next := x.bucketOf(g).first; next != 0; {
					e, position := &x.entries[next-1], next-1
					next = e.next
					if e.gram != g || e.signature&absent != 0 {
						continue
					}
					if slices.Contains(grams[:i], g) || n > 0 && slices.Contains(a.grams, g) {
						break
					}
					if x.rules[position].terms.among(a, b) && !yield(position) {
						return
					}
				}
			}
		}
	}
}
