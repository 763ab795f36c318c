load("//tools:rules.bzl", "wd_test")

wd_test(
    name = "compare_test",
    srcs = ["compare_test.cc"],
    deps = [
        "//oracle/compare",
        "//shader",
    ],
)
