load("//tools:rules.bzl", "wd_library")

wd_library(
    name = "compiler",
    hdrs = [
        "compiler.h",
        "kernel_compiler.h",
    ],
    deps = [
        "//backend/common",
        "//base",
        "//isa",
        "//shader",
    ],
)

wd_library(
    name = "drivers",
    srcs = ["drivers.cc"],
    hdrs = ["drivers.h"],
    deps = [
        ":compiler",
        "//backend/aco",
        "//backend/builtin",
        "//backend/llvm",
        "//base",
        "//third_party:fmt",
    ],
)
