; llc -mtriple=amdgcn-- -mcpu=bonaire -O1
target datalayout = "e-p:64:64-p1:64:64-p2:32:32-p3:32:32-p4:64:64-p5:32:32-p6:32:32-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-v2048:2048-n32:64-S32-A5-G1-ni:7"
target triple = "amdgcn--"

define amdgpu_ps void @main(i8 addrspace(4)* inreg %table, i8 addrspace(4)* inreg %push_constants, i32 inreg %primitive_mask, <2 x float> %barycentrics0, <2 x float> %barycentrics1, <2 x float> %barycentrics2, <3 x float> %pull_model, <2 x float> %barycentrics3, <2 x float> %barycentrics4, <2 x float> %barycentrics5, float %line_stipple, float %position0, float %position1, float %position2, float %position3, i32 %front_face) nounwind "no-jump-tables"="true" "denormal-fp-math-f32"="preserve-sign,preserve-sign" {
b0:
  %t0 = or i32 -1, 0
  %t1 = icmp ne i32 %t0, 0
  %t2 = extractelement <2 x float> %barycentrics1, i32 0
  %t3 = extractelement <2 x float> %barycentrics1, i32 1
  br i1 %t1, label %b1, label %b2
b1:
  %t4 = call float @llvm.amdgcn.interp.p1(float %t2, i32 0, i32 0, i32 %primitive_mask)
  %t5 = call float @llvm.amdgcn.interp.p2(float %t4, float %t3, i32 0, i32 0, i32 %primitive_mask)
  %t6 = fptosi float %t5 to i32
  %t7 = freeze i32 %t6
  %t8 = or i32 %t7, %t0
  br label %b3
b2:
  br label %b3
b3:
  %p10 = phi i32 [ %t8, %b1 ], [ 0, %b2 ]
  %t9 = icmp ne i32 %p10, 0
  br i1 %t9, label %b4, label %b5
b4:
  br label %b6
b5:
  br label %b6
b6:
  %p13 = phi float [ 0x3FF0000000000000, %b4 ], [ 0x0000000000000000, %b5 ]
  call void @llvm.amdgcn.exp.f32(i32 1, i32 1, float %p13, float undef, float undef, float undef, i1 true, i1 true)
  ret void
}

declare float @llvm.amdgcn.interp.p1(float, i32, i32, i32)
declare float @llvm.amdgcn.interp.p2(float, float, i32, i32, i32)
declare void @llvm.amdgcn.exp.f32(i32, i32, float, float, float, float, i1, i1)

!0 = !{}
!1 = !{float 2.5}
