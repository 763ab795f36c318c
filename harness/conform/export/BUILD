load("//tools:rules.bzl", "wd_library")

wd_library(
    name = "export",
    srcs = glob(["*.cc"]),
    hdrs = glob(["*.h"]),
    visibility = ["//tools:harness_and_above"],
    deps = [
        "//harness",
        "//harness/conform",
        "//harness/process",
        "//oracle/compare",
        "//oracle/reference",
        "//shader",
        "//shader/case",
        "//shader/legacy",
        "//third_party:fmt",
    ],
)
