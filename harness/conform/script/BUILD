load("//tools:rules.bzl", "wd_library")

wd_library(
    name = "script",
    srcs = glob(["*.cc"]),
    hdrs = glob(["*.h"]),
    visibility = ["//tools:harness_and_above"],
    deps = [
        "//oracle/raster",
        "//shader",
        "//third_party:fmt",
    ],
)
