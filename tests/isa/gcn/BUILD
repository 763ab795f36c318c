load("//tools:rules.bzl", "wd_library", "wd_test")

wd_library(
    name = "llvm_assembler",
    testonly = True,
    srcs = ["llvm_assembler.cc"],
    hdrs = ["llvm_assembler.h"],
    deps = [
        "//isa",
        "//isa/gcn",
        "//third_party:fmt",
    ],
)

wd_test(
    name = "gcn_test",
    srcs = ["encoding_test.cc"],
    deps = [
        ":llvm_assembler",
        "//base",
        "//isa/gcn",
    ],
)
