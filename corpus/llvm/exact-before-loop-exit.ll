; llc -mtriple=amdgcn-- -mcpu=bonaire -O0
target datalayout = "e-p:64:64-p1:64:64-p2:32:32-p3:32:32-p4:64:64-p5:32:32-p6:32:32-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-v2048:2048-n32:64-S32-A5-G1-ni:7"
target triple = "amdgcn--"

define amdgpu_ps void @main(i8 addrspace(4)* inreg %table, i8 addrspace(4)* inreg %push_constants, i32 inreg %primitive_mask, <2 x float> %barycentrics0, <2 x float> %barycentrics1, <2 x float> %barycentrics2, <3 x float> %pull_model, <2 x float> %barycentrics3, <2 x float> %barycentrics4, <2 x float> %barycentrics5, float %line_stipple, float %position0, float %position1, float %position2, float %position3, i32 %front_face) nounwind "no-jump-tables"="true" "denormal-fp-math-f32"="preserve-sign,preserve-sign" {
b0:
  %t0 = extractelement <2 x float> %barycentrics1, i32 0
  %t1 = extractelement <2 x float> %barycentrics1, i32 1
  %t2 = insertelement <2 x float> undef, float 0x0000000000000000, i32 0
  %t3 = insertelement <2 x float> %t2, float 0x0000000000000000, i32 1
  br label %b1
b1:
  %p4 = phi <2 x float> [ %t3, %b0 ], [ %t29, %b4 ]
  %t4 = extractelement <2 x float> %p4, i32 0
  %t5 = extractelement <2 x float> %p4, i32 1
  %t6 = bitcast float %t5 to i32
  %t7 = icmp slt i32 %t6, 4
  %t8 = xor i1 %t7, true
  br i1 %t8, label %b2, label %b3
b2:
  %t9 = insertelement <2 x float> undef, float %t4, i32 0
  %t10 = insertelement <2 x float> %t9, float %t5, i32 1
  br label %b5
b3:
  br label %b4
b4:
  %t11 = bitcast float %t5 to i32
  %t12 = add i32 %t11, 1
  %t13 = call i1 @llvm.amdgcn.live.mask()
  %t14 = xor i1 %t13, true
  %t15 = select i1 %t14, float 0x3FF0000000000000, float 0x0000000000000000
  %t16 = bitcast float %t15 to i32
  %t17 = call i32 @llvm.amdgcn.ds.swizzle(i32 %t16, i32 32768)
  %t18 = bitcast i32 %t17 to float
  %t19 = call i32 @llvm.amdgcn.ds.swizzle(i32 %t16, i32 32853)
  %t20 = bitcast i32 %t19 to float
  %t21 = fsub float %t20, %t18
  %t22 = call float @llvm.amdgcn.wqm.f32(float %t21)
  call void asm sideeffect "", "v"(float %t22)
  %t23 = call float @llvm.amdgcn.interp.p1(float %t0, i32 0, i32 1, i32 %primitive_mask)
  %t24 = call float @llvm.amdgcn.interp.p2(float %t23, float %t1, i32 0, i32 1, i32 %primitive_mask)
  %t25 = fcmp une float %t24, 0x0000000000000000
  %t26 = xor i1 %t25, true
  call void @llvm.amdgcn.wqm.demote(i1 %t26)
  %t27 = bitcast i32 %t12 to float
  %t28 = insertelement <2 x float> undef, float %t22, i32 0
  %t29 = insertelement <2 x float> %t28, float %t27, i32 1
  br label %b1
b5:
  %p18 = phi <2 x float> [ %t10, %b2 ]
  %t30 = extractelement <2 x float> %p18, i32 0
  %t31 = extractelement <2 x float> %p18, i32 1
  call void @llvm.amdgcn.exp.f32(i32 0, i32 1, float %t30, float undef, float undef, float undef, i1 false, i1 false)
  call void @llvm.amdgcn.exp.f32(i32 2, i32 3, float %t31, float %t31, float undef, float undef, i1 true, i1 true)
  ret void
}

declare float @llvm.amdgcn.interp.p1(float, i32, i32, i32)
declare float @llvm.amdgcn.interp.p2(float, float, i32, i32, i32)
declare float @llvm.amdgcn.wqm.f32(float)
declare i1 @llvm.amdgcn.live.mask()
declare i32 @llvm.amdgcn.ds.swizzle(i32, i32)
declare void @llvm.amdgcn.exp.f32(i32, i32, float, float, float, float, i1, i1)
declare void @llvm.amdgcn.wqm.demote(i1)

!0 = !{}
!1 = !{float 2.5}
