load("//tools:rules.bzl", "wd_test")

wd_test(
    name = "gcn_test",
    srcs = glob([
        "*.cc",
        "*.h",
    ]),
    data = glob(["opcodes/*.txt"]),
    deps = [
        "//base",
        "//isa/gcn",
        "//oracle/amdgpu",
        "//oracle/explain/amdgpu",
        "//tests/isa/gcn:llvm_assembler",
        "//tests/oracle:opcode_cases",
        "//third_party:fmt",
    ],
)
