load("//tools:rules.bzl", "wd_library")

wd_library(
    name = "emit",
    deps = [
        "//backend:compiler",
        "//backend/common",
        "//backend/ir",
        "//backend/llvm/emit/r600",
        "//base",
        "//isa",
        "//isa/gcn",
        "//shader",
        "//third_party:fmt",
    ],
)
