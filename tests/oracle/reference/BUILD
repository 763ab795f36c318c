load("//tools:rules.bzl", "wd_test")

wd_test(
    name = "reference_test",
    srcs = glob([
        "*.cc",
        "*.h",
    ]),
    deps = [
        "//base",
        "//oracle/reference",
        "//oracle/texture",
        "//shader",
        "//shader/case",
        "//third_party:fmt",
    ],
)
