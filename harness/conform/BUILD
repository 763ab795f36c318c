load("//tools:rules.bzl", "wd_library")

wd_library(
    name = "conform",
    srcs = glob(["*.cc"]),
    hdrs = glob(["*.h"]),
    visibility = ["//tools:harness_and_above"],
    deps = [
        "//backend/common",
        "//harness",
        "//harness/conform/script",
        "//harness/process",
        "//isa",
        "//oracle/common",
        "//oracle/raster",
        "//oracle/reference",
        "//shader",
        "//shader/legacy",
        "//third_party:fmt",
        "//third_party:stb",
    ],
)
