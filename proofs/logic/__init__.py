"""The trusted logic: terms, their SMT-LIB text, the kernel, and the tracer. It knows nothing of games."""
