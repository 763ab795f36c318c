; llc -mtriple=amdgcn-- -mcpu=gfx900 -O0
target datalayout = "e-p:64:64-p1:64:64-p2:32:32-p3:32:32-p4:64:64-p5:32:32-p6:32:32-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-v2048:2048-n32:64-S32-A5-G1-ni:7"
target triple = "amdgcn--"

define amdgpu_ps void @main(i8 addrspace(4)* inreg %table, i8 addrspace(4)* inreg %push_constants, i32 inreg %primitive_mask, <2 x float> %barycentrics0, <2 x float> %barycentrics1, <2 x float> %barycentrics2, <3 x float> %pull_model, <2 x float> %barycentrics3, <2 x float> %barycentrics4, <2 x float> %barycentrics5, float %line_stipple, float %position0, float %position1, float %position2, float %position3, i32 %front_face) nounwind "no-jump-tables"="true" {
b0:
  %t0 = bitcast i64 -1 to <2 x i32>
  %t1 = extractelement <2 x i32> %t0, i32 0
  %t2 = call i32 @llvm.amdgcn.mbcnt.lo(i32 %t1, i32 0)
  %t3 = extractelement <2 x i32> %t0, i32 1
  %t4 = call i32 @llvm.amdgcn.mbcnt.hi(i32 %t3, i32 %t2)
  %t5 = uitofp i32 %t4 to float
  %t6 = fmul float %t5, 0x3FD0000000000000
  %t7 = fmul float %t5, 0x3FD0000000000000
  %t8 = getelementptr i8, i8 addrspace(4)* %table, i32 192
  %t9 = bitcast i8 addrspace(4)* %t8 to <8 x i32> addrspace(4)*
  %t10 = load <8 x i32>, <8 x i32> addrspace(4)* %t9, align 16, !invariant.load !0
  %t11 = getelementptr i8, i8 addrspace(4)* %table, i32 224
  %t12 = bitcast i8 addrspace(4)* %t11 to <4 x i32> addrspace(4)*
  %t13 = load <4 x i32>, <4 x i32> addrspace(4)* %t12, align 16, !invariant.load !0
  %t14 = call <4 x float> @llvm.amdgcn.image.sample.l.2d.v4f32.f32(i32 15, float %t7, float %t6, float 0x0000000000000000, <8 x i32> %t10, <4 x i32> %t13, i1 false, i32 0, i32 0)
  %t15 = extractelement <4 x float> %t14, i32 0
  %t16 = extractelement <4 x float> %t14, i32 1
  %t17 = extractelement <4 x float> %t14, i32 2
  %t18 = extractelement <4 x float> %t14, i32 3
  %t19 = fptoui float %t15 to i32
  %t20 = freeze i32 %t19
  %t21 = call i32 @llvm.umin.i32(i32 %t20, i32 3)
  %t22 = mul i32 %t21, 32
  %t23 = add i32 %t22, 0
  %t24 = getelementptr i8, i8 addrspace(4)* %table, i32 %t23
  %t25 = bitcast i8 addrspace(4)* %t24 to <8 x i32> addrspace(4)*
  %t26 = load <8 x i32>, <8 x i32> addrspace(4)* %t25, align 16, !invariant.load !0
  %t27 = call i32 @llvm.umin.i32(i32 %t20, i32 3)
  %t28 = mul i32 %t27, 16
  %t29 = add i32 %t28, 128
  %t30 = getelementptr i8, i8 addrspace(4)* %table, i32 %t29
  %t31 = bitcast i8 addrspace(4)* %t30 to <4 x i32> addrspace(4)*
  %t32 = load <4 x i32>, <4 x i32> addrspace(4)* %t31, align 16, !invariant.load !0
  %t33 = call <4 x float> @llvm.amdgcn.image.sample.2d.v4f32.f32(i32 15, float 0x0000000000000000, float 0x0000000000000000, <8 x i32> %t26, <4 x i32> %t32, i1 false, i32 0, i32 0)
  %t34 = extractelement <4 x float> %t33, i32 0
  %t35 = extractelement <4 x float> %t33, i32 1
  %t36 = extractelement <4 x float> %t33, i32 2
  %t37 = extractelement <4 x float> %t33, i32 3
  %t38 = fptoui float %t34 to i32
  %t39 = freeze i32 %t38
  %t40 = bitcast i32 %t39 to float
  call void @llvm.amdgcn.exp.f32(i32 2, i32 1, float %t40, float undef, float undef, float undef, i1 true, i1 true)
  ret void
}

declare <4 x float> @llvm.amdgcn.image.sample.2d.v4f32.f32(i32, float, float, <8 x i32>, <4 x i32>, i1, i32, i32)
declare <4 x float> @llvm.amdgcn.image.sample.l.2d.v4f32.f32(i32, float, float, float, <8 x i32>, <4 x i32>, i1, i32, i32)
declare i32 @llvm.amdgcn.mbcnt.hi(i32, i32)
declare i32 @llvm.amdgcn.mbcnt.lo(i32, i32)
declare i32 @llvm.umin.i32(i32, i32)
declare void @llvm.amdgcn.exp.f32(i32, i32, float, float, float, float, i1, i1)

!0 = !{}
!1 = !{float 2.5}
