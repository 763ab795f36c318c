; llc -mtriple=amdgcn-- -mcpu=tahiti -O2
target datalayout = "e-p:64:64-p1:64:64-p2:32:32-p3:32:32-p4:64:64-p5:32:32-p6:32:32-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-v2048:2048-n32:64-S32-A5-G1-ni:7"
target triple = "amdgcn--"

define amdgpu_ps void @main(i8 addrspace(4)* inreg %table, i8 addrspace(4)* inreg %push_constants, i32 inreg %primitive_mask, <2 x float> %barycentrics0, <2 x float> %barycentrics1, <2 x float> %barycentrics2, <3 x float> %pull_model, <2 x float> %barycentrics3, <2 x float> %barycentrics4, <2 x float> %barycentrics5, float %line_stipple, float %position0, float %position1, float %position2, float %position3, i32 %front_face) nounwind "no-jump-tables"="true" "denormal-fp-math-f32"="preserve-sign,preserve-sign" {
b0:
  br label %b1
b1:
  %p3 = phi i32 [ 0, %b0 ], [ %t0, %b12 ]
  %t0 = add i32 %p3, 1
  br label %b2
b2:
  %p6 = phi i32 [ 0, %b1 ], [ %t1, %b8 ]
  %t1 = add i32 %p6, 1
  %t2 = icmp sge i32 %t0, 0
  %t3 = xor i1 %t2, true
  br i1 %t3, label %b3, label %b4
b3:
  %t4 = fcmp une float %position0, 0x0000000000000000
  br label %b5
b4:
  br label %b5
b5:
  %p11 = phi i1 [ %t4, %b3 ], [ %t2, %b4 ]
  %t5 = icmp ult i32 %t1, 4
  %t6 = xor i1 %t5, true
  br i1 %t6, label %b6, label %b7
b6:
  br label %b9
b7:
  br label %b8
b8:
  br label %b2
b9:
  %p15 = phi i1 [ %p11, %b6 ]
  %t7 = call float @llvm.amdgcn.interp.mov(i32 2, i32 0, i32 1, i32 %primitive_mask)
  %t8 = bitcast float %t7 to i32
  %t9 = icmp ne i32 %t8, 0
  %t10 = xor i1 %t9, true
  call void @llvm.amdgcn.kill(i1 %t10)
  %t11 = xor i1 %p15, true
  %t12 = xor i1 %t11, true
  br i1 %t12, label %b10, label %b11
b10:
  br label %b13
b11:
  br label %b12
b12:
  br label %b1
b13:
  call void @llvm.amdgcn.exp.f32(i32 9, i32 0, float undef, float undef, float undef, float undef, i1 true, i1 true)
  ret void
}

declare float @llvm.amdgcn.interp.mov(i32, i32, i32, i32)
declare void @llvm.amdgcn.exp.f32(i32, i32, float, float, float, float, i1, i1)
declare void @llvm.amdgcn.kill(i1)

!0 = !{}
!1 = !{float 2.5}
