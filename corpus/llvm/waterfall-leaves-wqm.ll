; llc -mtriple=amdgcn-- -mcpu=tonga -O2
target datalayout = "e-p:64:64-p1:64:64-p2:32:32-p3:32:32-p4:64:64-p5:32:32-p6:32:32-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-v2048:2048-n32:64-S32-A5-G1-ni:7"
target triple = "amdgcn--"

define amdgpu_ps void @main(i8 addrspace(4)* inreg %table, i8 addrspace(4)* inreg %push_constants, i32 inreg %primitive_mask, <2 x float> %barycentrics0, <2 x float> %barycentrics1, <2 x float> %barycentrics2, <3 x float> %pull_model, <2 x float> %barycentrics3, <2 x float> %barycentrics4, <2 x float> %barycentrics5, float %line_stipple, float %position0, float %position1, float %position2, float %position3, i32 %front_face) nounwind "no-jump-tables"="true" "denormal-fp-math-f32"="preserve-sign,preserve-sign" {
b0:
  %t0 = fptosi float %position0 to i32
  %t1 = freeze i32 %t0
  %t2 = and i32 %t1, 3
  %t3 = call i32 @llvm.umin.i32(i32 %t2, i32 3)
  %t4 = mul i32 %t3, 16
  %t5 = add i32 %t4, 16
  %t6 = getelementptr i8, i8 addrspace(4)* %table, i32 %t5
  %t7 = bitcast i8 addrspace(4)* %t6 to <4 x i32> addrspace(4)*
  %t8 = load <4 x i32>, <4 x i32> addrspace(4)* %t7, align 16, !invariant.load !0
  %t9 = call i32 @llvm.amdgcn.raw.buffer.load.i32(<4 x i32> %t8, i32 0, i32 0, i32 0)
  %t10 = getelementptr i8, i8 addrspace(4)* %table, i32 0
  %t11 = bitcast i8 addrspace(4)* %t10 to <4 x i32> addrspace(4)*
  %t12 = load <4 x i32>, <4 x i32> addrspace(4)* %t11, align 16, !invariant.load !0
  call void @llvm.amdgcn.raw.buffer.store.i32(i32 %t9, <4 x i32> %t12, i32 0, i32 0, i32 0)
  %t13 = and i32 %t1, 3
  %t14 = call i32 @llvm.umin.i32(i32 %t13, i32 3)
  %t15 = mul i32 %t14, 16
  %t16 = add i32 %t15, 16
  %t17 = getelementptr i8, i8 addrspace(4)* %table, i32 %t16
  %t18 = bitcast i8 addrspace(4)* %t17 to <4 x i32> addrspace(4)*
  %t19 = load <4 x i32>, <4 x i32> addrspace(4)* %t18, align 16, !invariant.load !0
  %t20 = call i32 @llvm.amdgcn.raw.buffer.load.i32(<4 x i32> %t19, i32 0, i32 0, i32 0)
  %t21 = call i32 @llvm.amdgcn.mov.dpp.i32(i32 3, i32 85, i32 15, i32 15, i1 true)
  %t22 = call i32 @llvm.amdgcn.wqm.i32(i32 %t21)
  %t23 = mul i32 %t20, %t22
  %t24 = bitcast i32 %t23 to float
  %t25 = bitcast i32 %t23 to float
  %t26 = bitcast i32 %t23 to float
  call void @llvm.amdgcn.exp.f32(i32 3, i32 7, float %t24, float %t25, float %t26, float undef, i1 true, i1 true)
  ret void
}

declare i32 @llvm.amdgcn.mov.dpp.i32(i32, i32, i32, i32, i1)
declare i32 @llvm.amdgcn.raw.buffer.load.i32(<4 x i32>, i32, i32, i32)
declare i32 @llvm.amdgcn.wqm.i32(i32)
declare i32 @llvm.umin.i32(i32, i32)
declare void @llvm.amdgcn.exp.f32(i32, i32, float, float, float, float, i1, i1)
declare void @llvm.amdgcn.raw.buffer.store.i32(i32, <4 x i32>, i32, i32, i32)

!0 = !{}
!1 = !{float 2.5}
