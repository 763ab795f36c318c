; llc -mtriple=amdgcn-- -mcpu=tonga -O2
target datalayout = "e-p:64:64-p1:64:64-p2:32:32-p3:32:32-p4:64:64-p5:32:32-p6:32:32-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-v2048:2048-n32:64-S32-A5-G1-ni:7"
target triple = "amdgcn--"

define amdgpu_ps void @main(i8 addrspace(4)* inreg %table, i8 addrspace(4)* inreg %push_constants, i32 inreg %primitive_mask, <2 x float> %barycentrics0, <2 x float> %barycentrics1, <2 x float> %barycentrics2, <3 x float> %pull_model, <2 x float> %barycentrics3, <2 x float> %barycentrics4, <2 x float> %barycentrics5, float %line_stipple, float %position0, float %position1, float %position2, float %position3, i32 %front_face) nounwind "no-jump-tables"="true" "denormal-fp-math-f32"="preserve-sign,preserve-sign" {
b0:
  %t0 = extractelement <2 x float> %barycentrics1, i32 0
  %t1 = extractelement <2 x float> %barycentrics1, i32 1
  %t2 = extractelement <2 x float> %barycentrics1, i32 0
  %t3 = extractelement <2 x float> %barycentrics1, i32 1
  br label %b1
b1:
  %p6 = phi float [ 0x0000000000000000, %b0 ], [ %p21, %b13 ]
  %p7 = phi float [ 0x0000000000000000, %b0 ], [ %t20, %b13 ]
  %t4 = bitcast float %p7 to i32
  %t5 = icmp ult i32 %t4, 6
  %t6 = xor i1 %t5, true
  br i1 %t6, label %b2, label %b3
b2:
  br label %b14
b3:
  br label %b4
b4:
  %t7 = call float @llvm.amdgcn.interp.p1(float %t0, i32 0, i32 2, i32 %primitive_mask)
  %t8 = call float @llvm.amdgcn.interp.p2(float %t7, float %t1, i32 0, i32 2, i32 %primitive_mask)
  %t9 = fcmp olt float %t8, 0xBFD0000000000000
  br i1 %t9, label %b5, label %b6
b5:
  br label %b13
b6:
  %t10 = call float @llvm.amdgcn.interp.p1(float %t2, i32 0, i32 2, i32 %primitive_mask)
  %t11 = call float @llvm.amdgcn.interp.p2(float %t10, float %t3, i32 0, i32 2, i32 %primitive_mask)
  %t12 = fcmp une float %t11, 0x0000000000000000
  br i1 %t12, label %b7, label %b8
b7:
  br label %b14
b8:
  br label %b9
b9:
  %t13 = call float @llvm.amdgcn.interp.mov(i32 2, i32 0, i32 1, i32 %primitive_mask)
  %t14 = bitcast float %t13 to i32
  %t15 = icmp ne i32 %t14, 0
  br i1 %t15, label %b10, label %b11
b10:
  %t16 = fadd float %p6, 0x0000000000000000
  br label %b14
b11:
  br label %b12
b12:
  %t17 = fadd float %p6, 0x3FF0000000000000
  br label %b13
b13:
  %p21 = phi float [ %p6, %b5 ], [ %t17, %b12 ]
  %t18 = bitcast float %p7 to i32
  %t19 = add i32 %t18, 3
  %t20 = bitcast i32 %t19 to float
  br label %b1
b14:
  %p24 = phi float [ %p6, %b2 ], [ %p6, %b7 ], [ %t16, %b10 ]
  %p25 = phi float [ %p7, %b2 ], [ %p7, %b7 ], [ %p7, %b10 ]
  call void @llvm.amdgcn.exp.f32(i32 1, i32 4, float undef, float undef, float %p24, float undef, i1 false, i1 false)
  call void @llvm.amdgcn.exp.f32(i32 3, i32 1, float %p25, float undef, float undef, float undef, i1 true, i1 true)
  ret void
}

declare float @llvm.amdgcn.interp.mov(i32, i32, i32, i32)
declare float @llvm.amdgcn.interp.p1(float, i32, i32, i32)
declare float @llvm.amdgcn.interp.p2(float, float, i32, i32, i32)
declare void @llvm.amdgcn.exp.f32(i32, i32, float, float, float, float, i1, i1)

!0 = !{}
!1 = !{float 2.5}
