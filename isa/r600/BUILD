load("//tools:rules.bzl", "wd_library")

wd_library(
    name = "r600",
    srcs = glob(["*.cc"]),
    hdrs = glob(["*.h"]),
    visibility = ["//tools:above_base"],
    deps = [
        "//isa",
        "//third_party:fmt",
    ],
)
