load("//tools:rules.bzl", "wd_library")

wd_library(
    name = "texture",
    deps = ["//shader"],
)
