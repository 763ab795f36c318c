load("//tools:rules.bzl", "wd_test")

wd_test(
    name = "gcn_test",
    srcs = glob([
        "*.cc",
        "*.h",
    ]),
    deps = [
        "//base",
        "//isa/gcn",
        "//oracle/amdgpu",
        "//oracle/explain/amdgpu",
        "//tests/isa/gcn:llvm_assembler",
        "//third_party:fmt",
    ],
)
