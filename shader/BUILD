load("//tools:rules.bzl", "wd_library")

wd_library(
    name = "shader",
    deps = [
        "//base",
        "//glsl",
        "//third_party:fmt",
        "//third_party:glslang",
    ],
)
