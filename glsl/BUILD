load("//tools:rules.bzl", "wd_library")

wd_library(
    name = "glsl",
    deps = [
        "//base",
        "//third_party:fmt",
    ],
)
