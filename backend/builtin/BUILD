load("//tools:rules.bzl", "wd_library")

wd_library(
    name = "builtin",
    deps = [
        "//backend:compiler",
        "//backend/builtin/gcn",
        "//backend/builtin/r600",
        "//backend/common",
        "//backend/elf",
        "//backend/ir",
        "//base",
        "//isa",
    ],
)
