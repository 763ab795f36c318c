load("//tools:rules.bzl", "wd_test")

wd_test(
    name = "language_test",
    srcs = glob([
        "*.cc",
        "*.h",
    ]),
    data = ["//corpus:renderer"],
    deps = [
        "//base",
        "//fuzz/generator",
        "//fuzz/mutator",
        "//glsl",
        "//oracle/compare",
        "//oracle/reference",
        "//shader",
        "//shader/case",
        "//triage/reducer",
    ],
)
