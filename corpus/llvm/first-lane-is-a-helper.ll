; llc -mtriple=amdgcn-- -mcpu=tonga -O2
target datalayout = "e-p:64:64-p1:64:64-p2:32:32-p3:32:32-p4:64:64-p5:32:32-p6:32:32-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-v2048:2048-n32:64-S32-A5-G1-ni:7"
target triple = "amdgcn--"

define amdgpu_ps void @main(i8 addrspace(4)* inreg %table, i8 addrspace(4)* inreg %push_constants, i32 inreg %primitive_mask, <2 x float> %barycentrics0, <2 x float> %barycentrics1, <2 x float> %barycentrics2, <3 x float> %pull_model, <2 x float> %barycentrics3, <2 x float> %barycentrics4, <2 x float> %barycentrics5, float %line_stipple, float %position0, float %position1, float %position2, float %position3, i32 %front_face) nounwind "no-jump-tables"="true" "denormal-fp-math-f32"="preserve-sign,preserve-sign" {
b0:
  %t0 = fptoui float %position1 to i32
  %t1 = freeze i32 %t0
  %t2 = mul i32 %t1, 16
  %t3 = fptoui float %position0 to i32
  %t4 = freeze i32 %t3
  %t5 = add i32 %t2, %t4
  %t6 = shl i32 %t5, 2
  %t7 = getelementptr i8, i8 addrspace(4)* %table, i32 0
  %t8 = bitcast i8 addrspace(4)* %t7 to <4 x i32> addrspace(4)*
  %t9 = load <4 x i32>, <4 x i32> addrspace(4)* %t8, align 16, !invariant.load !0
  call void @llvm.amdgcn.raw.buffer.store.i32(i32 1, <4 x i32> %t9, i32 %t6, i32 0, i32 0)
  %t10 = getelementptr i8, i8 addrspace(4)* %table, i32 16
  %t11 = bitcast i8 addrspace(4)* %t10 to <4 x i32> addrspace(4)*
  %t12 = load <4 x i32>, <4 x i32> addrspace(4)* %t11, align 16, !invariant.load !0
  %t13 = call i32 @llvm.amdgcn.raw.buffer.load.i32(<4 x i32> %t12, i32 0, i32 0, i32 0)
  %t14 = shl i32 %t5, 2
  %t15 = getelementptr i8, i8 addrspace(4)* %table, i32 0
  %t16 = bitcast i8 addrspace(4)* %t15 to <4 x i32> addrspace(4)*
  %t17 = load <4 x i32>, <4 x i32> addrspace(4)* %t16, align 16, !invariant.load !0
  call void @llvm.amdgcn.raw.buffer.store.i32(i32 %t13, <4 x i32> %t17, i32 %t14, i32 0, i32 0)
  %t18 = icmp ult i32 256, %t5
  %t19 = extractelement <2 x float> %barycentrics1, i32 0
  %t20 = extractelement <2 x float> %barycentrics1, i32 1
  %t21 = extractelement <2 x float> %barycentrics1, i32 0
  %t22 = extractelement <2 x float> %barycentrics1, i32 1
  br i1 %t18, label %b1, label %b2
b1:
  %t23 = getelementptr i8, i8 addrspace(4)* %table, i32 16
  %t24 = bitcast i8 addrspace(4)* %t23 to <4 x i32> addrspace(4)*
  %t25 = load <4 x i32>, <4 x i32> addrspace(4)* %t24, align 16, !invariant.load !0
  call void @llvm.amdgcn.raw.buffer.store.i32(i32 0, <4 x i32> %t25, i32 0, i32 0, i32 0)
  br label %b3
b2:
  br label %b3
b3:
  %t26 = call float @llvm.amdgcn.interp.p1(float %t19, i32 0, i32 0, i32 %primitive_mask)
  %t27 = call float @llvm.amdgcn.interp.p2(float %t26, float %t20, i32 0, i32 0, i32 %primitive_mask)
  %t28 = call float @llvm.amdgcn.interp.p1(float %t21, i32 1, i32 0, i32 %primitive_mask)
  %t29 = call float @llvm.amdgcn.interp.p2(float %t28, float %t22, i32 1, i32 0, i32 %primitive_mask)
  %t30 = getelementptr i8, i8 addrspace(4)* %table, i32 32
  %t31 = bitcast i8 addrspace(4)* %t30 to <8 x i32> addrspace(4)*
  %t32 = load <8 x i32>, <8 x i32> addrspace(4)* %t31, align 16, !invariant.load !0
  %t33 = getelementptr i8, i8 addrspace(4)* %table, i32 64
  %t34 = bitcast i8 addrspace(4)* %t33 to <4 x i32> addrspace(4)*
  %t35 = load <4 x i32>, <4 x i32> addrspace(4)* %t34, align 16, !invariant.load !0
  %t36 = call <4 x float> @llvm.amdgcn.image.sample.2d.v4f32.f32(i32 15, float %t27, float %t29, <8 x i32> %t32, <4 x i32> %t35, i1 false, i32 0, i32 0) convergent
  %t37 = extractelement <4 x float> %t36, i32 0
  %t38 = extractelement <4 x float> %t36, i32 1
  %t39 = extractelement <4 x float> %t36, i32 2
  %t40 = extractelement <4 x float> %t36, i32 3
  %t41 = and i32 %t13, 3
  %t42 = call i32 @llvm.umin.i32(i32 %t41, i32 3)
  %t43 = call i32 @llvm.amdgcn.readfirstlane(i32 %t42)
  %t44 = mul i32 %t43, 16
  %t45 = add i32 %t44, 80
  %t46 = getelementptr i8, i8 addrspace(4)* %table, i32 %t45
  %t47 = bitcast i8 addrspace(4)* %t46 to <4 x i32> addrspace(4)*
  %t48 = load <4 x i32>, <4 x i32> addrspace(4)* %t47, align 16, !invariant.load !0
  %t49 = call <4 x float> @llvm.amdgcn.s.buffer.load.v4f32(<4 x i32> %t48, i32 0, i32 0) convergent
  %t50 = extractelement <4 x float> %t49, i32 0
  %t51 = extractelement <4 x float> %t49, i32 1
  %t52 = extractelement <4 x float> %t49, i32 2
  %t53 = extractelement <4 x float> %t49, i32 3
  %t54 = getelementptr i8, i8 addrspace(4)* %table, i32 32
  %t55 = bitcast i8 addrspace(4)* %t54 to <8 x i32> addrspace(4)*
  %t56 = load <8 x i32>, <8 x i32> addrspace(4)* %t55, align 16, !invariant.load !0
  %t57 = getelementptr i8, i8 addrspace(4)* %table, i32 64
  %t58 = bitcast i8 addrspace(4)* %t57 to <4 x i32> addrspace(4)*
  %t59 = load <4 x i32>, <4 x i32> addrspace(4)* %t58, align 16, !invariant.load !0
  %t60 = call <4 x float> @llvm.amdgcn.image.sample.2d.v4f32.f32(i32 15, float %t37, float %t38, <8 x i32> %t56, <4 x i32> %t59, i1 false, i32 0, i32 0) convergent
  %t61 = extractelement <4 x float> %t60, i32 0
  %t62 = extractelement <4 x float> %t60, i32 1
  %t63 = extractelement <4 x float> %t60, i32 2
  %t64 = extractelement <4 x float> %t60, i32 3
  %t65 = fadd float %t50, %t61
  %t66 = fadd float %t51, %t62
  %t67 = fadd float %t52, %t63
  %t68 = fadd float %t53, %t64
  call void @llvm.amdgcn.exp.f32(i32 0, i32 15, float %t65, float %t66, float %t67, float %t68, i1 true, i1 true)
  ret void
}

declare <4 x float> @llvm.amdgcn.image.sample.2d.v4f32.f32(i32, float, float, <8 x i32>, <4 x i32>, i1, i32, i32)
declare <4 x float> @llvm.amdgcn.s.buffer.load.v4f32(<4 x i32>, i32, i32)
declare float @llvm.amdgcn.interp.p1(float, i32, i32, i32)
declare float @llvm.amdgcn.interp.p2(float, float, i32, i32, i32)
declare i32 @llvm.amdgcn.raw.buffer.load.i32(<4 x i32>, i32, i32, i32)
declare i32 @llvm.amdgcn.readfirstlane(i32)
declare i32 @llvm.umin.i32(i32, i32)
declare void @llvm.amdgcn.exp.f32(i32, i32, float, float, float, float, i1, i1)
declare void @llvm.amdgcn.raw.buffer.store.i32(i32, <4 x i32>, i32, i32, i32)

!0 = !{}
!1 = !{float 2.5}
