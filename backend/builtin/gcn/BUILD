load("//tools:rules.bzl", "wd_library")

exports_files(
    glob(["*.cc"]),
    visibility = ["//tests/benchmarks/mutants:__pkg__"],
)

wd_library(
    name = "gcn",
    guides_fuzzer = True,
    deps = [
        "//backend/common",
        "//backend/ir",
        "//base",
        "//isa",
        "//isa/gcn",
    ],
)
