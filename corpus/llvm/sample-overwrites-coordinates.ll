; llc -mtriple=amdgcn-- -mcpu=bonaire -O2
target datalayout = "e-p:64:64-p1:64:64-p2:32:32-p3:32:32-p4:64:64-p5:32:32-p6:32:32-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-v2048:2048-n32:64-S32-A5-G1-ni:7"
target triple = "amdgcn--"

define amdgpu_ps void @main(i8 addrspace(4)* inreg %table, i8 addrspace(4)* inreg %push_constants, i32 inreg %primitive_mask, <2 x float> %barycentrics0, <2 x float> %barycentrics1, <2 x float> %barycentrics2, <3 x float> %pull_model, <2 x float> %barycentrics3, <2 x float> %barycentrics4, <2 x float> %barycentrics5, float %line_stipple, float %position0, float %position1, float %position2, float %position3, i32 %front_face) nounwind "no-jump-tables"="true" "denormal-fp-math-f32"="preserve-sign,preserve-sign" {
b0:
  %t0 = extractelement <2 x float> %barycentrics4, i32 0
  %t1 = extractelement <2 x float> %barycentrics4, i32 1
  %t2 = call float @llvm.amdgcn.interp.p1(float %t0, i32 1, i32 1, i32 %primitive_mask)
  %t3 = call float @llvm.amdgcn.interp.p2(float %t2, float %t1, i32 1, i32 1, i32 %primitive_mask)
  %t4 = fmul float %t3, 0x4020000000000000
  %t5 = fptosi float %t4 to i32
  %t6 = freeze i32 %t5
  %t7 = call float @llvm.amdgcn.interp.mov(i32 2, i32 0, i32 3, i32 %primitive_mask)
  %t8 = bitcast float %t7 to i32
  %t9 = and i32 %t8, 1
  %t10 = extractelement <2 x float> %barycentrics4, i32 0
  %t11 = extractelement <2 x float> %barycentrics4, i32 1
  %t12 = call float @llvm.amdgcn.interp.p1(float %t10, i32 1, i32 1, i32 %primitive_mask)
  %t13 = call float @llvm.amdgcn.interp.p2(float %t12, float %t11, i32 1, i32 1, i32 %primitive_mask)
  %t14 = extractelement <2 x float> %barycentrics4, i32 0
  %t15 = extractelement <2 x float> %barycentrics4, i32 1
  %t16 = call float @llvm.amdgcn.interp.p1(float %t14, i32 3, i32 1, i32 %primitive_mask)
  %t17 = call float @llvm.amdgcn.interp.p2(float %t16, float %t15, i32 3, i32 1, i32 %primitive_mask)
  %t18 = fmul float %t17, 0x3FC0000000000000
  %t19 = fmul float %t13, 0x3FC0000000000000
  %t20 = getelementptr i8, i8 addrspace(4)* %table, i32 96
  %t21 = bitcast i8 addrspace(4)* %t20 to <8 x i32> addrspace(4)*
  %t22 = load <8 x i32>, <8 x i32> addrspace(4)* %t21, align 16, !invariant.load !0
  %t23 = call i32 @llvm.umin.i32(i32 %t9, i32 2)
  %t24 = mul i32 %t23, 16
  %t25 = add i32 %t24, 128
  %t26 = getelementptr i8, i8 addrspace(4)* %table, i32 %t25
  %t27 = bitcast i8 addrspace(4)* %t26 to <4 x i32> addrspace(4)*
  %t28 = load <4 x i32>, <4 x i32> addrspace(4)* %t27, align 16, !invariant.load !0
  %t29 = call <4 x float> @llvm.amdgcn.image.sample.l.2d.v4f32.f32(i32 15, float %t18, float %t19, float 0x4000000000000000, <8 x i32> %t22, <4 x i32> %t28, i1 false, i32 0, i32 0)
  %t30 = extractelement <4 x float> %t29, i32 0
  %t31 = extractelement <4 x float> %t29, i32 1
  %t32 = extractelement <4 x float> %t29, i32 2
  %t33 = extractelement <4 x float> %t29, i32 3
  %t34 = fmul float %t30, 0x4020000000000000
  %t35 = fptoui float %t34 to i32
  %t36 = freeze i32 %t35
  %t37 = and i32 %t36, 1
  %t38 = extractelement <2 x float> %barycentrics1, i32 0
  %t39 = extractelement <2 x float> %barycentrics1, i32 1
  %t40 = call float @llvm.amdgcn.interp.p1(float %t38, i32 1, i32 0, i32 %primitive_mask)
  %t41 = call float @llvm.amdgcn.interp.p2(float %t40, float %t39, i32 1, i32 0, i32 %primitive_mask)
  %t42 = extractelement <2 x float> %barycentrics1, i32 0
  %t43 = extractelement <2 x float> %barycentrics1, i32 1
  %t44 = call float @llvm.amdgcn.interp.p1(float %t42, i32 3, i32 0, i32 %primitive_mask)
  %t45 = call float @llvm.amdgcn.interp.p2(float %t44, float %t43, i32 3, i32 0, i32 %primitive_mask)
  %t46 = call float @llvm.fabs.f32(float %t41)
  %t47 = call float @llvm.fabs.f32(float %t45)
  %t48 = fdiv float %t46, 0x4000000000000000, !fpmath !1
  %t49 = fdiv float %t47, 0x4000000000000000, !fpmath !1
  %t50 = call i32 @llvm.umin.i32(i32 %t37, i32 1)
  %t51 = mul i32 %t50, 32
  %t52 = add i32 %t51, 0
  %t53 = getelementptr i8, i8 addrspace(4)* %table, i32 %t52
  %t54 = bitcast i8 addrspace(4)* %t53 to <8 x i32> addrspace(4)*
  %t55 = load <8 x i32>, <8 x i32> addrspace(4)* %t54, align 16, !invariant.load !0
  %t56 = call i32 @llvm.umin.i32(i32 %t37, i32 1)
  %t57 = mul i32 %t56, 16
  %t58 = add i32 %t57, 64
  %t59 = getelementptr i8, i8 addrspace(4)* %table, i32 %t58
  %t60 = bitcast i8 addrspace(4)* %t59 to <4 x i32> addrspace(4)*
  %t61 = load <4 x i32>, <4 x i32> addrspace(4)* %t60, align 16, !invariant.load !0
  %t62 = call <4 x float> @llvm.amdgcn.image.sample.2d.v4f32.f32(i32 15, float %t48, float %t49, <8 x i32> %t55, <4 x i32> %t61, i1 false, i32 0, i32 0) convergent
  %t63 = extractelement <4 x float> %t62, i32 0
  %t64 = extractelement <4 x float> %t62, i32 1
  %t65 = extractelement <4 x float> %t62, i32 2
  %t66 = extractelement <4 x float> %t62, i32 3
  %t67 = fmul float %t64, 0x4020000000000000
  %t68 = fptoui float %t67 to i32
  %t69 = freeze i32 %t68
  %t70 = xor i32 %t6, %t69
  %t71 = and i32 %t70, 3
  %t72 = call i32 @llvm.umin.i32(i32 %t71, i32 2)
  %t73 = extractelement <2 x float> %barycentrics1, i32 0
  %t74 = extractelement <2 x float> %barycentrics1, i32 1
  %t75 = call float @llvm.amdgcn.interp.p1(float %t73, i32 0, i32 2, i32 %primitive_mask)
  %t76 = call float @llvm.amdgcn.interp.p2(float %t75, float %t74, i32 0, i32 2, i32 %primitive_mask)
  %t77 = fdiv float %t76, 0x3FF0000000000000, !fpmath !1
  %t78 = fdiv float %t76, 0x3FF0000000000000, !fpmath !1
  %t79 = getelementptr i8, i8 addrspace(4)* %table, i32 96
  %t80 = bitcast i8 addrspace(4)* %t79 to <8 x i32> addrspace(4)*
  %t81 = load <8 x i32>, <8 x i32> addrspace(4)* %t80, align 16, !invariant.load !0
  %t82 = call i32 @llvm.umin.i32(i32 %t72, i32 2)
  %t83 = mul i32 %t82, 16
  %t84 = add i32 %t83, 128
  %t85 = getelementptr i8, i8 addrspace(4)* %table, i32 %t84
  %t86 = bitcast i8 addrspace(4)* %t85 to <4 x i32> addrspace(4)*
  %t87 = load <4 x i32>, <4 x i32> addrspace(4)* %t86, align 16, !invariant.load !0
  %t88 = call <4 x float> @llvm.amdgcn.image.sample.2d.v4f32.f32(i32 15, float %t77, float %t78, <8 x i32> %t81, <4 x i32> %t87, i1 false, i32 0, i32 0) convergent
  %t89 = extractelement <4 x float> %t88, i32 0
  %t90 = extractelement <4 x float> %t88, i32 1
  %t91 = extractelement <4 x float> %t88, i32 2
  %t92 = extractelement <4 x float> %t88, i32 3
  %t93 = fptosi float %t92 to i32
  %t94 = freeze i32 %t93
  %t95 = and i32 %t94, 1
  %t96 = sitofp i32 %t95 to float
  %t97 = fcmp olt float 0x3FE4000000000000, %t96
  %t98 = extractelement <2 x float> %barycentrics4, i32 0
  %t99 = extractelement <2 x float> %barycentrics4, i32 1
  %t100 = extractelement <2 x float> %barycentrics1, i32 0
  %t101 = extractelement <2 x float> %barycentrics1, i32 1
  %t102 = extractelement <2 x float> %barycentrics1, i32 0
  %t103 = extractelement <2 x float> %barycentrics1, i32 1
  br i1 %t97, label %b1, label %b2
b1:
  %t104 = call float @llvm.amdgcn.interp.p1(float %t98, i32 0, i32 1, i32 %primitive_mask)
  %t105 = call float @llvm.amdgcn.interp.p2(float %t104, float %t99, i32 0, i32 1, i32 %primitive_mask)
  %t106 = fcmp une float %t105, 0x0000000000000000
  br label %b3
b2:
  br label %b3
b3:
  %p67 = phi i1 [ %t106, %b1 ], [ %t97, %b2 ]
  %t107 = xor i1 %p67, true
  call void @llvm.amdgcn.wqm.demote(i1 %t107)
  %t108 = call float @llvm.amdgcn.interp.p1(float %t100, i32 0, i32 0, i32 %primitive_mask)
  %t109 = call float @llvm.amdgcn.interp.p2(float %t108, float %t101, i32 0, i32 0, i32 %primitive_mask)
  %t110 = call float @llvm.amdgcn.interp.p1(float %t102, i32 1, i32 0, i32 %primitive_mask)
  %t111 = call float @llvm.amdgcn.interp.p2(float %t110, float %t103, i32 1, i32 0, i32 %primitive_mask)
  call void @llvm.amdgcn.exp.f32(i32 4, i32 15, float 0x3FF0000000000000, float %t91, float %t109, float %t111, i1 true, i1 true)
  ret void
}

declare <4 x float> @llvm.amdgcn.image.sample.2d.v4f32.f32(i32, float, float, <8 x i32>, <4 x i32>, i1, i32, i32)
declare <4 x float> @llvm.amdgcn.image.sample.l.2d.v4f32.f32(i32, float, float, float, <8 x i32>, <4 x i32>, i1, i32, i32)
declare float @llvm.amdgcn.interp.mov(i32, i32, i32, i32)
declare float @llvm.amdgcn.interp.p1(float, i32, i32, i32)
declare float @llvm.amdgcn.interp.p2(float, float, i32, i32, i32)
declare float @llvm.fabs.f32(float)
declare i32 @llvm.umin.i32(i32, i32)
declare void @llvm.amdgcn.exp.f32(i32, i32, float, float, float, float, i1, i1)
declare void @llvm.amdgcn.wqm.demote(i1)

!0 = !{}
!1 = !{float 2.5}
