load("//tools:rules.bzl", "wd_library")

wd_library(
    name = "common",
    deps = [
        "//base",
        "//isa",
        "//shader",
    ],
)
