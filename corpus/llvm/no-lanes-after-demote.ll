; llc -mtriple=amdgcn-- -mcpu=tahiti -O2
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
  %t6 = call float @llvm.amdgcn.interp.mov(i32 2, i32 2, i32 2, i32 %primitive_mask)
  %t7 = bitcast float %t6 to i32
  %t8 = and i32 %t7, 3
  %t9 = icmp uge i32 %t8, 1
  %t10 = xor i1 %t9, true
  %t11 = extractelement <2 x float> %barycentrics2, i32 0
  %t12 = extractelement <2 x float> %barycentrics2, i32 1
  %t13 = extractelement <2 x float> %barycentrics2, i32 0
  %t14 = extractelement <2 x float> %barycentrics2, i32 1
  %t15 = extractelement <2 x float> %barycentrics2, i32 0
  %t16 = extractelement <2 x float> %barycentrics2, i32 1
  br i1 %t10, label %b1, label %b2
b1:
  %t17 = call float @llvm.amdgcn.interp.mov(i32 2, i32 2, i32 2, i32 %primitive_mask)
  %t18 = bitcast float %t17 to i32
  %t19 = and i32 %t18, 1
  %t20 = call i32 @llvm.umin.i32(i32 %t19, i32 2)
  %t21 = mul i32 %t20, 16
  %t22 = add i32 %t21, 0
  %t23 = getelementptr i8, i8 addrspace(4)* %table, i32 %t22
  %t24 = bitcast i8 addrspace(4)* %t23 to <4 x i32> addrspace(4)*
  %t25 = load <4 x i32>, <4 x i32> addrspace(4)* %t24, align 16, !invariant.load !0
  %t26 = call i32 @llvm.amdgcn.raw.buffer.load.i32(<4 x i32> %t25, i32 16, i32 0, i32 0)
  %t27 = and i32 %t26, 7
  %t28 = icmp uge i32 %t27, 5
  br label %b3
b2:
  br label %b3
b3:
  %p29 = phi i1 [ %t28, %b1 ], [ %t9, %b2 ]
  br i1 %p29, label %b4, label %b5
b4:
  %t29 = call float @llvm.amdgcn.interp.mov(i32 2, i32 2, i32 2, i32 %primitive_mask)
  %t30 = bitcast float %t29 to i32
  %t31 = and i32 %t30, 3
  %t32 = call i32 @llvm.umin.i32(i32 %t31, i32 2)
  %t33 = call i32 @llvm.umin.i32(i32 %t32, i32 2)
  %t34 = mul i32 %t33, 16
  %t35 = add i32 %t34, 0
  %t36 = getelementptr i8, i8 addrspace(4)* %table, i32 %t35
  %t37 = bitcast i8 addrspace(4)* %t36 to <4 x i32> addrspace(4)*
  %t38 = load <4 x i32>, <4 x i32> addrspace(4)* %t37, align 16, !invariant.load !0
  %t39 = call float @llvm.amdgcn.raw.buffer.load.f32(<4 x i32> %t38, i32 0, i32 0, i32 0)
  %t40 = fcmp oge float %t39, 0x3FE0000000000000
  br label %b6
b5:
  br label %b6
b6:
  %p38 = phi i1 [ %t40, %b4 ], [ %p29, %b5 ]
  br i1 %p38, label %b7, label %b8
b7:
  br label %b12
b8:
  %t41 = call float @llvm.amdgcn.interp.p1(float %t11, i32 1, i32 0, i32 %primitive_mask)
  %t42 = call float @llvm.amdgcn.interp.p2(float %t41, float %t12, i32 1, i32 0, i32 %primitive_mask)
  %t43 = fmul float %t42, 0x4020000000000000
  %t44 = fptosi float %t43 to i32
  %t45 = freeze i32 %t44
  %t46 = call i32 @llvm.bitreverse.i32(i32 %t45)
  %t47 = and i32 %t46, 1
  %t48 = icmp ne i32 %t47, 1
  br i1 %t48, label %b9, label %b10
