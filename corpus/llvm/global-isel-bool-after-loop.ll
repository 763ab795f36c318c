; llc -mtriple=amdgcn-- -mcpu=tonga -O2 -global-isel
target datalayout = "e-p:64:64-p1:64:64-p2:32:32-p3:32:32-p4:64:64-p5:32:32-p6:32:32-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-v2048:2048-n32:64-S32-A5-G1-ni:7"
target triple = "amdgcn--"

define amdgpu_ps void @main(i8 addrspace(4)* inreg %table, i8 addrspace(4)* inreg %push_constants, i32 inreg %primitive_mask, <2 x float> %barycentrics0, <2 x float> %barycentrics1, <2 x float> %barycentrics2, <3 x float> %pull_model, <2 x float> %barycentrics3, <2 x float> %barycentrics4, <2 x float> %barycentrics5, float %line_stipple, float %position0, float %position1, float %position2, float %position3, i32 %front_face) nounwind "no-jump-tables"="true" "denormal-fp-math-f32"="preserve-sign,preserve-sign" {
b0:
  %t0 = extractelement <2 x float> %barycentrics1, i32 0
  %t1 = extractelement <2 x float> %barycentrics1, i32 1
  br label %b1
b1:
  %p4 = phi i32 [ 0, %b0 ], [ undef, %b5 ], [ %t19, %b7 ]
  %t2 = icmp slt i32 %p4, 5
  %t3 = xor i1 %t2, true
  br i1 %t3, label %b2, label %b3
b2:
  br label %b8
b3:
  br label %b4
b4:
  %t4 = call float @llvm.amdgcn.interp.p1(float %t0, i32 0, i32 2, i32 %primitive_mask)
  %t5 = call float @llvm.amdgcn.interp.p2(float %t4, float %t1, i32 0, i32 2, i32 %primitive_mask)
  %t6 = fcmp une float %t5, 0x0000000000000000
  br i1 %t6, label %b5, label %b6
b5:
  %t7 = zext i1 true to i32
  %t8 = call i32 asm sideeffect "; 8", "=v,0"(i32 %t7) convergent
  %t9 = call i32 @llvm.amdgcn.softwqm.i32(i32 %t8)
  %t10 = icmp ne i32 %t9, 0
  %t11 = call i64 @llvm.amdgcn.ballot.i64(i1 %t10)
  %t12 = bitcast i64 %t11 to <2 x i32>
  %t13 = extractelement <2 x i32> %t12, i32 0
  %t14 = extractelement <2 x i32> %t12, i32 1
  %t15 = bitcast i32 %t13 to float
  %t16 = bitcast i32 %t14 to float
  %t17 = call i32 asm sideeffect "; 17", "=s,0"(i32 1) convergent
  %t18 = icmp ne i32 %t17, 0
  br i1 %t18, label %b8, label %b1
b6:
  br label %b7
b7:
  %t19 = add i32 %p4, 1
  br label %b1
b8:
  %p16 = phi float [ 0x0000000000000000, %b2 ], [ %t15, %b5 ]
  %p17 = phi float [ 0x0000000000000000, %b2 ], [ %t16, %b5 ]
  call void @llvm.amdgcn.exp.f32(i32 0, i32 6, float undef, float %p16, float %p17, float undef, i1 true, i1 true)
  ret void
}

declare float @llvm.amdgcn.interp.p1(float, i32, i32, i32)
declare float @llvm.amdgcn.interp.p2(float, float, i32, i32, i32)
declare i32 @llvm.amdgcn.softwqm.i32(i32)
declare i64 @llvm.amdgcn.ballot.i64(i1)
declare void @llvm.amdgcn.exp.f32(i32, i32, float, float, float, float, i1, i1)

!0 = !{}
!1 = !{float 2.5}
