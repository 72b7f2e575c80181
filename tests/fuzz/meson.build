# `run` builds the fuzzer with clang. This only keeps the harness compiling.
static_library('fuzz-readers', 'fuzz-readers.c', dependencies: engine)
