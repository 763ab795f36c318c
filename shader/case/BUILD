load("//tools:rules.bzl", "wd_library")

wd_library(
    name = "case",
    deps = [
        "//base",
        "//shader",
        "//third_party:fmt",
    ],
)
