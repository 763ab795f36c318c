// Kernels, as IR and as machine code, and the compute chips.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "tests/cli/command.h"

namespace wavediff::cli {
namespace {

using nlohmann::json;
using testing::HasSubstr;

constexpr const char* kLlc = " --llc llc-22";

class Kernels : public CommandTest {
 protected:
  Kernels() { WriteKernel("%r = mul i32 %x, %n"); }

  // It stores %r, which `body` makes of its own word %x of the first buffer, in the second.
  void WriteKernel(const std::string& body, const std::string& rest = "") const {
    Write("k.ll", fmt::format(R"(target triple = "amdgcn-amd-amdhsa"
define amdgpu_kernel void @k(ptr addrspace(1) %in, ptr addrspace(1) %out, i32 %n) {{
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %from = getelementptr i32, ptr addrspace(1) %in, i32 %id
  %to = getelementptr i32, ptr addrspace(1) %out, i32 %id
  %x = load i32, ptr addrspace(1) %from
  {}
  store i32 %r, ptr addrspace(1) %to
  ret void
}}
{}
)",
                              body, rest));
  }

  Ran Run(const std::string& file, const std::string& options) const {
    return Wavediff("run " + file + kLlc +
                    " --workgroup-size 4 --arg buffer:1,2,3,4 --arg 'buffer:0*4' --arg 5 --json " +
                    options);
  }
  Ran Check(const std::string& options = "") const {
    return Wavediff(std::string("check k.ll --chip gfx942") + kLlc + " " + options);
  }

  // The code leaves its result in v4.
  json RunAssembly(const std::string& chip, const std::string& code) const {
    WriteKernel(fmt::format(
        R"(%r = call i32 asm "{}", "={{v4}},~{{v[0:3]}},~{{v5}},~{{v[6:7]}},~{{s[20:21]}},~{{a[0:3]}}"())",
        code));
    return Run("k.ll", "--chip " + chip).Line();
  }

  // An llc that gets `from` wrong at -O2.
  void WriteBrokenLlc(const std::string& from, const std::string& to) const {
    Write("bin/llc", fmt::format("#!/bin/bash\nif [[ \" $* \" == *' -O2 '* ]]; then sed 's/{}/{}/' "
                                 "| llc-22 \"$@\"; else llc-22 \"$@\"; fi\n",
                                 from, to));
  }
  void SetUp() override { ASSERT_EQ(Shell("mkdir bin").code, 0); }
};

TEST_F(Kernels, RunsInEveryFormOnEveryChip) {
  const std::vector<json> lines = Run("k.ll", "--chip all").Lines();
  EXPECT_EQ(lines.size(), 16);
  for (const json& line : lines) {
    EXPECT_EQ(line["verdict"], nullptr) << line;
    EXPECT_EQ(line["buffers"]["1"], json({5, 10, 15, 20})) << line;
  }
  ASSERT_EQ(Shell("llc-22 -mcpu=gfx1100 k.ll -o k.s && llc-22 -mcpu=gfx90a -filetype=obj k.ll -o "
                  "k.o && opt-22 k.ll -o k.bc")
                .code,
            0);
  for (const auto& [file, chip] :
       {std::pair("k.s", "gfx1100"), {"k.o", "gfx90a"}, {"k.bc", "gfx900"}}) {
    const json line = Run(file, "").Line();
    EXPECT_EQ(line["chip"], chip);
    EXPECT_EQ(line["buffers"]["1"], json({5, 10, 15, 20}));
  }
  EXPECT_EQ(Check().code, 0);
}

TEST_F(Kernels, CallsFunctionsWithGenericPointersAndGlobals) {
  WriteKernel(R"(%own = alloca i32, addrspace(5)
  %a = addrspacecast ptr addrspace(5) %own to ptr
  %slot = getelementptr i32, ptr addrspace(3) @shared, i32 %id
  %b = addrspacecast ptr addrspace(3) %slot to ptr
  %first = call i32 @through(ptr %a, i32 %x)
  %second = call i32 @through(ptr %b, i32 %first)
  %entry = getelementptr i32, ptr addrspace(4) @table, i32 %id
  %constant = load i32, ptr addrspace(4) %entry
  %hidden = call ptr addrspace(4) @llvm.amdgcn.implicitarg.ptr()
  %groups = load i32, ptr addrspace(4) %hidden
  %sum = add i32 %second, %constant
  %r = mul i32 %sum, %groups)",
              R"(@shared = addrspace(3) global [4 x i32] poison
@table = addrspace(4) constant [4 x i32] [i32 10, i32 20, i32 30, i32 40]
define i32 @through(ptr %p, i32 %v) noinline {
  store volatile i32 %v, ptr %p
  %back = load volatile i32, ptr %p
  %more = add i32 %back, 1
  ret i32 %more
})");
  for (const char* level : {"-O0", "-O2"}) {
    for (const json& line :
         Run("k.ll",
             std::string("--chip bonaire,gfx900,cdna,rdna --workgroups 2 --llc-arg=") + level)
             .Lines())
      EXPECT_EQ(line["buffers"]["1"], json({26, 48, 70, 92})) << line;
  }
}

