load("//tools:rules.bzl", "wd_library")

wd_library(
    name = "r600",
    srcs = glob(["*.cc"]),
    hdrs = glob(["*.h"]),
    guides_fuzzer = True,
    visibility = ["//tools:backend_and_above"],
    deps = [
        "//backend/common",
        "//backend/ir",
        "//isa",
        "//isa/r600",
        "//shader",
    ],
)
