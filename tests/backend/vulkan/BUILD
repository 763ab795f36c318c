load("//tools:rules.bzl", "wd_test")

wd_test(
    name = "zeroed_memory_test",
    srcs = ["zeroed_memory_test.cc"],
    deps = ["//backend/vulkan"],
)
