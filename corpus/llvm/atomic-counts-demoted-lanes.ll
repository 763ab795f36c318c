; llc -mtriple=amdgcn-- -mcpu=tonga -O2
target datalayout = "e-p:64:64-p1:64:64-p2:32:32-p3:32:32-p4:64:64-p5:32:32-p6:32:32-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-v2048:2048-n32:64-S32-A5-G1-ni:7"
target triple = "amdgcn--"

define amdgpu_ps void @main(i8 addrspace(4)* inreg %table, i8 addrspace(4)* inreg %push_constants, i32 inreg %primitive_mask, <2 x float> %barycentrics0, <2 x float> %barycentrics1, <2 x float> %barycentrics2, <3 x float> %pull_model, <2 x float> %barycentrics3, <2 x float> %barycentrics4, <2 x float> %barycentrics5, float %line_stipple, float %position0, float %position1, float %position2, float %position3, i32 %front_face) nounwind "no-jump-tables"="true" "denormal-fp-math-f32"="preserve-sign,preserve-sign" {
b0:
  %t0 = getelementptr i8, i8 addrspace(4)* %table, i32 0
  %t1 = bitcast i8 addrspace(4)* %t0 to <4 x i32> addrspace(4)*
  %t2 = load <4 x i32>, <4 x i32> addrspace(4)* %t1, align 16, !invariant.load !0
  %t3 = call i32 @llvm.amdgcn.raw.buffer.atomic.add.i32(i32 1, <4 x i32> %t2, i32 0, i32 0, i32 0)
  %t4 = fptosi float %position0 to i32
  %t5 = freeze i32 %t4
  %t6 = and i32 %t5, 1
  %t7 = icmp eq i32 %t6, 1
  %t8 = extractelement <2 x float> %barycentrics1, i32 0
  %t9 = extractelement <2 x float> %barycentrics1, i32 1
  %t10 = xor i1 %t7, true
  call void @llvm.amdgcn.wqm.demote(i1 %t10)
  %t11 = getelementptr i8, i8 addrspace(4)* %table, i32 0
  %t12 = bitcast i8 addrspace(4)* %t11 to <4 x i32> addrspace(4)*
  %t13 = load <4 x i32>, <4 x i32> addrspace(4)* %t12, align 16, !invariant.load !0
  %t14 = call i32 @llvm.amdgcn.raw.buffer.atomic.add.i32(i32 1, <4 x i32> %t13, i32 4, i32 0, i32 0)
  %t15 = call float @llvm.amdgcn.interp.p1(float %t8, i32 0, i32 0, i32 %primitive_mask)
  %t16 = call float @llvm.amdgcn.interp.p2(float %t15, float %t9, i32 0, i32 0, i32 %primitive_mask)
  %t17 = bitcast float %t16 to i32
  %t18 = call i32 @llvm.amdgcn.mov.dpp.i32(i32 %t17, i32 0, i32 15, i32 15, i1 true)
  %t19 = bitcast i32 %t18 to float
  %t20 = call i32 @llvm.amdgcn.mov.dpp.i32(i32 %t17, i32 85, i32 15, i32 15, i1 true)
  %t21 = bitcast i32 %t20 to float
  %t22 = fsub float %t21, %t19
  %t23 = call float @llvm.amdgcn.wqm.f32(float %t22)
  call void asm sideeffect "", "v"(float %t23)
  call void @llvm.amdgcn.exp.f32(i32 0, i32 1, float %t23, float undef, float undef, float undef, i1 true, i1 true)
  ret void
}

declare float @llvm.amdgcn.interp.p1(float, i32, i32, i32)
declare float @llvm.amdgcn.interp.p2(float, float, i32, i32, i32)
declare float @llvm.amdgcn.wqm.f32(float)
declare i32 @llvm.amdgcn.mov.dpp.i32(i32, i32, i32, i32, i1)
declare i32 @llvm.amdgcn.raw.buffer.atomic.add.i32(i32, <4 x i32>, i32, i32, i32)
declare void @llvm.amdgcn.exp.f32(i32, i32, float, float, float, float, i1, i1)
declare void @llvm.amdgcn.wqm.demote(i1)

!0 = !{}
!1 = !{float 2.5}
