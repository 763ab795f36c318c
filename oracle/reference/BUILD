load("//tools:rules.bzl", "wd_library")

wd_library(
    name = "reference",
    deps = [
        "//base",
        "//isa",
        "//oracle/common",
        "//oracle/texture",
        "//shader",
        "//third_party:fmt",
    ],
)
