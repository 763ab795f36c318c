load("//tools:rules.bzl", "wd_test")

wd_test(
    name = "gcn_test",
    srcs = glob([
        "*.cc",
        "*.h",
    ]),
    deps = [
        "//backend/builtin",
        "//base",
        "//check",
        "//fuzz/generator",
        "//isa/gcn",
        "//shader",
        "//tests/isa/gcn:llvm_assembler",
        "//third_party:fmt",
    ],
)
