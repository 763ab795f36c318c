load("//tools:rules.bzl", "wd_library")

wd_library(
    name = "amdgpu",
    deps = [
        "//oracle/amdgpu",
        "//oracle/common",
        "//oracle/explain",
    ],
)
