; llc -mtriple=amdgcn-- -mcpu=tonga -O2
target datalayout = "e-p:64:64-p1:64:64-p2:32:32-p3:32:32-p4:64:64-p5:32:32-p6:32:32-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-v2048:2048-n32:64-S32-A5-G1-ni:7"
target triple = "amdgcn--"

define amdgpu_ps void @main(i8 addrspace(4)* inreg %table, i8 addrspace(4)* inreg %push_constants, i32 inreg %primitive_mask, <2 x float> %barycentrics0, <2 x float> %barycentrics1, <2 x float> %barycentrics2, <3 x float> %pull_model, <2 x float> %barycentrics3, <2 x float> %barycentrics4, <2 x float> %barycentrics5, float %line_stipple, float %position0, float %position1, float %position2, float %position3, i32 %front_face) nounwind "no-jump-tables"="true" "denormal-fp-math-f32"="preserve-sign,preserve-sign" {
b0:
  %t0 = fcmp olt float 0xBFF0000000000000, %position0
  %t1 = fcmp olt float 0x4034000000000000, %position1
  %t2 = xor i1 %t0, %t1
  %t3 = extractelement <2 x float> %barycentrics1, i32 0
  %t4 = extractelement <2 x float> %barycentrics1, i32 1
  %t5 = extractelement <2 x float> %barycentrics1, i32 0
  %t6 = extractelement <2 x float> %barycentrics1, i32 1
  %t7 = extractelement <2 x float> %barycentrics1, i32 0
  %t8 = extractelement <2 x float> %barycentrics1, i32 1
  %t9 = extractelement <2 x float> %barycentrics1, i32 0
  %t10 = extractelement <2 x float> %barycentrics1, i32 1
  br i1 %t2, label %b1, label %b2
b1:
  %t11 = call float @llvm.amdgcn.interp.p1(float %t3, i32 3, i32 0, i32 %primitive_mask)
  %t12 = call float @llvm.amdgcn.interp.p2(float %t11, float %t4, i32 3, i32 0, i32 %primitive_mask)
  br label %b3
b2:
  br label %b3
b3:
  %p19 = phi float [ %t12, %b1 ], [ 0x4000000000000000, %b2 ]
  %t13 = fptosi float %position0 to i32
  %t14 = freeze i32 %t13
  %t15 = and i32 %t14, 1
  %t16 = icmp eq i32 %t15, 1
  br i1 %t16, label %b4, label %b5
b4:
  %t17 = xor i1 %t2, true
  %t18 = xor i1 %t17, true
  call void @llvm.amdgcn.wqm.demote(i1 %t18)
  %t19 = call float @llvm.amdgcn.interp.p1(float %t5, i32 0, i32 0, i32 %primitive_mask)
  %t20 = call float @llvm.amdgcn.interp.p2(float %t19, float %t6, i32 0, i32 0, i32 %primitive_mask)
  %t21 = call float @llvm.amdgcn.interp.p1(float %t7, i32 1, i32 0, i32 %primitive_mask)
  %t22 = call float @llvm.amdgcn.interp.p2(float %t21, float %t8, i32 1, i32 0, i32 %primitive_mask)
  %t23 = fmul float %t20, %t22
  br label %b6
b5:
  br label %b6
b6:
  %p29 = phi float [ %t23, %b4 ], [ %p19, %b5 ]
  %t24 = call float @llvm.amdgcn.interp.p1(float %t9, i32 2, i32 0, i32 %primitive_mask)
  %t25 = call float @llvm.amdgcn.interp.p2(float %t24, float %t10, i32 2, i32 0, i32 %primitive_mask)
  %t26 = bitcast float %t25 to i32
  %t27 = call i32 @llvm.amdgcn.mov.dpp.i32(i32 %t26, i32 0, i32 15, i32 15, i1 true)
  %t28 = bitcast i32 %t27 to float
  %t29 = call i32 @llvm.amdgcn.mov.dpp.i32(i32 %t26, i32 85, i32 15, i32 15, i1 true)
  %t30 = bitcast i32 %t29 to float
  %t31 = fsub float %t30, %t28
  %t32 = call float @llvm.amdgcn.wqm.f32(float %t31)
  call void asm sideeffect "", "v"(float %t32)
  %t33 = fadd float %p29, %t32
  call void @llvm.amdgcn.exp.f32(i32 0, i32 1, float %t33, float undef, float undef, float undef, i1 true, i1 true)
  ret void
}

declare float @llvm.amdgcn.interp.p1(float, i32, i32, i32)
declare float @llvm.amdgcn.interp.p2(float, float, i32, i32, i32)
declare float @llvm.amdgcn.wqm.f32(float)
declare i32 @llvm.amdgcn.mov.dpp.i32(i32, i32, i32, i32, i1)
declare void @llvm.amdgcn.exp.f32(i32, i32, float, float, float, float, i1, i1)
declare void @llvm.amdgcn.wqm.demote(i1)

!0 = !{}
!1 = !{float 2.5}
