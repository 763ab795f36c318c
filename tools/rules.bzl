"""The project's C++ rules: native ones with its warnings and floating-point flags."""

# Without -ffp-contract=off the host compiler could fuse the arithmetic of the models.
COPTS = [
    "-Wall",
    "-Wextra",
    "-Werror",
    "-Wno-missing-designated-field-initializers",
    "-ffp-contract=off",
    "-fno-math-errno",
    "-gline-tables-only",
]

def wd_library(name, guides_fuzzer = False, copts = [], deps = [], **kwargs):
    """A library. With guides_fuzzer, libFuzzer sees the coverage of its code."""
    if guides_fuzzer:
        copts = copts + ["-fsanitize-coverage=inline-8bit-counters,pc-table"]
        deps = deps + ["//third_party:coverage_hooks"]
    native.cc_library(name = name, copts = COPTS + copts, deps = deps, linkstatic = True, **kwargs)

def wd_binary(name, copts = [], **kwargs):
    """A program."""
    native.cc_binary(name = name, copts = COPTS + copts, **kwargs)

def wd_test(name, deps = [], copts = [], size = "small", timeout = "moderate", **kwargs):
    """A GoogleTest suite. Its own code is not optimised, which halves its build time."""
    native.cc_test(
        name = name,
        size = size,
        timeout = timeout,
        copts = COPTS + ["-O0", "-U_FORTIFY_SOURCE"] + copts,
        deps = deps + ["//third_party:gtest"],
        **kwargs
    )
