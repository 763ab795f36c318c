load("//tools:rules.bzl", "wd_library")

wd_library(
    name = "r600",
    deps = [
        "//oracle/common",
        "//oracle/explain",
        "//oracle/r600",
    ],
)
