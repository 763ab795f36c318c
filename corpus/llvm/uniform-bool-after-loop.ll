; llc -mtriple=amdgcn-- -mcpu=gfx900 -O0
target datalayout = "e-p:64:64-p1:64:64-p2:32:32-p3:32:32-p4:64:64-p5:32:32-p6:32:32-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-v2048:2048-n32:64-S32-A5-G1-ni:7"
target triple = "amdgcn--"

define amdgpu_ps void @main(i8 addrspace(4)* inreg %table, i8 addrspace(4)* inreg %push_constants, i32 inreg %primitive_mask, <2 x float> %barycentrics0, <2 x float> %barycentrics1, <2 x float> %barycentrics2, <3 x float> %pull_model, <2 x float> %barycentrics3, <2 x float> %barycentrics4, <2 x float> %barycentrics5, float %line_stipple, float %position0, float %position1, float %position2, float %position3, i32 %front_face) nounwind "no-jump-tables"="true" {
b0:
  %t0 = extractelement <2 x float> %barycentrics4, i32 0
  %t1 = extractelement <2 x float> %barycentrics4, i32 1
  %t2 = call float @llvm.amdgcn.interp.p1(float %t0, i32 0, i32 1, i32 %primitive_mask)
  %t3 = call float @llvm.amdgcn.interp.p2(float %t2, float %t1, i32 0, i32 1, i32 %primitive_mask)
  %t4 = fcmp une float %t3, 0x0000000000000000
  %t5 = getelementptr i8, i8 addrspace(4)* %table, i32 0
  %t6 = bitcast i8 addrspace(4)* %t5 to <4 x i32> addrspace(4)*
  %t7 = load <4 x i32>, <4 x i32> addrspace(4)* %t6, align 16, !invariant.load !0
  %t8 = call i32 @llvm.amdgcn.raw.buffer.load.i32(<4 x i32> %t7, i32 28, i32 0, i32 0)
  %t9 = getelementptr i8, i8 addrspace(4)* %table, i32 0
  %t10 = bitcast i8 addrspace(4)* %t9 to <4 x i32> addrspace(4)*
  %t11 = load <4 x i32>, <4 x i32> addrspace(4)* %t10, align 16, !invariant.load !0
  %t12 = call float @llvm.amdgcn.raw.buffer.load.f32(<4 x i32> %t11, i32 32, i32 0, i32 0)
  %t13 = fptosi float %t12 to i32
  %t14 = freeze i32 %t13
  %t15 = getelementptr i8, i8 addrspace(4)* %table, i32 16
  %t16 = bitcast i8 addrspace(4)* %t15 to <4 x i32> addrspace(4)*
  %t17 = load <4 x i32>, <4 x i32> addrspace(4)* %t16, align 16, !invariant.load !0
  %t18 = call i32 @llvm.amdgcn.raw.buffer.load.i32(<4 x i32> %t17, i32 16, i32 0, i32 0)
  %t19 = getelementptr i8, i8 addrspace(4)* %table, i32 0
  %t20 = bitcast i8 addrspace(4)* %t19 to <4 x i32> addrspace(4)*
  %t21 = load <4 x i32>, <4 x i32> addrspace(4)* %t20, align 16, !invariant.load !0
  %t22 = call i32 @llvm.amdgcn.raw.buffer.load.i32(<4 x i32> %t21, i32 0, i32 0, i32 0)
  %t23 = and i32 %t22, 7
  %t24 = shl i32 %t23, 2
  %t25 = getelementptr i8, i8 addrspace(4)* %table, i32 0
  %t26 = bitcast i8 addrspace(4)* %t25 to <4 x i32> addrspace(4)*
  %t27 = load <4 x i32>, <4 x i32> addrspace(4)* %t26, align 16, !invariant.load !0
  %t28 = call i32 @llvm.amdgcn.raw.buffer.load.i32(<4 x i32> %t27, i32 %t24, i32 0, i32 0)
  %t29 = add i32 %t18, %t28
  %t30 = xor i32 %t29, 11
  %t31 = getelementptr i8, i8 addrspace(4)* %table, i32 0
  %t32 = bitcast i8 addrspace(4)* %t31 to <4 x i32> addrspace(4)*
  %t33 = load <4 x i32>, <4 x i32> addrspace(4)* %t32, align 16, !invariant.load !0
  %t34 = call i32 @llvm.amdgcn.raw.buffer.load.i32(<4 x i32> %t33, i32 12, i32 0, i32 0)
  %t35 = icmp ne i32 %t34, 0
  %t36 = call float @llvm.amdgcn.interp.mov(i32 2, i32 0, i32 2, i32 %primitive_mask)
  %t37 = bitcast float %t36 to i32
  %t38 = icmp ne i32 %t37, 0
  %t39 = xor i1 %t38, true
  %t40 = extractelement <2 x float> %barycentrics1, i32 0
  %t41 = extractelement <2 x float> %barycentrics1, i32 1
  %t42 = extractelement <2 x float> %barycentrics1, i32 0
  %t43 = extractelement <2 x float> %barycentrics1, i32 1
  %t44 = extractelement <2 x float> %barycentrics4, i32 0
  %t45 = extractelement <2 x float> %barycentrics4, i32 1
  br i1 %t39, label %b1, label %b2
b1:
  %t46 = select i1 %t35, i32 1, i32 0
  %t47 = icmp ult i32 %t46, 1
  br label %b3
b2:
  br label %b3
b3:
  %p39 = phi i1 [ %t47, %b1 ], [ %t38, %b2 ]
  %t48 = xor i1 %p39, true
  br i1 %t48, label %b4, label %b8
b4:
  %t49 = getelementptr i8, i8 addrspace(4)* %table, i32 16
  %t50 = bitcast i8 addrspace(4)* %t49 to <4 x i32> addrspace(4)*
  %t51 = load <4 x i32>, <4 x i32> addrspace(4)* %t50, align 16, !invariant.load !0
  %t52 = call float @llvm.amdgcn.raw.buffer.load.f32(<4 x i32> %t51, i32 0, i32 0, i32 0)
  %t53 = fcmp une float %t52, 0x0000000000000000
  br i1 %t53, label %b5, label %b6
b5:
  %t54 = call float @llvm.amdgcn.interp.p1(float %t40, i32 0, i32 0, i32 %primitive_mask)
  %t55 = call float @llvm.amdgcn.interp.p2(float %t54, float %t41, i32 0, i32 0, i32 %primitive_mask)
  br label %b7
b6:
  br label %b7
b7:
  %p46 = phi float [ %t55, %b5 ], [ 0x3FF0000000000000, %b6 ]
  %t56 = fcmp une float %p46, 0x0000000000000000
  %t57 = select i1 %t56, i32 1, i32 0
  %t58 = add i32 0, %t57
  %t59 = bitcast i32 %t58 to float
  br label %b9
b8:
  br label %b9
b9:
  %p50 = phi float [ %t59, %b7 ], [ 0x0000000000000000, %b8 ]
  %t60 = icmp ne i32 %t14, 0
  br i1 %t4, label %b10, label %b11
b10:
  %t61 = call float @llvm.amdgcn.interp.p1(float %t42, i32 0, i32 0, i32 %primitive_mask)
  %t62 = call float @llvm.amdgcn.interp.p2(float %t61, float %t43, i32 0, i32 0, i32 %primitive_mask)
  br label %b12
b11:
  br label %b12
b12:
  %p53 = phi float [ %t62, %b10 ], [ 0x0000000000000000, %b11 ]
  %t63 = bitcast float %p53 to i32
  %t64 = call i32 @llvm.amdgcn.ds.swizzle(i32 %t63, i32 32768)
  %t65 = bitcast i32 %t64 to float
  %t66 = call i32 @llvm.amdgcn.ds.swizzle(i32 %t63, i32 32853)
  %t67 = bitcast i32 %t66 to float
  %t68 = fsub float %t67, %t65
  %t69 = call float @llvm.amdgcn.wqm.f32(float %t68)
  %t70 = fptosi float %t69 to i32
  %t71 = freeze i32 %t70
  %t72 = icmp uge i32 %t29, %t71
  %t73 = fcmp une float 0x0000000000000000, 0x0000000000000000
  br label %b13
b13:
  %p58 = phi i32 [ %t8, %b12 ], [ %t98, %b36 ]
  %p59 = phi i32 [ 2, %b12 ], [ %t74, %b36 ]
  %t74 = sub i32 %p59, 1
  br label %b14
b14:
  %p61 = phi i32 [ %p58, %b13 ], [ %t82, %b29 ]
  %p63 = phi i1 [ true, %b13 ], [ %t89, %b29 ]
  %p64 = phi i32 [ 0, %b13 ], [ %t75, %b29 ]
  %t75 = add i32 %p64, 1
  %t76 = icmp slt i32 %t74, 1
  %t77 = xor i1 %t76, true
  br i1 %t77, label %b15, label %b16
b15:
  %t78 = icmp ne i32 %p61, 0
  %t79 = xor i1 %t78, %t73
  %t80 = xor i1 %t79, true
  br label %b17
b16:
  br label %b17
b17:
  %p71 = phi i1 [ %t80, %b15 ], [ %t76, %b16 ]
  br i1 %p63, label %b18, label %b19
b18:
  %t81 = select i1 %t72, i32 1, i32 0
  %t82 = xor i32 %p61, %t81
  br label %b23
b19:
  br i1 %t73, label %b20, label %b21
b20:
  br label %b22
b21:
  br label %b22
b22:
  %p74 = phi i32 [ 0, %b20 ], [ %t29, %b21 ]
  %t83 = icmp ne i32 %p74, 0
  %t84 = xor i1 %t83, %p63
  %t85 = icmp ne i32 %t29, 0
  %t86 = select i1 %t85, i32 1, i32 0
  %t87 = add i32 %p61, %t86
  %t88 = bitcast i32 %t87 to float
  br label %b30
b23:
  %t89 = icmp ne i32 %t30, 0
  %t90 = icmp ult i32 %t75, 4
  br i1 %t90, label %b24, label %b25
b24:
  %t91 = call float @llvm.amdgcn.interp.p1(float %t44, i32 0, i32 1, i32 %primitive_mask)
  %t92 = call float @llvm.amdgcn.interp.p2(float %t91, float %t45, i32 0, i32 1, i32 %primitive_mask)
  %t93 = fcmp olt float %t92, 0x3FE0000000000000
  br label %b26
b25:
  br label %b26
b26:
  %p86 = phi i1 [ %t93, %b24 ], [ %t90, %b25 ]
  %t94 = xor i1 %p86, true
  br i1 %t94, label %b27, label %b28
b27:
  %t95 = bitcast i32 %t82 to float
  br label %b30
b28:
  br label %b29
b29:
  br label %b14
b30:
  %p88 = phi float [ %t88, %b22 ], [ %t95, %b27 ]
  %p89 = phi i1 [ %p71, %b22 ], [ %p71, %b27 ]
  %p90 = phi i1 [ %t84, %b22 ], [ %t89, %b27 ]
  br i1 %p90, label %b31, label %b32
b31:
  br label %b37
b32:
  br label %b33
b33:
  %t96 = xor i1 %p89, true
  %t97 = xor i1 %t96, true
  br i1 %t97, label %b34, label %b35
b34:
  br label %b37
b35:
  br label %b36
b36:
  %t98 = bitcast float %p88 to i32
  br label %b13
b37:
  %p93 = phi float [ %p88, %b31 ], [ %p88, %b34 ]
  %t99 = select i1 %t60, float 0x36A0000000000000, float 0x0000000000000000
  call void @llvm.amdgcn.exp.f32(i32 0, i32 4, float undef, float undef, float %p50, float undef, i1 false, i1 false)
  call void @llvm.amdgcn.exp.f32(i32 2, i32 7, float %p93, float %t99, float 0x0000000000000000, float undef, i1 true, i1 true)
  ret void
}

declare float @llvm.amdgcn.interp.mov(i32, i32, i32, i32)
declare float @llvm.amdgcn.interp.p1(float, i32, i32, i32)
declare float @llvm.amdgcn.interp.p2(float, float, i32, i32, i32)
declare float @llvm.amdgcn.raw.buffer.load.f32(<4 x i32>, i32, i32, i32)
declare float @llvm.amdgcn.wqm.f32(float)
declare i32 @llvm.amdgcn.ds.swizzle(i32, i32)
declare i32 @llvm.amdgcn.raw.buffer.load.i32(<4 x i32>, i32, i32, i32)
declare void @llvm.amdgcn.exp.f32(i32, i32, float, float, float, float, i1, i1)

!0 = !{}
!1 = !{float 2.5}
