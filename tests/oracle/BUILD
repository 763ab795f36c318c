load("//tools:rules.bzl", "wd_library")

wd_library(
    name = "opcode_cases",
    testonly = True,
    deps = [
        "//base",
        "//third_party:fmt",
        "//third_party:gtest",
    ],
)
