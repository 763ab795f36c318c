; llc -mtriple=amdgcn-- -mcpu=tahiti -O2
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
  %p6 = phi i32 [ 0, %b0 ], [ %t11, %b7 ]
  %p7 = phi i32 [ 0, %b0 ], [ %t12, %b7 ]
  %p9 = phi i32 [ 3, %b0 ], [ %t4, %b7 ]
  %t4 = sub i32 %p9, 1
  %t5 = icmp sge i32 %t4, 1
  br i1 %t5, label %b2, label %b3
b2:
  %t6 = call float @llvm.amdgcn.interp.p1(float %t0, i32 0, i32 1, i32 %primitive_mask)
  %t7 = call float @llvm.amdgcn.interp.p2(float %t6, float %t1, i32 0, i32 1, i32 %primitive_mask)
  %t8 = fptosi float %t7 to i32
  %t9 = freeze i32 %t8
  %t10 = icmp eq i32 %t4, %t9
  br label %b4
b3:
  br label %b4
b4:
  %p16 = phi i1 [ %t10, %b2 ], [ %t5, %b3 ]
  %t11 = add i32 %p6, 1
  %t12 = add i32 %p7, 1
  %t13 = xor i1 %p16, true
  br i1 %t13, label %b5, label %b6
b5:
  %t14 = bitcast i32 %t11 to float
  %t15 = bitcast i32 %t12 to float
  br label %b8
b6:
  br label %b7
b7:
  br label %b1
b8:
  %p20 = phi float [ %t14, %b5 ]
  %p21 = phi float [ %t15, %b5 ]
  %p22 = phi i1 [ %p16, %b5 ]
  br i1 %p22, label %b9, label %b10
b9:
  %t16 = call float @llvm.amdgcn.interp.p1(float %t2, i32 0, i32 1, i32 %primitive_mask)
  %t17 = call float @llvm.amdgcn.interp.p2(float %t16, float %t3, i32 0, i32 1, i32 %primitive_mask)
  %t18 = fcmp olt float %t17, 0x3FE0000000000000
  br label %b11
b10:
  br label %b11
b11:
  %p26 = phi i1 [ %t18, %b9 ], [ %p22, %b10 ]
  %t19 = xor i1 %p26, true
  call void @llvm.amdgcn.wqm.demote(i1 %t19)
  call void @llvm.amdgcn.exp.f32(i32 1, i32 15, float 0x0000000000000000, float 0x0000000000000000, float %p20, float %p21, i1 true, i1 true)
  ret void
}

declare float @llvm.amdgcn.interp.p1(float, i32, i32, i32)
declare float @llvm.amdgcn.interp.p2(float, float, i32, i32, i32)
declare void @llvm.amdgcn.exp.f32(i32, i32, float, float, float, float, i1, i1)
declare void @llvm.amdgcn.wqm.demote(i1)

!0 = !{}
!1 = !{float 2.5}
