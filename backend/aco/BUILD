load("//tools:rules.bzl", "wd_library")

wd_library(
    name = "aco",
    # The driver calls our ioctl; see kernel.cc.
    linkopts = ["-Wl,--export-dynamic-symbol=ioctl"],
    deps = [
        "//backend:compiler",
        "//backend/elf",
        "//backend/vulkan",
        "//base",
        "//isa",
        "//isa/gcn",
        "//shader",
        "//shader/case",
        "//third_party:dl",
        "//third_party:fmt",
    ],
)
