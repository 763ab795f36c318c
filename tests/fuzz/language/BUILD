load("//tools:rules.bzl", "wd_test")

wd_test(
    name = "language_test",
    srcs = glob([
        "*.cc",
        "*.h",
    ]),
    data = ["//corpus:renderer"],
    deps = [
        "//fuzz/generator",
        "//fuzz/mutator",
        "//fuzz/reducer",
        "//fuzz/syntax",
        "//oracle/compare",
        "//oracle/reference",
        "//shader",
        "//shader/case",
    ],
)
