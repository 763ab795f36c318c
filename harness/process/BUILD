load("//tools:rules.bzl", "wd_library")

wd_library(
    name = "process",
    srcs = glob(["*.cc"]),
    hdrs = glob(["*.h"]),
    visibility = ["//tools:backend_and_above"],
    deps = [
        "//shader",
        "//third_party:fmt",
        "//third_party:xxhash",
    ],
)
