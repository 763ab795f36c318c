load("//tools:rules.bzl", "wd_test")

wd_test(
    name = "shader_test",
    srcs = glob(["*.cc"]),
    deps = [
        "//base",
        "//shader",
        "//shader/case",
        "//shader/source",
    ],
)
