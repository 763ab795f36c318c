load("//tools:rules.bzl", "wd_library")

wd_library(
    name = "export",
    deps = [
        "//base",
        "//check",
        "//conform",
        "//conform/device",
        "//conform/script",
        "//glsl",
        "//oracle/common",
        "//shader",
        "//shader/case",
        "//third_party:fmt",
    ],
)
