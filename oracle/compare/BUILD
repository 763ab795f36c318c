load("//tools:rules.bzl", "wd_library")

wd_library(
    name = "compare",
    srcs = glob(["*.cc"]),
    hdrs = glob(["*.h"]),
    visibility = ["//tools:harness_and_above"],
    deps = [
        "//isa",
        "//oracle/common",
        "//shader",
        "//third_party:fmt",
    ],
)
