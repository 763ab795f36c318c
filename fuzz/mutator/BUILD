load("//tools:rules.bzl", "wd_library")

wd_library(
    name = "mutator",
    deps = [
        "//fuzz/generator",
        "//glsl",
        "//shader",
    ],
)