b9:
  %t49 = call float @llvm.amdgcn.interp.p1(float %t13, i32 1, i32 0, i32 %primitive_mask)
  %t50 = call float @llvm.amdgcn.interp.p2(float %t49, float %t14, i32 1, i32 0, i32 %primitive_mask)
  %t51 = fcmp oge float %t50, 0xBFE0000000000000
  br label %b11
b10:
  br label %b11
b11:
  %p49 = phi i1 [ %t51, %b9 ], [ %t48, %b10 ]
  %t52 = xor i1 %p49, true
  call void @llvm.amdgcn.wqm.demote(i1 %t52)
  %t53 = call float @llvm.amdgcn.interp.p1(float %t15, i32 0, i32 0, i32 %primitive_mask)
  %t54 = call float @llvm.amdgcn.interp.p2(float %t53, float %t16, i32 0, i32 0, i32 %primitive_mask)
  %t55 = fmul float %t54, 0x4020000000000000
  %t56 = fptosi float %t55 to i32
  %t57 = freeze i32 %t56
  %t58 = shl i32 %t5, 2
  %t59 = getelementptr i8, i8 addrspace(4)* %table, i32 48
  %t60 = bitcast i8 addrspace(4)* %t59 to <4 x i32> addrspace(4)*
  %t61 = load <4 x i32>, <4 x i32> addrspace(4)* %t60, align 16, !invariant.load !0
  %t62 = add i32 %t58, 16
  %t63 = call i32 @llvm.amdgcn.raw.buffer.load.i32(<4 x i32> %t61, i32 %t62, i32 0, i32 0)
  %t64 = add i32 %t63, %t57
  %t65 = shl i32 %t5, 2
  %t66 = getelementptr i8, i8 addrspace(4)* %table, i32 48
  %t67 = bitcast i8 addrspace(4)* %t66 to <4 x i32> addrspace(4)*
  %t68 = load <4 x i32>, <4 x i32> addrspace(4)* %t67, align 16, !invariant.load !0
  %t69 = add i32 %t65, 16
  call void @llvm.amdgcn.raw.buffer.store.i32(i32 %t64, <4 x i32> %t68, i32 %t69, i32 0, i32 0)
  %t70 = getelementptr i8, i8 addrspace(4)* %table, i32 64
  %t71 = bitcast i8 addrspace(4)* %t70 to <4 x i32> addrspace(4)*
  %t72 = load <4 x i32>, <4 x i32> addrspace(4)* %t71, align 16, !invariant.load !0
  %t73 = call float @llvm.amdgcn.s.buffer.load.f32(<4 x i32> %t72, i32 16, i32 0) nomerge
  %t74 = fmul float %t73, 0x4020000000000000
  %t75 = fptosi float %t74 to i32
  %t76 = freeze i32 %t75
  %t77 = ashr i32 %t76, 31
  %t78 = xor i32 %t76, %t77
  %t79 = call i32 @llvm.ctlz.i32(i32 %t78, i1 true)
  %t80 = icmp eq i32 %t78, 0
  %t81 = select i1 %t80, i32 -1, i32 %t79
  %t82 = sub i32 31, %t81
  %t83 = icmp eq i32 %t78, 0
  %t84 = select i1 %t83, i32 -1, i32 %t82
  %t85 = and i32 %t84, 1
  %t86 = call i32 @llvm.umin.i32(i32 %t85, i32 2)
  %t87 = call i32 @llvm.amdgcn.readfirstlane(i32 %t86)
  %t88 = mul i32 %t87, 16
  %t89 = add i32 %t88, 0
  %t90 = getelementptr i8, i8 addrspace(4)* %table, i32 %t89
  %t91 = bitcast i8 addrspace(4)* %t90 to <4 x i32> addrspace(4)*
  %t92 = load <4 x i32>, <4 x i32> addrspace(4)* %t91, align 16, !invariant.load !0
  %t93 = call float @llvm.amdgcn.s.buffer.load.f32(<4 x i32> %t92, i32 0, i32 0) convergent
  %t94 = fadd float %t93, 0x3F80000000000000
  %t95 = fadd float %t93, 0x3F80000000000000
  %t96 = fadd float %t93, 0x3F80000000000000
  %t97 = fadd float %t93, 0x3F80000000000000
  %t98 = call float @llvm.maxnum.f32(float %t94, float 0x0000000000000000)
  %t99 = call float @llvm.minnum.f32(float %t98, float 0x3FF0000000000000)
  %t100 = fmul float %t99, 0x406FE00000000000
  %t101 = call float @llvm.rint.f32(float %t100)
  %t102 = fptosi float %t101 to i32
  %t103 = freeze i32 %t102
  %t104 = call float @llvm.maxnum.f32(float %t95, float 0x0000000000000000)
  %t105 = call float @llvm.minnum.f32(float %t104, float 0x3FF0000000000000)
  %t106 = fmul float %t105, 0x406FE00000000000
  %t107 = call float @llvm.rint.f32(float %t106)
  %t108 = fptosi float %t107 to i32
  %t109 = freeze i32 %t108
  %t110 = shl i32 %t109, 8
  %t111 = or i32 %t103, %t110
  %t112 = call float @llvm.maxnum.f32(float %t96, float 0x0000000000000000)
  %t113 = call float @llvm.minnum.f32(float %t112, float 0x3FF0000000000000)
  %t114 = fmul float %t113, 0x406FE00000000000
  %t115 = call float @llvm.rint.f32(float %t114)
  %t116 = fptosi float %t115 to i32
  %t117 = freeze i32 %t116
  %t118 = shl i32 %t117, 16
  %t119 = or i32 %t111, %t118
  %t120 = call float @llvm.maxnum.f32(float %t97, float 0x0000000000000000)
  %t121 = call float @llvm.minnum.f32(float %t120, float 0x3FF0000000000000)
  %t122 = fmul float %t121, 0x406FE00000000000
  %t123 = call float @llvm.rint.f32(float %t122)
  %t124 = fptosi float %t123 to i32
  %t125 = freeze i32 %t124
  %t126 = shl i32 %t125, 24
  %t127 = or i32 %t119, %t126
  %t128 = getelementptr i8, i8 addrspace(4)* %table, i32 64
  %t129 = bitcast i8 addrspace(4)* %t128 to <4 x i32> addrspace(4)*
  %t130 = load <4 x i32>, <4 x i32> addrspace(4)* %t129, align 16, !invariant.load !0
  %t131 = call i32 @llvm.amdgcn.s.buffer.load.i32(<4 x i32> %t130, i32 1056, i32 0) nomerge
  %t132 = getelementptr i8, i8 addrspace(4)* %table, i32 64
  %t133 = bitcast i8 addrspace(4)* %t132 to <4 x i32> addrspace(4)*
  %t134 = load <4 x i32>, <4 x i32> addrspace(4)* %t133, align 16, !invariant.load !0
  %t135 = call float @llvm.amdgcn.s.buffer.load.f32(<4 x i32> %t134, i32 1080, i32 0) nomerge
  %t136 = fmul float %t135, 0x4020000000000000
  %t137 = fptosi float %t136 to i32
  %t138 = freeze i32 %t137
  %t139 = mul i32 %t131, %t138
  %t140 = or i32 %t127, %t139
  %t141 = shl i32 %t5, 2
  %t142 = getelementptr i8, i8 addrspace(4)* %table, i32 48
  %t143 = bitcast i8 addrspace(4)* %t142 to <4 x i32> addrspace(4)*
  %t144 = load <4 x i32>, <4 x i32> addrspace(4)* %t143, align 16, !invariant.load !0
  %t145 = add i32 %t141, 16
  call void @llvm.amdgcn.raw.buffer.store.i32(i32 %t140, <4 x i32> %t144, i32 %t145, i32 0, i32 0)
  %t146 = getelementptr i8, i8 addrspace(4)* %table, i32 64
  %t147 = bitcast i8 addrspace(4)* %t146 to <4 x i32> addrspace(4)*
  %t148 = load <4 x i32>, <4 x i32> addrspace(4)* %t147, align 16, !invariant.load !0
  %t149 = call i32 @llvm.amdgcn.s.buffer.load.i32(<4 x i32> %t148, i32 64, i32 0) nomerge
  %t150 = getelementptr i8, i8 addrspace(4)* %table, i32 64
  %t151 = bitcast i8 addrspace(4)* %t150 to <4 x i32> addrspace(4)*
  %t152 = load <4 x i32>, <4 x i32> addrspace(4)* %t151, align 16, !invariant.load !0
  %t153 = call float @llvm.amdgcn.s.buffer.load.f32(<4 x i32> %t152, i32 32, i32 0) nomerge
  %t154 = fmul float %t153, 0x4020000000000000
  %t155 = fptosi float %t154 to i32
  %t156 = freeze i32 %t155
  %t157 = xor i32 %t149, %t156
  %t158 = and i32 %t157, 3
  %t159 = call i32 @llvm.smin.i32(i32 %t158, i32 2)
  %t160 = call i32 @llvm.umin.i32(i32 %t159, i32 2)
  %t161 = call i32 @llvm.amdgcn.readfirstlane(i32 %t160)
  %t162 = mul i32 %t161, 16
  %t163 = add i32 %t162, 0
  %t164 = getelementptr i8, i8 addrspace(4)* %table, i32 %t163
  %t165 = bitcast i8 addrspace(4)* %t164 to <4 x i32> addrspace(4)*
  %t166 = load <4 x i32>, <4 x i32> addrspace(4)* %t165, align 16, !invariant.load !0
  %t167 = call i32 @llvm.amdgcn.s.buffer.load.i32(<4 x i32> %t166, i32 16, i32 0) convergent
  %t168 = uitofp i32 %t167 to float
  %t169 = fptosi float %t168 to i32
  %t170 = freeze i32 %t169
  %t171 = getelementptr i8, i8 addrspace(4)* %table, i32 48
  %t172 = bitcast i8 addrspace(4)* %t171 to <4 x i32> addrspace(4)*
  %t173 = load <4 x i32>, <4 x i32> addrspace(4)* %t172, align 16, !invariant.load !0
  %t174 = call i32 @llvm.amdgcn.raw.buffer.load.i32(<4 x i32> %t173, i32 16, i32 0, i32 0)
  %t175 = add i32 %t174, %t170
  %t176 = getelementptr i8, i8 addrspace(4)* %table, i32 48
  %t177 = bitcast i8 addrspace(4)* %t176 to <4 x i32> addrspace(4)*
  %t178 = load <4 x i32>, <4 x i32> addrspace(4)* %t177, align 16, !invariant.load !0
  call void @llvm.amdgcn.raw.buffer.store.i32(i32 %t175, <4 x i32> %t178, i32 16, i32 0, i32 0)
  br label %b12
