load("//tools:rules.bzl", "wd_library")

wd_library(
    name = "builtin",
    srcs = ["builtin.cc"],
    hdrs = ["builtin.h"],
    visibility = ["//tools:harness_and_above"],
    deps = [
        "//backend/common",
        "//backend/gcn",
        "//backend/ir",
        "//backend/r600",
        "//isa",
        "//shader",
    ],
)

wd_library(
    name = "compiler",
    hdrs = ["compiler.h"],
    visibility = ["//tools:backend_and_above"],
    deps = [
        "//backend/common",
        "//harness/process",
        "//isa",
    ],
)

wd_library(
    name = "drivers",
    srcs = [
        "builtin_driver.cc",
        "builtin_driver.h",
        "drivers.cc",
    ],
    hdrs = ["drivers.h"],
    visibility = ["//tools:harness_and_above"],
    deps = [
        ":builtin",
        ":compiler",
        "//backend/llvm",
        "//shader",
    ],
)
