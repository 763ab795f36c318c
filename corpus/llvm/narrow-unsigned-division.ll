; llc -mtriple=amdgcn-- -mcpu=tonga -O2
target datalayout = "e-p:64:64-p1:64:64-p2:32:32-p3:32:32-p4:64:64-p5:32:32-p6:32:32-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-v2048:2048-n32:64-S32-A5-G1-ni:7"
target triple = "amdgcn--"

define amdgpu_ps void @main(i8 addrspace(4)* inreg %table, i8 addrspace(4)* inreg %push_constants, i32 inreg %primitive_mask, <2 x float> %barycentrics0, <2 x float> %barycentrics1, <2 x float> %barycentrics2, <3 x float> %pull_model, <2 x float> %barycentrics3, <2 x float> %barycentrics4, <2 x float> %barycentrics5, float %line_stipple, float %position0, float %position1, float %position2, float %position3, i32 %front_face) nounwind "no-jump-tables"="true" "denormal-fp-math-f32"="preserve-sign,preserve-sign" {
b0:
  %t0 = call float @llvm.maxnum.f32(float 0x3FF0000000000000, float 0x0000000000000000)
  %t1 = call float @llvm.minnum.f32(float %t0, float 0x3FF0000000000000)
  %t2 = fmul float %t1, 0x406FE00000000000
  %t3 = call float @llvm.rint.f32(float %t2)
  %t4 = fptosi float %t3 to i32
  %t5 = freeze i32 %t4
  %t6 = call float @llvm.maxnum.f32(float 0x3FF0000000000000, float 0x0000000000000000)
  %t7 = call float @llvm.minnum.f32(float %t6, float 0x3FF0000000000000)
  %t8 = fmul float %t7, 0x406FE00000000000
  %t9 = call float @llvm.rint.f32(float %t8)
  %t10 = fptosi float %t9 to i32
  %t11 = freeze i32 %t10
  %t12 = shl i32 %t11, 8
  %t13 = or i32 %t5, %t12
  %t14 = call float @llvm.maxnum.f32(float 0x3FF0000000000000, float 0x0000000000000000)
  %t15 = call float @llvm.minnum.f32(float %t14, float 0x3FF0000000000000)
  %t16 = fmul float %t15, 0x406FE00000000000
  %t17 = call float @llvm.rint.f32(float %t16)
  %t18 = fptosi float %t17 to i32
  %t19 = freeze i32 %t18
  %t20 = shl i32 %t19, 16
  %t21 = or i32 %t13, %t20
  %t22 = call float @llvm.maxnum.f32(float 0x3FF0000000000000, float 0x0000000000000000)
  %t23 = call float @llvm.minnum.f32(float %t22, float 0x3FF0000000000000)
  %t24 = fmul float %t23, 0x406FE00000000000
  %t25 = call float @llvm.rint.f32(float %t24)
  %t26 = fptosi float %t25 to i32
  %t27 = freeze i32 %t26
  %t28 = shl i32 %t27, 24
  %t29 = or i32 %t21, %t28
  %t30 = fptosi float %position0 to i32
  %t31 = freeze i32 %t30
  %t32 = and i32 %t31, 7
  %t33 = icmp eq i32 %t32, 0
  %t34 = select i1 %t33, i32 1, i32 %t32
  %t35 = udiv i32 %t29, %t34
  %t36 = uitofp i32 %t35 to float
  call void @llvm.amdgcn.exp.f32(i32 0, i32 2, float undef, float %t36, float undef, float undef, i1 true, i1 true)
  ret void
}

declare float @llvm.maxnum.f32(float, float)
declare float @llvm.minnum.f32(float, float)
declare float @llvm.rint.f32(float)
declare void @llvm.amdgcn.exp.f32(i32, i32, float, float, float, float, i1, i1)

!0 = !{}
!1 = !{float 2.5}
