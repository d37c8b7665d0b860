"""The proofs, one topic a module. None of this is trusted: the kernel checks whatever it describes."""
