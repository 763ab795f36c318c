load("//tools:rules.bzl", "wd_library")

wd_library(
    name = "compare",
    deps = [
        "//isa",
        "//oracle/common",
        "//shader",
        "//third_party:fmt",
    ],
)
