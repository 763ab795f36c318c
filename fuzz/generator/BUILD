load("//tools:rules.bzl", "wd_library")

wd_library(
    name = "generator",
    deps = [
        "//base",
        "//glsl",
        "//shader",
        "//third_party:fmt",
    ],
)
