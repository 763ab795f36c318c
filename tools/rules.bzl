"""The project's C++ rules: the usual ones with its warnings and floating-point flags."""

load("@rules_cc//cc:defs.bzl", "cc_binary", "cc_library", "cc_test")
load("@wavediff_system//:found.bzl", "HAS_PREFIX")

# Without -ffp-contract=off the host compiler could fuse the arithmetic of the models.
_COPTS = [
    "-Wall",
    "-Wextra",
    "-Werror",
    "-Wno-missing-designated-field-initializers",
    "-ffp-contract=off",
    "-fno-math-errno",
    "-gline-tables-only",
]

# What each top folder may depend on, besides itself. A mistake in code that backend/ and oracle/
# shared would cancel out, so neither sees the other.
_BELOW_CHECK = ["base", "glsl", "shader", "isa", "backend", "oracle"]
_MAY_USE = {
    "base": [],
    "glsl": ["base"],
    "shader": ["base", "glsl"],
    "isa": ["base"],
    "backend": ["base", "shader", "isa"],
    "oracle": ["base", "shader", "isa"],
    "check": _BELOW_CHECK,
    "conform": _BELOW_CHECK + ["check"],
    "fuzz": _BELOW_CHECK + ["check"],
    "triage": _BELOW_CHECK + ["check", "conform"],
    "cli": _BELOW_CHECK + ["check", "conform", "fuzz", "triage"],
}

# Any file may include a library that is all headers, so every target sees the prefix.
_PREFIX = ["@wavediff_system//:prefix"] if HAS_PREFIX else []

def _copts():
    # Another workspace does not read our .bazelrc, and should not be stopped by a new warning.
    is_dependency = native.repository_name() != "@"
    return _COPTS + (["-std=c++20", "-Wno-error"] if is_dependency else [])

def _visibility():
    folder = native.package_name().split("/")[0]
    users = [user for user, used in _MAY_USE.items() if folder in used + [user]]
    return ["//%s:__subpackages__" % user for user in users + ["tests"]]

def wd_library(name, srcs = None, hdrs = None, guides_fuzzer = False, copts = [], deps = [], visibility = [], **kwargs):
    """A library, by default of its whole folder. With guides_fuzzer, libFuzzer sees its coverage."""
    if srcs == None and hdrs == None:
        srcs = native.glob(["*.cc"], allow_empty = True)
        hdrs = native.glob(["*.h", "*.inc"], allow_empty = True)
    if guides_fuzzer:
        copts = copts + ["-fsanitize-coverage=inline-8bit-counters,pc-table"]
        deps = deps + ["//third_party:coverage_hooks"]
    cc_library(
        name = name,
        srcs = srcs or [],
        hdrs = hdrs or [],
        copts = _copts() + copts,
        deps = deps + _PREFIX,
        linkstatic = True,
        visibility = _visibility() + visibility,
        **kwargs
    )

def wd_binary(name, copts = [], deps = [], **kwargs):
    """A program."""
    cc_binary(name = name, copts = _copts() + copts, deps = deps + _PREFIX, **kwargs)

def wd_test(name, deps = [], copts = [], size = "small", timeout = "moderate", **kwargs):
    """A GoogleTest suite. Its own code is not optimised, which halves its build time."""
    cc_test(
        name = name,
        size = size,
        timeout = timeout,
        copts = _copts() + ["-O0", "-U_FORTIFY_SOURCE"] + copts,
        deps = deps + ["//third_party:gtest"] + _PREFIX,
        **kwargs
    )
