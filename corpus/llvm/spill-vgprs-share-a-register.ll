; llc -mtriple=amdgcn-- -mcpu=tonga -O0
target datalayout = "e-p:64:64-p1:64:64-p2:32:32-p3:32:32-p4:64:64-p5:32:32-p6:32:32-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-v2048:2048-n32:64-S32-A5-G1-ni:7"
target triple = "amdgcn--"

define amdgpu_ps void @main(i8 addrspace(4)* inreg %table, i8 addrspace(4)* inreg %push_constants, i32 inreg %primitive_mask, <2 x float> %barycentrics0, <2 x float> %barycentrics1, <2 x float> %barycentrics2, <3 x float> %pull_model, <2 x float> %barycentrics3, <2 x float> %barycentrics4, <2 x float> %barycentrics5, float %line_stipple, float %position0, float %position1, float %position2, float %position3, i32 %front_face) nounwind "no-jump-tables"="true" {
b0:
  %t0 = getelementptr i8, i8 addrspace(4)* %push_constants, i32 76
  %t1 = bitcast i8 addrspace(4)* %t0 to i32 addrspace(4)*
  %t2 = load i32, i32 addrspace(4)* %t1, align 4, !invariant.load !0
  %t3 = bitcast i32 %t2 to float
  %t4 = fcmp une float %t3, 0x0000000000000000
  %t5 = getelementptr i8, i8 addrspace(4)* %push_constants, i32 0
  %t6 = bitcast i8 addrspace(4)* %t5 to i32 addrspace(4)*
  %t7 = load i32, i32 addrspace(4)* %t6, align 4, !invariant.load !0
  %t8 = bitcast i32 %t7 to float
  %t9 = fcmp une float %t8, 0x0000000000000000
  %t10 = extractelement <2 x float> %barycentrics1, i32 0
  %t11 = extractelement <2 x float> %barycentrics1, i32 1
  %t12 = call float @llvm.amdgcn.interp.p1(float %t10, i32 0, i32 1, i32 %primitive_mask)
  %t13 = call float @llvm.amdgcn.interp.p2(float %t12, float %t11, i32 0, i32 1, i32 %primitive_mask)
  %t14 = fcmp une float %t13, 0x0000000000000000
  %t15 = extractelement <2 x float> %barycentrics1, i32 0
  %t16 = extractelement <2 x float> %barycentrics1, i32 1
  %t17 = extractelement <2 x float> %barycentrics1, i32 0
  %t18 = extractelement <2 x float> %barycentrics1, i32 1
  br i1 %t14, label %b1, label %b2
b1:
  %t19 = fadd nsz float 0x0000000000000000, 0x0000000000000000
  %t20 = fadd nsz float 0x0000000000000000, 0x0000000000000000
  %t21 = fadd nsz float 0x0000000000000000, 0x0000000000000000
  %t22 = fadd nsz float 0x0000000000000000, 0x0000000000000000
  br label %b3
b2:
  br label %b3
b3:
  %p22 = phi float [ %t19, %b1 ], [ 0x0000000000000000, %b2 ]
  %p23 = phi float [ %t20, %b1 ], [ 0x0000000000000000, %b2 ]
  %p24 = phi float [ %t21, %b1 ], [ 0x0000000000000000, %b2 ]
  %p25 = phi float [ %t22, %b1 ], [ 0x0000000000000000, %b2 ]
  %t23 = getelementptr i8, i8 addrspace(4)* %table, i32 16
  %t24 = bitcast i8 addrspace(4)* %t23 to <4 x i32> addrspace(4)*
  %t25 = load <4 x i32>, <4 x i32> addrspace(4)* %t24, align 16, !invariant.load !0
  %t26 = call i32 @llvm.amdgcn.s.buffer.load.i32(<4 x i32> %t25, i32 96, i32 0) nomerge
  %t27 = fmul nsz float %position1, 0x3FD0000000000000
  %t28 = fmul nsz float %position2, 0x3FD0000000000000
  %t29 = getelementptr i8, i8 addrspace(4)* %table, i32 32
  %t30 = bitcast i8 addrspace(4)* %t29 to <8 x i32> addrspace(4)*
  %t31 = load <8 x i32>, <8 x i32> addrspace(4)* %t30, align 16, !invariant.load !0
  %t32 = getelementptr i8, i8 addrspace(4)* %table, i32 64
  %t33 = bitcast i8 addrspace(4)* %t32 to <4 x i32> addrspace(4)*
  %t34 = load <4 x i32>, <4 x i32> addrspace(4)* %t33, align 16, !invariant.load !0
  %t35 = call <4 x float> @llvm.amdgcn.image.sample.2d.v4f32.f32(i32 15, float %t27, float %t28, <8 x i32> %t31, <4 x i32> %t34, i1 false, i32 0, i32 0) convergent
  %t36 = extractelement <4 x float> %t35, i32 0
  %t37 = extractelement <4 x float> %t35, i32 1
  %t38 = extractelement <4 x float> %t35, i32 2
  %t39 = extractelement <4 x float> %t35, i32 3
  %t40 = getelementptr i8, i8 addrspace(4)* %table, i32 80
  %t41 = bitcast i8 addrspace(4)* %t40 to <4 x i32> addrspace(4)*
  %t42 = load <4 x i32>, <4 x i32> addrspace(4)* %t41, align 16, !invariant.load !0
  %t43 = call i32 @llvm.amdgcn.s.buffer.load.i32(<4 x i32> %t42, i32 3356, i32 0) nomerge
  br label %b4
b4:
  %p35 = phi float [ 0x0000000000000000, %b3 ], [ %t103, %b15 ]
  %p36 = phi float [ 0x0000000000000000, %b3 ], [ %t104, %b15 ]
  %p37 = phi float [ 0x0000000000000000, %b3 ], [ %t105, %b15 ]
  %p38 = phi float [ 0x0000000000000000, %b3 ], [ %t106, %b15 ]
  %p39 = phi i1 [ %t4, %b3 ], [ %p77, %b15 ]
  %p40 = phi i1 [ %t9, %b3 ], [ %t84, %b15 ]
  %p42 = phi i1 [ false, %b3 ], [ %p53, %b15 ]
  %p43 = phi i32 [ 0, %b3 ], [ %t46, %b15 ]
  %t44 = xor i1 %p42, true
  %t45 = xor i1 %t44, true
  br i1 %t45, label %b5, label %b6
b5:
  br label %b16
b6:
  br label %b7
b7:
  %t46 = add i32 %p43, 1
  %t47 = call i1 @llvm.amdgcn.live.mask()
  %t48 = xor i1 %t47, true
  %t49 = fptoui float %t39 to i32
  %t50 = freeze i32 %t49
  %t51 = icmp uge i32 %t46, %t50
  %t52 = xor i1 %t51, true
  br i1 %t52, label %b8, label %b9
b8:
  %t53 = fcmp une float %t39, 0x0000000000000000
  br label %b10
b9:
  br label %b10
b10:
  %p53 = phi i1 [ %t53, %b8 ], [ %t51, %b9 ]
  %t54 = shl i32 %t26, 4
  %t55 = getelementptr i8, i8 addrspace(4)* %table, i32 16
  %t56 = bitcast i8 addrspace(4)* %t55 to <4 x i32> addrspace(4)*
  %t57 = load <4 x i32>, <4 x i32> addrspace(4)* %t56, align 16, !invariant.load !0
  %t58 = add i32 %t54, 5168
  %t59 = call <4 x i32> @llvm.amdgcn.s.buffer.load.v4i32(<4 x i32> %t57, i32 %t58, i32 0) nomerge
  %t60 = extractelement <4 x i32> %t59, i32 0
  %t61 = extractelement <4 x i32> %t59, i32 1
  %t62 = extractelement <4 x i32> %t59, i32 2
  %t63 = extractelement <4 x i32> %t59, i32 3
  %t64 = getelementptr i8, i8 addrspace(4)* %push_constants, i32 0
  %t65 = bitcast i8 addrspace(4)* %t64 to i32 addrspace(4)*
  %t66 = load i32, i32 addrspace(4)* %t65, align 4, !invariant.load !0
  %t67 = getelementptr i8, i8 addrspace(4)* %push_constants, i32 4
  %t68 = bitcast i8 addrspace(4)* %t67 to i32 addrspace(4)*
  %t69 = load i32, i32 addrspace(4)* %t68, align 4, !invariant.load !0
  %t70 = uitofp i32 %t43 to float
  %t71 = bitcast i32 %t66 to float
  %t72 = bitcast i32 %t69 to float
  %t73 = getelementptr i8, i8 addrspace(4)* %table, i32 32
  %t74 = bitcast i8 addrspace(4)* %t73 to <8 x i32> addrspace(4)*
  %t75 = load <8 x i32>, <8 x i32> addrspace(4)* %t74, align 16, !invariant.load !0
  %t76 = getelementptr i8, i8 addrspace(4)* %table, i32 64
  %t77 = bitcast i8 addrspace(4)* %t76 to <4 x i32> addrspace(4)*
  %t78 = load <4 x i32>, <4 x i32> addrspace(4)* %t77, align 16, !invariant.load !0
  %t79 = call <4 x float> @llvm.amdgcn.image.sample.l.2d.v4f32.f32(i32 15, float %t71, float %t72, float %t70, <8 x i32> %t75, <4 x i32> %t78, i1 false, i32 0, i32 0)
  %t80 = extractelement <4 x float> %t79, i32 0
  %t81 = extractelement <4 x float> %t79, i32 1
  %t82 = extractelement <4 x float> %t79, i32 2
  %t83 = extractelement <4 x float> %t79, i32 3
  %t84 = fcmp une float %t80, 0x0000000000000000
  br label %b11
b11:
  %p68 = phi i1 [ %p39, %b10 ], [ %t93, %b14 ]
  %p69 = phi i32 [ 0, %b10 ], [ %t94, %b14 ]
  %t85 = call float @llvm.amdgcn.interp.p1(float %t15, i32 0, i32 1, i32 %primitive_mask)
  %t86 = call float @llvm.amdgcn.interp.p2(float %t85, float %t16, i32 0, i32 1, i32 %primitive_mask)
  %t87 = fptosi float %t86 to i32
  %t88 = freeze i32 %t87
  %t89 = icmp slt i32 %p69, %t88
  %t90 = xor i1 %t89, true
  br i1 %t90, label %b12, label %b13
b12:
  br label %b15
b13:
  br label %b14
b14:
  %t91 = call float @llvm.amdgcn.interp.p1(float %t17, i32 0, i32 1, i32 %primitive_mask)
  %t92 = call float @llvm.amdgcn.interp.p2(float %t91, float %t18, i32 0, i32 1, i32 %primitive_mask)
  %t93 = fcmp une float %t92, 0x0000000000000000
  %t94 = add i32 %p69, 1
  br label %b11
b15:
  %p77 = phi i1 [ %p68, %b12 ]
  %t95 = select i1 %t48, i32 1, i32 0
  %t96 = bitcast float %p35 to i32
  %t97 = add i32 %t96, %t60
  %t98 = bitcast float %p36 to i32
  %t99 = add i32 %t98, %t61
  %t100 = bitcast float %p37 to i32
  %t101 = add i32 %t100, %t62
  %t102 = add i32 %t95, %t63
  %t103 = bitcast i32 %t97 to float
  %t104 = bitcast i32 %t99 to float
  %t105 = bitcast i32 %t101 to float
  %t106 = bitcast i32 %t102 to float
  br label %b4
b16:
  %p83 = phi float [ %p35, %b5 ]
  %p84 = phi float [ %p36, %b5 ]
  %p85 = phi float [ %p37, %b5 ]
  %p86 = phi float [ %p38, %b5 ]
  %p87 = phi i1 [ %p39, %b5 ]
  %p88 = phi i1 [ %p40, %b5 ]
  %p89 = phi i1 [ %p42, %b5 ]
  %t107 = fcmp une float %t39, 0x0000000000000000
  br label %b17
b17:
  %p91 = phi float [ %p23, %b16 ], [ %t114, %b20 ]
  %p92 = phi float [ %p24, %b16 ], [ %t115, %b20 ]
  %p93 = phi i1 [ %p88, %b16 ], [ false, %b20 ]
  %p94 = phi i32 [ 0, %b16 ], [ %t116, %b20 ]
  %t108 = call float @llvm.amdgcn.interp.mov(i32 2, i32 0, i32 2, i32 %primitive_mask)
  %t109 = bitcast float %t108 to i32
  %t110 = and i32 %t109, 7
  %t111 = icmp slt i32 %p94, %t110
  %t112 = xor i1 %t111, true
  br i1 %t112, label %b18, label %b19
b18:
  br label %b21
b19:
  br label %b20
b20:
  %t113 = select i1 %t107, float 0x3FF0000000000000, float 0x0000000000000000
  %t114 = fadd nsz float %p91, %t113
  %t115 = fadd nsz float %p92, %t113
  %t116 = add i32 %p94, 2
  br label %b17
b21:
  %p106 = phi float [ %p91, %b18 ]
  %p107 = phi float [ %p92, %b18 ]
  %p108 = phi i1 [ %p93, %b18 ]
  %t117 = select i1 %p87, float 0x36A0000000000000, float 0x0000000000000000
  %t118 = select i1 %p108, float 0x36A0000000000000, float 0x0000000000000000
  %t119 = select i1 %p89, float 0x3FF0000000000000, float 0x0000000000000000
  call void @llvm.amdgcn.exp.f32(i32 0, i32 15, float %p22, float %p106, float %p107, float %p25, i1 false, i1 false)
  call void @llvm.amdgcn.exp.f32(i32 2, i32 15, float %p83, float %p84, float %p85, float %p86, i1 false, i1 false)
  call void @llvm.amdgcn.exp.f32(i32 3, i32 7, float %t117, float %t118, float 0x0000000000000000, float undef, i1 false, i1 false)
  call void @llvm.amdgcn.exp.f32(i32 4, i32 1, float %t119, float undef, float undef, float undef, i1 true, i1 true)
  ret void
}

declare <4 x float> @llvm.amdgcn.image.sample.2d.v4f32.f32(i32, float, float, <8 x i32>, <4 x i32>, i1, i32, i32)
declare <4 x float> @llvm.amdgcn.image.sample.l.2d.v4f32.f32(i32, float, float, float, <8 x i32>, <4 x i32>, i1, i32, i32)
declare <4 x i32> @llvm.amdgcn.s.buffer.load.v4i32(<4 x i32>, i32, i32)
declare float @llvm.amdgcn.interp.mov(i32, i32, i32, i32)
declare float @llvm.amdgcn.interp.p1(float, i32, i32, i32)
declare float @llvm.amdgcn.interp.p2(float, float, i32, i32, i32)
declare i1 @llvm.amdgcn.live.mask()
declare i32 @llvm.amdgcn.s.buffer.load.i32(<4 x i32>, i32, i32)
declare void @llvm.amdgcn.exp.f32(i32, i32, float, float, float, float, i1, i1)

!0 = !{}
!1 = !{float 2.5}
