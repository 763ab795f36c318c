load("//tools:rules.bzl", "wd_test")

wd_test(
    name = "guards_test",
    srcs = ["guards_test.cc"],
    data = glob(["shaders/*"]),
    deps = [
        "//backend:drivers",
        "//base",
        "//check",
        "//isa/gcn",
        "//third_party:fmt",
    ],
)
