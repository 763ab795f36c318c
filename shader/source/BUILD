load("//tools:rules.bzl", "wd_library")

wd_library(
    name = "source",
    deps = [
        "//base",
        "//shader",
        "//shader/case",
        "//shader/legacy",
        "//third_party:fmt",
        "//third_party:glslang",
    ],
)
