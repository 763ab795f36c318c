load("//tools:rules.bzl", "wd_library")

wd_library(
    name = "gcn",
    deps = [
        "//isa",
        "//third_party:fmt",
    ],
)
