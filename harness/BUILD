load("//tools:rules.bzl", "wd_library")

wd_library(
    name = "harness",
    srcs = glob(["*.cc"]),
    hdrs = glob(["*.h"]),
    visibility = ["//tools:harness_and_above"],
    deps = [
        "//backend:drivers",
        "//backend/common",
        "//harness/process",
        "//isa",
        "//isa/gcn",
        "//isa/r600",
        "//oracle/common",
        "//oracle/compare",
        "//oracle/gcn",
        "//oracle/r600",
        "//oracle/reference",
        "//shader",
        "//shader/case",
        "//shader/legacy",
        "//third_party:fmt",
    ],
)
