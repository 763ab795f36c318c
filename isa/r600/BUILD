load("//tools:rules.bzl", "wd_library")

wd_library(
    name = "r600",
    deps = [
        "//isa",
        "//third_party:fmt",
    ],
)
