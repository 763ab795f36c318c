load("//tools:rules.bzl", "wd_library")

wd_library(
    name = "amdgpu",
    deps = [
        "//base",
        "//isa",
        "//isa/gcn",
        "//oracle/common",
        "//oracle/texture",
        "//shader",
        "//third_party:fmt",
    ],
)
