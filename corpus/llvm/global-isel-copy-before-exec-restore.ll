; llc -mtriple=amdgcn-- -mcpu=bonaire -O0 -global-isel
target datalayout = "e-p:64:64-p1:64:64-p2:32:32-p3:32:32-p4:64:64-p5:32:32-p6:32:32-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-v2048:2048-n32:64-S32-A5-G1-ni:7"
target triple = "amdgcn--"

define amdgpu_ps void @main(i8 addrspace(4)* inreg %table, i8 addrspace(4)* inreg %push_constants, i32 inreg %primitive_mask, <2 x float> %barycentrics0, <2 x float> %barycentrics1, <2 x float> %barycentrics2, <3 x float> %pull_model, <2 x float> %barycentrics3, <2 x float> %barycentrics4, <2 x float> %barycentrics5, float %line_stipple, float %position0, float %position1, float %position2, float %position3, i32 %front_face) nounwind "no-jump-tables"="true" {
b0:
  %t0 = insertelement <2 x i32> undef, i32 1, i32 0
  %t1 = insertelement <2 x i32> %t0, i32 0, i32 1
  br label %b1
b1:
  %p3 = phi float [ 0x0000000000000000, %b0 ], [ %p21, %b12 ]
  %p5 = phi <2 x i32> [ %t1, %b0 ], [ %t15, %b12 ]
  %t2 = extractelement <2 x i32> %p5, i32 0
  %t3 = extractelement <2 x i32> %p5, i32 1
  %t4 = and i32 %t2, 3
  %t5 = icmp slt i32 %t3, %t4
  %t6 = xor i1 %t5, true
  br i1 %t6, label %b2, label %b3
b2:
  br label %b13
b3:
  br label %b4
b4:
  br label %b5
b5:
  %p12 = phi i1 [ true, %b4 ], [ false, %b11 ]
  %p13 = phi i32 [ 0, %b4 ], [ %t11, %b11 ]
  %t7 = icmp sge i32 %p13, 1
  br i1 %t7, label %b6, label %b7
b6:
  %t8 = fcmp une float %position0, 0x0000000000000000
  br label %b8
b7:
  br label %b8
b8:
  %p16 = phi i1 [ %t8, %b6 ], [ %t7, %b7 ]
  %t9 = xor i1 %p16, true
  br i1 %t9, label %b9, label %b10
b9:
  %t10 = bitcast i32 %p13 to float
  br label %b12
b10:
  br label %b11
b11:
  %t11 = sub i32 %p13, 1
  br label %b5
b12:
  %p20 = phi i1 [ %p12, %b9 ]
  %p21 = phi float [ %t10, %b9 ]
  %t12 = select i1 %p20, i32 1, i32 0
  %t13 = add i32 %t3, 1
  %t14 = insertelement <2 x i32> undef, i32 %t12, i32 0
  %t15 = insertelement <2 x i32> %t14, i32 %t13, i32 1
  br label %b1
b13:
  %p24 = phi float [ %p3, %b2 ]
  call void @llvm.amdgcn.exp.f32(i32 0, i32 4, float undef, float undef, float %p24, float undef, i1 true, i1 true)
  ret void
}

declare void @llvm.amdgcn.exp.f32(i32, i32, float, float, float, float, i1, i1)

!0 = !{}
!1 = !{float 2.5}
