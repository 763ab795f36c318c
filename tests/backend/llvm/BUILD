load("//tools:rules.bzl", "wd_test")

wd_test(
    name = "llvm_test",
    srcs = glob(["*.cc"]),
    deps = [
        "//backend/elf",
        "//backend/llvm",
        "//backend/llvm/emit",
        "//base",
        "//fuzz/generator",
        "//shader",
    ],
)
