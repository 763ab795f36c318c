load("//tools:rules.bzl", "wd_test")

wd_test(
    name = "harness_test",
    srcs = ["harness_test.cc"],
    deps = ["//harness"],
)

wd_test(
    name = "verdict_test",
    srcs = ["verdict_test.cc"],
    deps = ["//harness"],
)

wd_test(
    name = "corpus_test",
    srcs = ["corpus_test.cc"],
    data = [
        "//corpus:faults",
        "//corpus:known",
        "//corpus:llvm",
        "//corpus:llvm_ir",
        "//corpus:regressions",
        "//corpus:renderer",
    ],
    deps = [
        "//backend/llvm",
        "//harness",
    ],
)