TEST_F(Kernels, OpenClKernelsGiveWhatTheHostComputes) {
  using Words = std::vector<uint32_t>;
  Words in(256);
  Words sums(2);
  Words square(256);
  Words bins(16);
  for (uint32_t i = 0; i < 256; ++i) in[i] = (i * 2654435761U) >> 7;
  for (uint32_t i = 0; i < 256; ++i) {
    for (uint32_t k = 0; k < 16; ++k) square[i] += in[i / 16 * 16 + k] * in[k * 16 + i % 16];
    if (i >= 250) continue;
    sums[i / 128] += in[i];
    ++bins[in[i] % 16];
  }
  const std::pair<const char*, Words> kCases[] = {
      {"reduce --arg 250 --workgroups 2 --workgroup-size 128", sums},
      {"square --arg 16 --workgroups 2,2 --workgroup-size 8,8", square},
      {"histogram --arg 250 --workgroups 2 --workgroup-size 96", bins}};
  for (const char* chip : {"tonga -O2", "gfx900 -O0", "gfx942 -O2", "gfx1100 -O2"}) {
    ASSERT_EQ(Shell(fmt::format("clang-19 -cl-std=CL2.0 -target amdgcn-amd-amdhsa -nogpulib "
                                "-mcpu={} $ROOT/tests/cli/opencl/kernels.cl -o k.hsaco",
                                chip))
                  .code,
              0);
    for (const auto& [launch, out] : kCases) {
      const json line =
          Wavediff(fmt::format("run k.hsaco --json --arg buffer:{} --arg 'buffer:0*{}' --entry {}",
                               fmt::join(in, ","), out.size(), launch))
              .Line();
      EXPECT_EQ(line["buffers"]["1"], json(out)) << chip << " " << launch << line["message"];
    }
  }
}

TEST_F(Kernels, AppliesTheRulesOfTheChip) {
  ASSERT_EQ(Shell("llc-22 -mcpu=gfx942 k.ll -o - | grep -v vmcnt >k.s").code, 0);
  EXPECT_EQ(Run("k.s", "").Line()["verdict"], "missing-wait");
  for (const char* code : {"v_readfirstlane_b32 s20, v1\\0A{}v_mov_b32 v4, s20",
                           "v_rcp_f32 v1, 2.0\\0A{}v_mov_b32 v4, v1",
                           "v_mov_b32 v1, 0\\0A{}v_readfirstlane_b32 s20, v1",
                           "v_mov_b32_sdwa v1, v2 dst_sel:WORD_1\\0A{}v_mov_b32 v4, v1"}) {
    const auto verdict = [&](const char* chip, const char* between) {
      return RunAssembly(chip, "s_nop 7\\0A" + fmt::format(fmt::runtime(code), between) +
                                   "\\0As_nop 7")["verdict"];
    };
    EXPECT_EQ(verdict("gfx942", ""), "hazard") << code;
    EXPECT_EQ(verdict("gfx942", "s_nop 1\\0A"), nullptr) << code;
    EXPECT_EQ(verdict("gfx90a", ""), nullptr) << code;
  }
  // v_lshlrev_b64 v[5:6], 0, 0
  EXPECT_THAT(RunAssembly("gfx90a", ".long 0xd28f0005, 0x00010080")["message"].get<std::string>(),
              HasSubstr("even number"));
  EXPECT_THAT(RunAssembly("gfx90a", "v_mfma_f32_4x4x1f32 a[0:3], v0, v1, a[0:3]")["message"]
                  .get<std::string>(),
              HasSubstr("a matrix instruction"));
}

