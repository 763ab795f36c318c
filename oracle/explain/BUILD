load("//tools:rules.bzl", "wd_library")

wd_library(
    name = "explain",
    deps = ["//oracle/common"],
)
