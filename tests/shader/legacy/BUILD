load("//tools:rules.bzl", "wd_test")

wd_test(
    name = "legacy_test",
    srcs = ["legacy_test.cc"],
    deps = [
        "//base",
        "//shader",
        "//shader/legacy",
        "//shader/source",
    ],
)
