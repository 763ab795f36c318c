load("//tools:rules.bzl", "wd_binary")
wd_binary(name = "irtool", srcs = ["irtool.cc"], deps = ["//backend:builtin", "//shader"])
wd_binary(name = "lltool", srcs = ["lltool.cc"], deps = ["//backend/llvm", "//shader"])
