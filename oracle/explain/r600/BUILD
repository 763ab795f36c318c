load("//tools:rules.bzl", "wd_library")

wd_library(
    name = "r600",
    deps = [
        "//oracle/common",
        "//oracle/r600",
        "//third_party:fmt",
    ],
)