// v[0:1] holds 2.0 and 3.0, and v[2:3] holds 0xcc and 0xaa.
TEST_F(Kernels, ComputesWhatTheComputeChipsAdd) {
  const std::pair<const char*, uint32_t> kCases[] = {
      {"v_pk_mul_f32 v[4:5], v[0:1], v[0:1] op_sel:[0,1] neg_lo:[1,0]", 0xc0c00000},
      {"v_pk_fma_f32 v[6:7], v[0:1], v[0:1], 1.0 op_sel_hi:[1,1,0]\\0Av_mov_b32 v4, v7",
       0x41200000},
      {"v_pk_add_f32 v[4:5], v[0:1], v[0:1]", 0x40800000},
      {"v_pk_mov_b32 v[6:7], v[0:1], v[2:3] op_sel:[1,0]\\0Av_or_b32 v4, v6, v7", 0x404000cc},
      {"v_accvgpr_write_b32 a0, v2\\0Av_accvgpr_mov_b32 a1, a0\\0Av_accvgpr_read_b32 v4, a1", 0xcc},
      {"v_mov_b64 v[6:7], v[2:3]\\0Av_mov_b32 v4, v7", 0xaa},
      {"v_lshl_add_u64 v[6:7], v[0:1], 2, v[2:3]\\0Av_mov_b32 v4, v7", 0x010000ab},
      {"v_mov_b32 v5, 0xf0\\0Av_bitop3_b32 v4, v5, v2, v3 bitop3:0x6a", 0x6a},
      {"v_mov_b32 v4, 0\\0Av_bitop3_b16 v4, 0, v2, v3 bitop3:0x1", 0xff11},
      {"v_mov_b32 v4, 0\\0Av_ashr_pk_i8_i32 v4, v0, v2, 1", 0x667f},
      {"v_mov_b32 v4, 0\\0Av_ashr_pk_u8_i32 v4, -4, v2, 0", 0xcc00},
      {"v_cvt_pk_f16_f32 v4, v0, v1", 0x42004000},
      {"v_cvt_pk_bf16_f32 v5, v1, v0\\0Av_cvt_f32_bf16 v4, v5", 0x40400000},
      {"v_mov_b32 v4, 1\\0Av_dot2c_i32_i16 v4, v2, v3", 0x8779},
      {"v_mov_b32 v4, 1\\0Av_dot8c_i32_i4 v4, v2, v3", 49},
      {"v_mov_b64 v[6:7], 1.0\\0Av_fmac_f64 v[6:7], 2.0, v[6:7]\\0Av_mov_b32 v4, v7", 0x40080000},
      {"v_mov_b32 v5, 0x7f800001\\0Av_max_f32 v4, v5, v0", 0x7fc00001}};
  for (const auto& [code, result] : kCases) {
    const json line = RunAssembly(
        "gfx950", std::string("v_mov_b32 v0, 2.0\\0Av_mov_b32 v1, 0x40400000\\0Av_mov_b32 v2, "
                              "0xcc\\0Av_mov_b32 v3, 0xaa\\0A") +
                      code + "\\0As_nop 1");
    EXPECT_EQ(line["buffers"]["1"][0], result) << code << line["message"];
  }
}

TEST_F(Kernels, ADifferenceIsReducedBlamedAndExported) {
  WriteKernel("%unused = add i32 %x, 9\n%y = xor i32 %x, 77\n%r = mul i32 %y, %n");
  WriteBrokenLlc("= xor ", "= or ");
  const std::string options = " --chip gfx950 --llc bin/llc --opt opt-22";
  const Ran found = Shell("chmod +x bin/llc; wavediff check k.ll" + options);
  EXPECT_EQ(found.code, 1);
  EXPECT_THAT(found.out, HasSubstr("only if it has no undefined behaviour"));
  EXPECT_EQ(Wavediff("check k.ll --json --base llc-22" + options).Line()["base"], "agree");
  EXPECT_EQ(Wavediff("check k.ll --base bin/llc" + options).code, 0);
  EXPECT_THAT(Wavediff("blame k.ll --json" + options).Line()["cures"], testing::Contains("-O0"));
  EXPECT_EQ(Wavediff("reduce k.ll -o small.ll" + options).code, 0);
  EXPECT_THAT(Read("small.ll"), testing::Not(HasSubstr("%unused")));
  EXPECT_EQ(Wavediff("replay small.ll --llc bin/llc --json").Line()["chip"], "gfx950");
  EXPECT_EQ(Wavediff("replay small.ll --llc bin/llc").code, 1);
  EXPECT_THAT(Wavediff("export small.ll --format issue" + options).out,
              HasSubstr("-mcpu=gfx950 -O2"));
}

