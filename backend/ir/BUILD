load("//tools:rules.bzl", "wd_library")

wd_library(
    name = "ir",
    srcs = glob(["*.cc"]),
    hdrs = glob(["*.h"]),
    guides_fuzzer = True,
    visibility = ["//tools:backend_and_above"],
    deps = [
        "//backend/common",
        "//isa",
        "//shader",
        "//third_party:fmt",
    ],
)
