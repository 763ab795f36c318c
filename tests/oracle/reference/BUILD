load("//tools:rules.bzl", "wd_test")

wd_test(
    name = "reference_test",
    srcs = glob([
        "*.cc",
        "*.h",
    ]),
    deps = [
        "//oracle/fixed",
        "//oracle/reference",
        "//shader",
        "//third_party:fmt",
    ],
)
