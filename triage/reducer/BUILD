load("//tools:rules.bzl", "wd_library")

wd_library(
    name = "reducer",
    deps = [
        "//base",
        "//glsl",
        "//shader",
        "//shader/source",
        "//third_party:fmt",
    ],
)
