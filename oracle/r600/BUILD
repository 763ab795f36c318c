load("//tools:rules.bzl", "wd_library")

wd_library(
    name = "r600",
    deps = [
        "//base",
        "//isa",
        "//isa/r600",
        "//oracle/common",
        "//oracle/texture",
        "//shader",
        "//third_party:fmt",
    ],
)
