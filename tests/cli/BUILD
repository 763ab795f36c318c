load("//tools:rules.bzl", "wd_test")

wd_test(
    name = "cli_test",
    size = "medium",
    timeout = "long",
    srcs = [
        "base_test.cc",
        "campaign_test.cc",
        "causes_test.cc",
        "check_test.cc",
        "command.h",
        "export_test.cc",
        "false_pass_test.cc",
        "files_test.cc",
        "kernels_test.cc",
        "mesa_test.cc",
        "safety_test.cc",
        "waves_test.cc",
    ],
    data = glob(["stored/**"]) + [
        "opencl/kernels.cl",
        "//cli:wavediff",
        "//corpus:aco",
        "//corpus:faults",
        "//corpus:known",
        "//corpus:llvm",
        "//corpus:renderer",
        "//fuzz:differential_fuzzer",
        "//tests/conform:scripts",
    ],
    shard_count = 4,
    deps = [
        "//base",
        "//third_party:fmt",
    ],
)
