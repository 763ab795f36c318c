load("//tools:rules.bzl", "wd_library")

wd_library(
    name = "legacy",
    deps = [
        "//base",
        "//glsl",
        "//third_party:fmt",
    ],
)
