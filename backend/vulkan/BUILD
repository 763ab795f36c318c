load("//tools:rules.bzl", "wd_library")

wd_library(
    name = "vulkan",
    deps = [
        "//base",
        "//shader",
        "//third_party:dl",
        "//third_party:fmt",
    ],
)
