load("//tools:rules.bzl", "wd_library")

wd_library(
    name = "compare",
    deps = [
        "//base",
        "//isa",
        "//oracle/common",
        "//oracle/explain",
        "//shader",
        "//third_party:fmt",
    ],
)