b12:
  call void @llvm.amdgcn.exp.f32(i32 9, i32 0, float undef, float undef, float undef, float undef, i1 true, i1 true)
  ret void
}

declare float @llvm.amdgcn.interp.mov(i32, i32, i32, i32)
declare float @llvm.amdgcn.interp.p1(float, i32, i32, i32)
declare float @llvm.amdgcn.interp.p2(float, float, i32, i32, i32)
declare float @llvm.amdgcn.raw.buffer.load.f32(<4 x i32>, i32, i32, i32)
declare float @llvm.amdgcn.s.buffer.load.f32(<4 x i32>, i32, i32)
declare float @llvm.maxnum.f32(float, float)
declare float @llvm.minnum.f32(float, float)
declare float @llvm.rint.f32(float)
declare i32 @llvm.amdgcn.raw.buffer.load.i32(<4 x i32>, i32, i32, i32)
declare i32 @llvm.amdgcn.readfirstlane(i32)
declare i32 @llvm.amdgcn.s.buffer.load.i32(<4 x i32>, i32, i32)
declare i32 @llvm.bitreverse.i32(i32)
declare i32 @llvm.ctlz.i32(i32, i1)
declare i32 @llvm.smin.i32(i32, i32)
declare i32 @llvm.umin.i32(i32, i32)
declare void @llvm.amdgcn.exp.f32(i32, i32, float, float, float, float, i1, i1)
declare void @llvm.amdgcn.raw.buffer.store.i32(i32, <4 x i32>, i32, i32, i32)
declare void @llvm.amdgcn.wqm.demote(i1)

!0 = !{}
!1 = !{float 2.5}
