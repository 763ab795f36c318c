load("//tools:rules.bzl", "wd_library")

wd_library(
    name = "legacy",
    srcs = glob(["*.cc"]),
    hdrs = glob(["*.h"]),
    visibility = ["//tools:harness_and_above"],
    deps = [
        "//shader",
        "//third_party:fmt",
    ],
)
