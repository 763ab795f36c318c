; llc -mtriple=amdgcn-- -mcpu=tonga -O2
target datalayout = "e-p:64:64-p1:64:64-p2:32:32-p3:32:32-p4:64:64-p5:32:32-p6:32:32-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-v2048:2048-n32:64-S32-A5-G1-ni:7"
target triple = "amdgcn--"

define amdgpu_ps void @main(i8 addrspace(4)* inreg %table, i8 addrspace(4)* inreg %push_constants, i32 inreg %primitive_mask, <2 x float> %barycentrics0, <2 x float> %barycentrics1, <2 x float> %barycentrics2, <3 x float> %pull_model, <2 x float> %barycentrics3, <2 x float> %barycentrics4, <2 x float> %barycentrics5, float %line_stipple, float %position0, float %position1, float %position2, float %position3, i32 %front_face) nounwind "no-jump-tables"="true" "denormal-fp-math-f32"="preserve-sign,preserve-sign" {
b0:
  %t0 = fptoui float %position0 to i32
  %t1 = freeze i32 %t0
  %t2 = shl i32 %t1, 4
  %t3 = getelementptr i8, i8 addrspace(4)* %table, i32 0
  %t4 = bitcast i8 addrspace(4)* %t3 to <4 x i32> addrspace(4)*
  %t5 = load <4 x i32>, <4 x i32> addrspace(4)* %t4, align 16, !invariant.load !0
  %t6 = call <4 x i32> @llvm.amdgcn.raw.buffer.load.v4i32(<4 x i32> %t5, i32 %t2, i32 0, i32 0)
  %t7 = extractelement <4 x i32> %t6, i32 0
  %t8 = extractelement <4 x i32> %t6, i32 1
  %t9 = extractelement <4 x i32> %t6, i32 2
  %t10 = extractelement <4 x i32> %t6, i32 3
  %t11 = getelementptr i8, i8 addrspace(4)* %table, i32 0
  %t12 = bitcast i8 addrspace(4)* %t11 to <4 x i32> addrspace(4)*
  %t13 = load <4 x i32>, <4 x i32> addrspace(4)* %t12, align 16, !invariant.load !0
  %t14 = insertelement <4 x i32> undef, i32 %t7, i32 0
  %t15 = insertelement <4 x i32> %t14, i32 %t8, i32 1
  %t16 = insertelement <4 x i32> %t15, i32 %t9, i32 2
  %t17 = insertelement <4 x i32> %t16, i32 %t10, i32 3
  call void @llvm.amdgcn.raw.buffer.store.v4i32(<4 x i32> %t17, <4 x i32> %t13, i32 16, i32 0, i32 0)
  %t18 = call float @llvm.amdgcn.rcp.f32(float %position3)
  %t19 = fptosi float %position0 to i32
  %t20 = freeze i32 %t19
  %t21 = fptosi float %position1 to i32
  %t22 = freeze i32 %t21
  %t23 = fptosi float %position2 to i32
  %t24 = freeze i32 %t23
  %t25 = fptosi float %t18 to i32
  %t26 = freeze i32 %t25
  %t27 = sitofp i32 %t20 to float
  %t28 = sitofp i32 %t22 to float
  %t29 = sitofp i32 %t24 to float
  %t30 = sitofp i32 %t26 to float
  %t31 = bitcast float %t27 to i32
  %t32 = call i32 @llvm.amdgcn.mov.dpp.i32(i32 %t31, i32 0, i32 15, i32 15, i1 true)
  %t33 = bitcast i32 %t32 to float
  %t34 = call i32 @llvm.amdgcn.mov.dpp.i32(i32 %t31, i32 85, i32 15, i32 15, i1 true)
  %t35 = bitcast i32 %t34 to float
  %t36 = fsub float %t35, %t33
  %t37 = call float @llvm.amdgcn.wqm.f32(float %t36)
  %t38 = bitcast float %t28 to i32
  %t39 = call i32 @llvm.amdgcn.mov.dpp.i32(i32 %t38, i32 0, i32 15, i32 15, i1 true)
  %t40 = bitcast i32 %t39 to float
  %t41 = call i32 @llvm.amdgcn.mov.dpp.i32(i32 %t38, i32 85, i32 15, i32 15, i1 true)
  %t42 = bitcast i32 %t41 to float
  %t43 = fsub float %t42, %t40
  %t44 = call float @llvm.amdgcn.wqm.f32(float %t43)
  %t45 = bitcast float %t29 to i32
  %t46 = call i32 @llvm.amdgcn.mov.dpp.i32(i32 %t45, i32 0, i32 15, i32 15, i1 true)
  %t47 = bitcast i32 %t46 to float
  %t48 = call i32 @llvm.amdgcn.mov.dpp.i32(i32 %t45, i32 85, i32 15, i32 15, i1 true)
  %t49 = bitcast i32 %t48 to float
  %t50 = fsub float %t49, %t47
  %t51 = call float @llvm.amdgcn.wqm.f32(float %t50)
  %t52 = bitcast float %t30 to i32
  %t53 = call i32 @llvm.amdgcn.mov.dpp.i32(i32 %t52, i32 0, i32 15, i32 15, i1 true)
  %t54 = bitcast i32 %t53 to float
  %t55 = call i32 @llvm.amdgcn.mov.dpp.i32(i32 %t52, i32 85, i32 15, i32 15, i1 true)
  %t56 = bitcast i32 %t55 to float
  %t57 = fsub float %t56, %t54
  %t58 = call float @llvm.amdgcn.wqm.f32(float %t57)
  %t59 = getelementptr i8, i8 addrspace(4)* %table, i32 0
  %t60 = bitcast i8 addrspace(4)* %t59 to <4 x i32> addrspace(4)*
  %t61 = load <4 x i32>, <4 x i32> addrspace(4)* %t60, align 16, !invariant.load !0
  %t62 = insertelement <4 x float> undef, float %t37, i32 0
  %t63 = insertelement <4 x float> %t62, float %t44, i32 1
  %t64 = insertelement <4 x float> %t63, float %t51, i32 2
  %t65 = insertelement <4 x float> %t64, float %t58, i32 3
  call void @llvm.amdgcn.raw.buffer.store.v4f32(<4 x float> %t65, <4 x i32> %t61, i32 0, i32 0, i32 0)
  %t66 = getelementptr i8, i8 addrspace(4)* %table, i32 16
  %t67 = bitcast i8 addrspace(4)* %t66 to <4 x i32> addrspace(4)*
  %t68 = load <4 x i32>, <4 x i32> addrspace(4)* %t67, align 16, !invariant.load !0
  %t69 = call i32 @llvm.amdgcn.s.buffer.load.i32(<4 x i32> %t68, i32 2048, i32 0) nomerge
  %t70 = icmp slt i32 %t69, 1
  br i1 %t70, label %b1, label %b2
b1:
  %t71 = getelementptr i8, i8 addrspace(4)* %table, i32 16
  %t72 = bitcast i8 addrspace(4)* %t71 to <4 x i32> addrspace(4)*
  %t73 = load <4 x i32>, <4 x i32> addrspace(4)* %t72, align 16, !invariant.load !0
  %t74 = call i32 @llvm.amdgcn.s.buffer.load.i32(<4 x i32> %t73, i32 0, i32 0) nomerge
  %t75 = icmp ne i32 %t74, 0
  br label %b3
b2:
  %t76 = getelementptr i8, i8 addrspace(4)* %table, i32 16
  %t77 = bitcast i8 addrspace(4)* %t76 to <4 x i32> addrspace(4)*
  %t78 = load <4 x i32>, <4 x i32> addrspace(4)* %t77, align 16, !invariant.load !0
  %t79 = call i32 @llvm.amdgcn.s.buffer.load.i32(<4 x i32> %t78, i32 2048, i32 0) nomerge
  %t80 = icmp sge i32 %t79, 1
  br label %b3
b3:
  %p40 = phi i1 [ %t75, %b1 ], [ %t80, %b2 ]
  br i1 %p40, label %b4, label %b5
b4:
  br label %b6
b5:
  br label %b6
b6:
  %p42 = phi float [ 0x3FF0000000000000, %b4 ], [ 0x0000000000000000, %b5 ]
  call void @llvm.amdgcn.exp.f32(i32 1, i32 1, float %p42, float undef, float undef, float undef, i1 true, i1 true)
  ret void
}

declare <4 x i32> @llvm.amdgcn.raw.buffer.load.v4i32(<4 x i32>, i32, i32, i32)
declare float @llvm.amdgcn.rcp.f32(float)
declare float @llvm.amdgcn.wqm.f32(float)
declare i32 @llvm.amdgcn.mov.dpp.i32(i32, i32, i32, i32, i1)
declare i32 @llvm.amdgcn.s.buffer.load.i32(<4 x i32>, i32, i32)
declare void @llvm.amdgcn.exp.f32(i32, i32, float, float, float, float, i1, i1)
declare void @llvm.amdgcn.raw.buffer.store.v4f32(<4 x float>, <4 x i32>, i32, i32, i32)
declare void @llvm.amdgcn.raw.buffer.store.v4i32(<4 x i32>, <4 x i32>, i32, i32, i32)

!0 = !{}
!1 = !{float 2.5}
