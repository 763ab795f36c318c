load("//tools:rules.bzl", "wd_library")

wd_library(
    name = "mutator",
    visibility = ["//triage/reducer:__pkg__"],
    deps = [
        "//fuzz/generator",
        "//glsl",
        "//shader",
    ],
)
