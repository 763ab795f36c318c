load("//tools:rules.bzl", "wd_test")

wd_test(
    name = "r600_test",
    srcs = glob([
        "*.cc",
        "*.h",
    ]),
    data = glob(["opcodes/*.txt"]),
    deps = [
        "//base",
        "//isa/r600",
        "//oracle/explain",
        "//oracle/explain/r600",
        "//oracle/r600",
        "//tests/oracle:opcode_cases",
    ],
)
