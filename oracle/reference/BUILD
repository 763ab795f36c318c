load("//tools:rules.bzl", "wd_library")

wd_library(
    name = "reference",
    srcs = glob(["*.cc"]),
    hdrs = glob(["*.h"]),
    visibility = ["//tools:oracle_and_above"],
    deps = [
        "//isa",
        "//oracle/common",
        "//oracle/fixed",
        "//shader",
        "//third_party:fmt",
    ],
)
