load("//tools:rules.bzl", "wd_test")

wd_test(
    name = "check_test",
    srcs = ["check_test.cc"],
    deps = [
        "//base",
        "//check",
    ],
)

wd_test(
    name = "verdict_test",
    srcs = ["verdict_test.cc"],
    deps = ["//check"],
)

wd_test(
    name = "corpus_test",
    srcs = ["corpus_test.cc"],
    data = [
        "//corpus:aco",
        "//corpus:faults",
        "//corpus:known",
        "//corpus:llvm",
        "//corpus:regressions",
        "//corpus:renderer",
    ],
    deps = [
        "//base",
        "//check",
    ],
)
