; llc -mtriple=amdgcn-- -mcpu=gfx900 -O2
target datalayout = "e-p:64:64-p1:64:64-p2:32:32-p3:32:32-p4:64:64-p5:32:32-p6:32:32-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-v2048:2048-n32:64-S32-A5-G1-ni:7"
target triple = "amdgcn--"

define amdgpu_ps void @main(i8 addrspace(4)* inreg %table, i8 addrspace(4)* inreg %push_constants, i32 inreg %primitive_mask, <2 x float> %barycentrics0, <2 x float> %barycentrics1, <2 x float> %barycentrics2, <3 x float> %pull_model, <2 x float> %barycentrics3, <2 x float> %barycentrics4, <2 x float> %barycentrics5, float %line_stipple, float %position0, float %position1, float %position2, float %position3, i32 %front_face) nounwind "no-jump-tables"="true" "denormal-fp-math-f32"="preserve-sign,preserve-sign" {
b0:
  %t0 = getelementptr i8, i8 addrspace(4)* %table, i32 0
  %t1 = bitcast i8 addrspace(4)* %t0 to <4 x i32> addrspace(4)*
  %t2 = load <4 x i32>, <4 x i32> addrspace(4)* %t1, align 16, !invariant.load !0
  %t3 = call i32 @llvm.amdgcn.s.buffer.load.i32(<4 x i32> %t2, i32 0, i32 0) nomerge
  %t4 = icmp ne i32 %t3, 0
  %t5 = extractelement <2 x float> %barycentrics1, i32 0
  %t6 = extractelement <2 x float> %barycentrics1, i32 1
  %t7 = call float @llvm.amdgcn.interp.p1(float %t5, i32 0, i32 0, i32 %primitive_mask)
  %t8 = call float @llvm.amdgcn.interp.p2(float %t7, float %t6, i32 0, i32 0, i32 %primitive_mask)
  %t9 = fptosi float %t8 to i32
  %t10 = freeze i32 %t9
  %t11 = call i32 @llvm.umin.i32(i32 %t10, i32 2)
  %t12 = mul i32 %t11, 16
  %t13 = add i32 %t12, 16
  %t14 = getelementptr i8, i8 addrspace(4)* %table, i32 %t13
  %t15 = bitcast i8 addrspace(4)* %t14 to <4 x i32> addrspace(4)*
  %t16 = load <4 x i32>, <4 x i32> addrspace(4)* %t15, align 16, !invariant.load !0
  %t17 = call float @llvm.amdgcn.raw.buffer.load.f32(<4 x i32> %t16, i32 208, i32 0, i32 0)
  br i1 %t4, label %b1, label %b2
b1:
  %t18 = getelementptr i8, i8 addrspace(4)* %table, i32 0
  %t19 = bitcast i8 addrspace(4)* %t18 to <4 x i32> addrspace(4)*
  %t20 = load <4 x i32>, <4 x i32> addrspace(4)* %t19, align 16, !invariant.load !0
  %t21 = call i32 @llvm.amdgcn.s.buffer.load.i32(<4 x i32> %t20, i32 416, i32 0) nomerge
  br label %b3
b2:
  br label %b3
b3:
  %p13 = phi i32 [ %t21, %b1 ], [ 0, %b2 ]
  %t22 = sitofp i32 %p13 to float
  call void @llvm.amdgcn.exp.f32(i32 4, i32 15, float %t22, float %t22, float %t22, float %t22, i1 false, i1 false)
  call void @llvm.amdgcn.exp.f32(i32 6, i32 6, float undef, float %t17, float %t17, float undef, i1 true, i1 true)
  ret void
}

declare float @llvm.amdgcn.interp.p1(float, i32, i32, i32)
declare float @llvm.amdgcn.interp.p2(float, float, i32, i32, i32)
declare float @llvm.amdgcn.raw.buffer.load.f32(<4 x i32>, i32, i32, i32)
declare i32 @llvm.amdgcn.s.buffer.load.i32(<4 x i32>, i32, i32)
declare i32 @llvm.umin.i32(i32, i32)
declare void @llvm.amdgcn.exp.f32(i32, i32, float, float, float, float, i1, i1)

!0 = !{}
!1 = !{float 2.5}
