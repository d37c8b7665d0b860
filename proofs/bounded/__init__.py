"""Z3 encodings of the rules on every instance up to a size. They share nothing with the unbounded proofs."""
