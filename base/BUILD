load("//tools:rules.bzl", "wd_library")

wd_library(
    name = "base",
    deps = [
        "//third_party:fmt",
        "//third_party:xxhash",
        "//third_party:zip",
    ],
)
