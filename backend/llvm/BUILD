load("//tools:rules.bzl", "wd_library")

wd_library(
    name = "llvm",
    deps = [
        "//backend:compiler",
        "//backend/elf",
        "//backend/ir",
        "//backend/llvm/emit",
        "//backend/llvm/emit/r600",
        "//base",
        "//isa",
        "//isa/gcn",
        "//third_party:fmt",
    ],
)
