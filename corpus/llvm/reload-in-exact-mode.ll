; llc -mtriple=amdgcn-- -mcpu=tonga -O0
target datalayout = "e-p:64:64-p1:64:64-p2:32:32-p3:32:32-p4:64:64-p5:32:32-p6:32:32-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-v2048:2048-n32:64-S32-A5-G1-ni:7"
target triple = "amdgcn--"

define amdgpu_ps void @main(i8 addrspace(4)* inreg %table, i8 addrspace(4)* inreg %push_constants, i32 inreg %primitive_mask, <2 x float> %barycentrics0, <2 x float> %barycentrics1, <2 x float> %barycentrics2, <3 x float> %pull_model, <2 x float> %barycentrics3, <2 x float> %barycentrics4, <2 x float> %barycentrics5, float %line_stipple, float %position0, float %position1, float %position2, float %position3, i32 %front_face) nounwind "no-jump-tables"="true" "denormal-fp-math-f32"="preserve-sign,preserve-sign" {
b0:
  %t0 = bitcast i64 -1 to <2 x i32>
  %t1 = extractelement <2 x i32> %t0, i32 0
  %t2 = call i32 @llvm.amdgcn.mbcnt.lo(i32 %t1, i32 0)
  %t3 = extractelement <2 x i32> %t0, i32 1
  %t4 = call i32 @llvm.amdgcn.mbcnt.hi(i32 %t3, i32 %t2)
  %t5 = extractelement <2 x float> %barycentrics1, i32 0
  %t6 = extractelement <2 x float> %barycentrics1, i32 1
  %t7 = call float @llvm.amdgcn.interp.p1(float %t5, i32 2, i32 2, i32 %primitive_mask)
  %t8 = call float @llvm.amdgcn.interp.p2(float %t7, float %t6, i32 2, i32 2, i32 %primitive_mask)
  %t9 = fcmp oge float %t8, 0xBFD0000000000000
  %t10 = extractelement <2 x float> %barycentrics1, i32 0
  %t11 = extractelement <2 x float> %barycentrics1, i32 1
  %t12 = call float @llvm.amdgcn.interp.p1(float %t10, i32 1, i32 0, i32 %primitive_mask)
  %t13 = call float @llvm.amdgcn.interp.p2(float %t12, float %t11, i32 1, i32 0, i32 %primitive_mask)
  %t14 = fcmp olt float %t13, 0xBFD0000000000000
  %t15 = xor i1 %t9, %t14
  %t16 = xor i1 %t15, true
  br i1 %t16, label %b1, label %b2
b1:
  %t17 = getelementptr i8, i8 addrspace(4)* %table, i32 0
  %t18 = bitcast i8 addrspace(4)* %t17 to <4 x i32> addrspace(4)*
  %t19 = load <4 x i32>, <4 x i32> addrspace(4)* %t18, align 16, !invariant.load !0
  call void @llvm.amdgcn.raw.buffer.store.f32(float 0x0000000000000000, <4 x i32> %t19, i32 0, i32 0, i32 0)
  br label %b3
b2:
  %t20 = call i1 @llvm.amdgcn.live.mask()
  %t21 = xor i1 %t20, true
  %t22 = select i1 %t21, i32 1, i32 0
  br label %b3
b3:
  %p18 = phi i32 [ %t4, %b1 ], [ %t22, %b2 ]
  %t23 = sitofp i32 %p18 to float
  %t24 = bitcast float %t23 to i32
  %t25 = call i32 @llvm.amdgcn.mov.dpp.i32(i32 %t24, i32 0, i32 15, i32 15, i1 true)
  %t26 = bitcast i32 %t25 to float
  %t27 = call i32 @llvm.amdgcn.mov.dpp.i32(i32 %t24, i32 85, i32 15, i32 15, i1 true)
  %t28 = bitcast i32 %t27 to float
  %t29 = fsub float %t28, %t26
  %t30 = call float @llvm.amdgcn.wqm.f32(float %t29)
  call void asm sideeffect "", "v"(float %t30)
  %t31 = fcmp une float %t30, 0x0000000000000000
  %t32 = xor i1 %t31, true
  call void @llvm.amdgcn.wqm.demote(i1 %t32)
  call void @llvm.amdgcn.exp.f32(i32 9, i32 0, float undef, float undef, float undef, float undef, i1 true, i1 true)
  ret void
}

declare float @llvm.amdgcn.interp.p1(float, i32, i32, i32)
declare float @llvm.amdgcn.interp.p2(float, float, i32, i32, i32)
declare float @llvm.amdgcn.wqm.f32(float)
declare i1 @llvm.amdgcn.live.mask()
declare i32 @llvm.amdgcn.mbcnt.hi(i32, i32)
declare i32 @llvm.amdgcn.mbcnt.lo(i32, i32)
declare i32 @llvm.amdgcn.mov.dpp.i32(i32, i32, i32, i32, i1)
declare void @llvm.amdgcn.exp.f32(i32, i32, float, float, float, float, i1, i1)
declare void @llvm.amdgcn.raw.buffer.store.f32(float, <4 x i32>, i32, i32, i32)
declare void @llvm.amdgcn.wqm.demote(i1)

!0 = !{}
!1 = !{float 2.5}
