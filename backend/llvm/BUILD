load("//tools:rules.bzl", "wd_library")

wd_library(
    name = "llvm",
    srcs = glob(["*.cc"]),
    hdrs = glob(["*.h"]),
    visibility = ["//tools:backend_and_above"],
    deps = [
        "//backend:compiler",
        "//backend/common",
        "//backend/ir",
        "//backend/llvm/r600",
        "//isa",
        "//isa/gcn",
        "//shader",
        "//third_party:elf",
        "//third_party:fmt",
    ],
)
