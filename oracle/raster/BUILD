load("//tools:rules.bzl", "wd_library")

wd_library(
    name = "raster",
    srcs = glob(["*.cc"]),
    hdrs = glob(["*.h"]),
    visibility = ["//tools:oracle_and_above"],
    deps = [
        "//oracle/common",
        "//shader",
    ],
)
