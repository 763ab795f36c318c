; llc -mtriple=amdgcn-- -mcpu=tonga -O2
target datalayout = "e-p:64:64-p1:64:64-p2:32:32-p3:32:32-p4:64:64-p5:32:32-p6:32:32-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-v2048:2048-n32:64-S32-A5-G1-ni:7"
target triple = "amdgcn--"

define amdgpu_ps void @main(i8 addrspace(4)* inreg %table, i8 addrspace(4)* inreg %push_constants, i32 inreg %primitive_mask, <2 x float> %barycentrics0, <2 x float> %barycentrics1, <2 x float> %barycentrics2, <3 x float> %pull_model, <2 x float> %barycentrics3, <2 x float> %barycentrics4, <2 x float> %barycentrics5, float %line_stipple, float %position0, float %position1, float %position2, float %position3, i32 %front_face) nounwind "no-jump-tables"="true" "denormal-fp-math-f32"="preserve-sign,preserve-sign" {
b0:
  %t0 = fptosi float %position0 to i32
  %t1 = freeze i32 %t0
  %t2 = icmp eq i32 %t1, 2
  %t3 = xor i1 %t2, true
  %t4 = extractelement <2 x float> %barycentrics1, i32 0
  %t5 = extractelement <2 x float> %barycentrics1, i32 1
  %t6 = extractelement <2 x float> %barycentrics1, i32 0
  %t7 = extractelement <2 x float> %barycentrics1, i32 1
  %t8 = extractelement <2 x float> %barycentrics1, i32 0
  %t9 = extractelement <2 x float> %barycentrics1, i32 1
  %t10 = extractelement <2 x float> %barycentrics1, i32 0
  %t11 = extractelement <2 x float> %barycentrics1, i32 1
  br i1 %t3, label %b1, label %b5
b1:
  %t12 = fcmp une float %position0, 0x0000000000000000
  br i1 %t12, label %b2, label %b3
b2:
  br label %b4
b3:
  %t13 = bitcast i32 %t1 to float
  br label %b4
b4:
  %p17 = phi float [ 0x0000000000000000, %b2 ], [ %t13, %b3 ]
  br label %b6
b5:
  %t14 = bitcast i32 %t1 to float
  br label %b6
b6:
  %p18 = phi float [ %p17, %b4 ], [ %t14, %b5 ]
  %p21 = phi i1 [ true, %b4 ], [ false, %b5 ]
  %t15 = or i1 %p21, %t2
  br i1 %t15, label %b7, label %b8
b7:
  br label %b9
b8:
  br label %b9
b9:
  %p24 = phi i32 [ 0, %b7 ], [ 1, %b8 ]
  %t16 = bitcast float %t4 to i32
  %t17 = call i32 @llvm.amdgcn.mov.dpp.i32(i32 %t16, i32 0, i32 15, i32 15, i1 true)
  %t18 = bitcast i32 %t17 to float
  %t19 = call i32 @llvm.amdgcn.mov.dpp.i32(i32 %t16, i32 85, i32 15, i32 15, i1 true)
  %t20 = bitcast i32 %t19 to float
  %t21 = fsub float %t20, %t18
  %t22 = call float @llvm.amdgcn.wqm.f32(float %t21)
  %t23 = call float @llvm.fma.f32(float %t22, float 0x0000000000000000, float %t4)
  %t24 = bitcast float %t4 to i32
  %t25 = call i32 @llvm.amdgcn.mov.dpp.i32(i32 %t24, i32 0, i32 15, i32 15, i1 true)
  %t26 = bitcast i32 %t25 to float
  %t27 = call i32 @llvm.amdgcn.mov.dpp.i32(i32 %t24, i32 170, i32 15, i32 15, i1 true)
  %t28 = bitcast i32 %t27 to float
  %t29 = fsub float %t28, %t26
  %t30 = call float @llvm.amdgcn.wqm.f32(float %t29)
  %t31 = call float @llvm.fma.f32(float %t30, float 0x0000000000000000, float %t23)
  %t32 = bitcast float %t5 to i32
  %t33 = call i32 @llvm.amdgcn.mov.dpp.i32(i32 %t32, i32 0, i32 15, i32 15, i1 true)
  %t34 = bitcast i32 %t33 to float
  %t35 = call i32 @llvm.amdgcn.mov.dpp.i32(i32 %t32, i32 85, i32 15, i32 15, i1 true)
  %t36 = bitcast i32 %t35 to float
  %t37 = fsub float %t36, %t34
  %t38 = call float @llvm.amdgcn.wqm.f32(float %t37)
  %t39 = call float @llvm.fma.f32(float %t38, float 0x0000000000000000, float %t5)
  %t40 = bitcast float %t5 to i32
  %t41 = call i32 @llvm.amdgcn.mov.dpp.i32(i32 %t40, i32 0, i32 15, i32 15, i1 true)
  %t42 = bitcast i32 %t41 to float
  %t43 = call i32 @llvm.amdgcn.mov.dpp.i32(i32 %t40, i32 170, i32 15, i32 15, i1 true)
  %t44 = bitcast i32 %t43 to float
  %t45 = fsub float %t44, %t42
  %t46 = call float @llvm.amdgcn.wqm.f32(float %t45)
  %t47 = call float @llvm.fma.f32(float %t46, float 0x0000000000000000, float %t39)
  %t48 = call float @llvm.amdgcn.interp.p1(float %t31, i32 0, i32 0, i32 %primitive_mask)
  %t49 = call float @llvm.amdgcn.interp.p2(float %t48, float %t47, i32 0, i32 0, i32 %primitive_mask)
  %t50 = call float @llvm.amdgcn.interp.p1(float %t6, i32 0, i32 0, i32 %primitive_mask)
  %t51 = call float @llvm.amdgcn.interp.p2(float %t50, float %t7, i32 0, i32 0, i32 %primitive_mask)
  %t52 = call float @llvm.amdgcn.interp.p1(float %t8, i32 1, i32 0, i32 %primitive_mask)
  %t53 = call float @llvm.amdgcn.interp.p2(float %t52, float %t9, i32 1, i32 0, i32 %primitive_mask)
  %t54 = getelementptr i8, i8 addrspace(4)* %table, i32 0
  %t55 = bitcast i8 addrspace(4)* %t54 to <8 x i32> addrspace(4)*
  %t56 = load <8 x i32>, <8 x i32> addrspace(4)* %t55, align 16, !invariant.load !0
  %t57 = getelementptr i8, i8 addrspace(4)* %table, i32 32
  %t58 = bitcast i8 addrspace(4)* %t57 to <4 x i32> addrspace(4)*
  %t59 = load <4 x i32>, <4 x i32> addrspace(4)* %t58, align 16, !invariant.load !0
  %t60 = call <4 x float> @llvm.amdgcn.image.sample.2d.v4f32.f32(i32 15, float %t51, float %t53, <8 x i32> %t56, <4 x i32> %t59, i1 false, i32 0, i32 0) convergent
  %t61 = extractelement <4 x float> %t60, i32 0
  %t62 = extractelement <4 x float> %t60, i32 1
  %t63 = extractelement <4 x float> %t60, i32 2
  %t64 = extractelement <4 x float> %t60, i32 3
  %t65 = fcmp une float %t61, 0x0000000000000000
  br i1 %t65, label %b10, label %b11
b10:
  %t66 = getelementptr i8, i8 addrspace(4)* %table, i32 48
  %t67 = bitcast i8 addrspace(4)* %t66 to <4 x i32> addrspace(4)*
  %t68 = load <4 x i32>, <4 x i32> addrspace(4)* %t67, align 16, !invariant.load !0
  call void @llvm.amdgcn.raw.buffer.store.i32(i32 %p24, <4 x i32> %t68, i32 0, i32 0, i32 0)
  br label %b12
b11:
  %t69 = call float @llvm.amdgcn.interp.p1(float %t10, i32 0, i32 0, i32 %primitive_mask)
  %t70 = call float @llvm.amdgcn.interp.p2(float %t69, float %t11, i32 0, i32 0, i32 %primitive_mask)
  %t71 = fptosi float %t70 to i32
  %t72 = freeze i32 %t71
  %t73 = bitcast i32 %t72 to float
  br label %b12
b12:
  %p42 = phi float [ 0x0000000000000000, %b10 ], [ %t49, %b11 ]
  %p43 = phi float [ 0x0000000000000000, %b10 ], [ %t73, %b11 ]
  call void @llvm.amdgcn.exp.f32(i32 2, i32 7, float %p42, float %p42, float %p42, float undef, i1 false, i1 false)
  call void @llvm.amdgcn.exp.f32(i32 3, i32 15, float %p18, float %p18, float %p18, float %p43, i1 true, i1 true)
  ret void
}

declare <4 x float> @llvm.amdgcn.image.sample.2d.v4f32.f32(i32, float, float, <8 x i32>, <4 x i32>, i1, i32, i32)
declare float @llvm.amdgcn.interp.p1(float, i32, i32, i32)
declare float @llvm.amdgcn.interp.p2(float, float, i32, i32, i32)
declare float @llvm.amdgcn.wqm.f32(float)
declare float @llvm.fma.f32(float, float, float)
declare i32 @llvm.amdgcn.mov.dpp.i32(i32, i32, i32, i32, i1)
declare void @llvm.amdgcn.exp.f32(i32, i32, float, float, float, float, i1, i1)
declare void @llvm.amdgcn.raw.buffer.store.i32(i32, <4 x i32>, i32, i32, i32)

!0 = !{}
!1 = !{float 2.5}