TEST_F(Kernels, WhatTheKernelLeavesOpenIsNoFinding) {
  const std::string options = "check k.ll --chip gfx950 --llc bin/llc --opt opt-22";
  WriteBrokenLlc("= xor ", "= or ");
  ASSERT_EQ(Shell("chmod +x bin/llc").code, 0);
  WriteKernel("%r = xor i32 %x, 77\nstore i32 %r, ptr addrspace(1) %in");
  EXPECT_THAT(Wavediff(options).out, HasSubstr("has a race"));
  WriteKernel("%r = xor i32 %x, 77");
  EXPECT_EQ(
      Wavediff(options + " --workgroup-size 4 --arg buffer:1 --arg 'buffer:0*4' --arg 0").code, 3);

  WriteKernel(R"(%a = bitcast i32 %x to float
  %big = fadd reassoc nsz float %a, 0x4200000000000000
  %b = fsub reassoc nsz float %big, 0x4200000000000000
  %r = bitcast float %b to i32)");
  EXPECT_THAT(Check("--json").Line()["message"].get<std::string>(), HasSubstr("fast-math"));
  EXPECT_EQ(Check().code, 0);
  WriteKernel(
      "%a = bitcast i32 %x to float\n%b = fmul float %a, 1.0\n%r = bitcast float %b to i32");
  EXPECT_EQ(Check("--workgroup-size 1 --arg buffer:0x7f800001 --arg buffer:0 --arg 0").code, 0);
}

TEST_F(Kernels, BadInputGetsItsCause) {
  ASSERT_EQ(Shell("llc-22 -mcpu=gfx942 -filetype=obj k.ll -o k.o; head -c 900 k.o >short.o; cp "
                  "\"$(command -v ls)\" host.o; echo 'define @' >bad.ll")
                .code,
            0);
  const std::pair<const char*, const char*> kCases[] = {
      {"short.o", "truncated"},
      {"host.o", "other machine"},
      {"bad.ll", "bad.ll:1:"},
      {"k.o --chip gfx900", "for gfx942"},
      {"k.o --arg 1", "takes 3 arguments"},
      {"k.o --arg 1 --arg 2 --arg 3", "buffer:WORDS"},
      {"k.o --arg buffer:1 --arg buffer:x --arg 3", "argument 1"},
      {"k.o --entry main", "no kernel 'main'"}};
  for (const auto& [words, cause] : kCases) {
    const Ran ran = Wavediff(std::string("run ") + words + kLlc);
    EXPECT_EQ(ran.code, 2) << words;
    EXPECT_THAT(ran.err, HasSubstr(cause));
  }
  WriteKernel(
      "br label %loop\nloop:\n%r = load volatile i32, ptr addrspace(1) %from\n%c = icmp eq i32 %r, "
      "-7\nbr i1 %c, label %end, label %loop\nend:");
  EXPECT_EQ(Run("k.ll", "").Line()["verdict"], "hang");
  EXPECT_EQ(Check("--workgroup-size 1 --arg buffer:0 --arg buffer:0 --arg 0").code, 3);
}

TEST_F(Kernels, TheComputeChipsTakeComputeShaders) {
  const json summary =
      Wavediff(std::string("fuzz --chip cdna --runs 12 --seed 1 --json") + kLlc).Line();
  EXPECT_EQ(summary["unsupported"], 0);
  EXPECT_GT(summary["compared"], 0.9);
  Write("a.frag", Fragment("color = uv.xyxy;"));
  EXPECT_EQ(Wavediff(std::string("check a.frag --chip cdna") + kLlc).code, 3);
}

}  // namespace
}  // namespace wavediff::cli
