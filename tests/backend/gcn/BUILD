load("//tools:rules.bzl", "wd_test")

wd_test(
    name = "gcn_test",
    srcs = glob([
        "*.cc",
        "*.h",
    ]),
    deps = [
        "//backend:builtin",
        "//backend/common",
        "//fuzz/generator",
        "//harness",
        "//isa",
        "//isa/gcn",
        "//shader",
        "//shader/case",
        "//tests/isa/gcn:llvm_assembler",
        "//third_party:fmt",
    ],
)
