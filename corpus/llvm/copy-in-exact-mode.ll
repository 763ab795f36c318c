; llc -mtriple=amdgcn-- -mcpu=tahiti -O1
target datalayout = "e-p:64:64-p1:64:64-p2:32:32-p3:32:32-p4:64:64-p5:32:32-p6:32:32-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-v2048:2048-n32:64-S32-A5-G1-ni:7"
target triple = "amdgcn--"

define amdgpu_ps void @main(i8 addrspace(4)* inreg %table, i8 addrspace(4)* inreg %push_constants, i32 inreg %primitive_mask, <2 x float> %barycentrics0, <2 x float> %barycentrics1, <2 x float> %barycentrics2, <3 x float> %pull_model, <2 x float> %barycentrics3, <2 x float> %barycentrics4, <2 x float> %barycentrics5, float %line_stipple, float %position0, float %position1, float %position2, float %position3, i32 %front_face) nounwind "no-jump-tables"="true" "denormal-fp-math-f32"="preserve-sign,preserve-sign" "amdgpu-num-vgpr"="24" "amdgpu-num-sgpr"="48" {
b0:
  %t0 = fptoui float %position1 to i32
  %t1 = freeze i32 %t0
  %t2 = mul i32 %t1, 16
  %t3 = fptoui float %position0 to i32
  %t4 = freeze i32 %t3
  %t5 = add i32 %t2, %t4
  %t6 = extractelement <2 x float> %barycentrics1, i32 0
  %t7 = extractelement <2 x float> %barycentrics1, i32 1
  %t8 = call float @llvm.amdgcn.interp.p1(float %t6, i32 0, i32 0, i32 %primitive_mask)
  %t9 = call float @llvm.amdgcn.interp.p2(float %t8, float %t7, i32 0, i32 0, i32 %primitive_mask)
  %t10 = getelementptr i8, i8 addrspace(4)* %table, i32 16
  %t11 = bitcast i8 addrspace(4)* %t10 to <4 x i32> addrspace(4)*
  %t12 = load <4 x i32>, <4 x i32> addrspace(4)* %t11, align 16, !invariant.load !0
  %t13 = call i32 @llvm.amdgcn.raw.buffer.load.i32(<4 x i32> %t12, i32 0, i32 0, i32 0)
  %t14 = call float @llvm.amdgcn.interp.mov(i32 2, i32 1, i32 1, i32 %primitive_mask)
  %t15 = bitcast float %t14 to i32
  %t16 = mul i32 %t13, %t15
  %t17 = call float @llvm.amdgcn.rcp.f32(float %position3)
  %t18 = fmul contract float %position0, 0x3FC0000000000000
  %t19 = fmul contract float %t17, 0x3FC0000000000000
  %t20 = getelementptr i8, i8 addrspace(4)* %table, i32 32
  %t21 = bitcast i8 addrspace(4)* %t20 to <8 x i32> addrspace(4)*
  %t22 = load <8 x i32>, <8 x i32> addrspace(4)* %t21, align 16, !invariant.load !0
  %t23 = getelementptr i8, i8 addrspace(4)* %table, i32 64
  %t24 = bitcast i8 addrspace(4)* %t23 to <4 x i32> addrspace(4)*
  %t25 = load <4 x i32>, <4 x i32> addrspace(4)* %t24, align 16, !invariant.load !0
  %t26 = call <4 x float> @llvm.amdgcn.image.sample.2d.v4f32.f32(i32 15, float %t18, float %t19, <8 x i32> %t22, <4 x i32> %t25, i1 false, i32 0, i32 0)
  %t27 = extractelement <4 x float> %t26, i32 0
  %t28 = extractelement <4 x float> %t26, i32 1
  %t29 = extractelement <4 x float> %t26, i32 2
  %t30 = extractelement <4 x float> %t26, i32 3
  %t31 = fmul contract float %t29, %position1
  %t32 = bitcast float %t31 to i32
  %t33 = call i32 @llvm.amdgcn.ds.swizzle(i32 %t32, i32 32768)
  %t34 = bitcast i32 %t33 to float
  %t35 = call i32 @llvm.amdgcn.ds.swizzle(i32 %t32, i32 32853)
  %t36 = bitcast i32 %t35 to float
  %t37 = fsub float %t36, %t34
  %t38 = call float @llvm.amdgcn.wqm.f32(float %t37)
  %t39 = fmul contract float %t38, 0x4020000000000000
  %t40 = fptosi float %t39 to i32
  %t41 = freeze i32 %t40
  %t42 = and i32 %t41, 7
  %t43 = or i32 %t42, 1
  %t44 = icmp eq i32 %t43, 0
  %t45 = icmp eq i32 %t16, -2147483648
  %t46 = icmp eq i32 %t43, -1
  %t47 = and i1 %t45, %t46
  %t48 = or i1 %t44, %t47
  %t49 = select i1 %t48, i32 1, i32 %t43
  %t50 = sdiv i32 %t16, %t49
  %t51 = shl i32 %t5, 2
  %t52 = getelementptr i8, i8 addrspace(4)* %table, i32 16
  %t53 = bitcast i8 addrspace(4)* %t52 to <4 x i32> addrspace(4)*
  %t54 = load <4 x i32>, <4 x i32> addrspace(4)* %t53, align 16, !invariant.load !0
  %t55 = add i32 %t51, 32
  %t56 = call i32 @llvm.amdgcn.raw.buffer.atomic.xor.i32(i32 %t50, <4 x i32> %t54, i32 %t55, i32 0, i32 0)
  %t57 = bitcast float %t9 to i32
  %t58 = call i32 @llvm.amdgcn.ds.swizzle(i32 %t57, i32 32768)
  %t59 = bitcast i32 %t58 to float
  %t60 = call i32 @llvm.amdgcn.ds.swizzle(i32 %t57, i32 32853)
  %t61 = bitcast i32 %t60 to float
  %t62 = fsub float %t61, %t59
  %t63 = call float @llvm.amdgcn.wqm.f32(float %t62)
  %t64 = getelementptr i8, i8 addrspace(4)* %table, i32 32
  %t65 = bitcast i8 addrspace(4)* %t64 to <8 x i32> addrspace(4)*
  %t66 = load <8 x i32>, <8 x i32> addrspace(4)* %t65, align 16, !invariant.load !0
  %t67 = getelementptr i8, i8 addrspace(4)* %table, i32 64
  %t68 = bitcast i8 addrspace(4)* %t67 to <4 x i32> addrspace(4)*
  %t69 = load <4 x i32>, <4 x i32> addrspace(4)* %t68, align 16, !invariant.load !0
  %t70 = call <4 x float> @llvm.amdgcn.image.sample.2d.v4f32.f32(i32 15, float %t27, float %t29, <8 x i32> %t66, <4 x i32> %t69, i1 false, i32 0, i32 0)
  %t71 = extractelement <4 x float> %t70, i32 0
  %t72 = extractelement <4 x float> %t70, i32 1
  %t73 = extractelement <4 x float> %t70, i32 2
  %t74 = extractelement <4 x float> %t70, i32 3
  %t75 = getelementptr i8, i8 addrspace(4)* %table, i32 16
  %t76 = bitcast i8 addrspace(4)* %t75 to <4 x i32> addrspace(4)*
  %t77 = load <4 x i32>, <4 x i32> addrspace(4)* %t76, align 16, !invariant.load !0
  %t78 = call i32 @llvm.amdgcn.raw.buffer.load.i32(<4 x i32> %t77, i32 8, i32 0, i32 0)
  %t79 = and i32 %t78, 3
  %t80 = getelementptr i8, i8 addrspace(4)* %table, i32 0
  %t81 = bitcast i8 addrspace(4)* %t80 to <4 x i32> addrspace(4)*
  %t82 = load <4 x i32>, <4 x i32> addrspace(4)* %t81, align 16, !invariant.load !0
  %t83 = call i32 @llvm.amdgcn.s.buffer.load.i32(<4 x i32> %t82, i32 20, i32 0) nomerge
  %t84 = getelementptr i8, i8 addrspace(4)* %table, i32 16
  %t85 = bitcast i8 addrspace(4)* %t84 to <4 x i32> addrspace(4)*
  %t86 = load <4 x i32>, <4 x i32> addrspace(4)* %t85, align 16, !invariant.load !0
  %t87 = call i32 @llvm.amdgcn.raw.buffer.load.i32(<4 x i32> %t86, i32 4, i32 0, i32 0)
  %t88 = mul i32 %t83, %t87
  %t89 = shl i32 %t79, 2
  %t90 = getelementptr i8, i8 addrspace(4)* %table, i32 16
  %t91 = bitcast i8 addrspace(4)* %t90 to <4 x i32> addrspace(4)*
  %t92 = load <4 x i32>, <4 x i32> addrspace(4)* %t91, align 16, !invariant.load !0
  %t93 = add i32 %t89, 16
  %t94 = call i32 @llvm.amdgcn.raw.buffer.atomic.add.i32(i32 %t88, <4 x i32> %t92, i32 %t93, i32 0, i32 0)
  %t95 = getelementptr i8, i8 addrspace(4)* %table, i32 16
  %t96 = bitcast i8 addrspace(4)* %t95 to <4 x i32> addrspace(4)*
  %t97 = load <4 x i32>, <4 x i32> addrspace(4)* %t96, align 16, !invariant.load !0
  %t98 = call i32 @llvm.amdgcn.raw.buffer.load.i32(<4 x i32> %t97, i32 8, i32 0, i32 0)
  %t99 = and i32 %t98, 3
  %t100 = shl i32 %t99, 2
  %t101 = getelementptr i8, i8 addrspace(4)* %table, i32 16
  %t102 = bitcast i8 addrspace(4)* %t101 to <4 x i32> addrspace(4)*
  %t103 = load <4 x i32>, <4 x i32> addrspace(4)* %t102, align 16, !invariant.load !0
  %t104 = call i32 @llvm.amdgcn.raw.buffer.load.i32(<4 x i32> %t103, i32 %t100, i32 0, i32 0)
  %t105 = fcmp olt float %t29, 0x3FD8000000000000
  %t106 = extractelement <2 x float> %barycentrics1, i32 0
  %t107 = extractelement <2 x float> %barycentrics1, i32 1
  %t108 = extractelement <2 x float> %barycentrics1, i32 0
  %t109 = extractelement <2 x float> %barycentrics1, i32 1
  br i1 %t105, label %b1, label %b2
b1:
  %t110 = fmul contract float %t38, 0x4020000000000000
  %t111 = fptosi float %t110 to i32
  %t112 = freeze i32 %t111
  %t113 = xor i32 %t104, %t112
  %t114 = shl i32 %t5, 2
  %t115 = getelementptr i8, i8 addrspace(4)* %table, i32 16
  %t116 = bitcast i8 addrspace(4)* %t115 to <4 x i32> addrspace(4)*
  %t117 = load <4 x i32>, <4 x i32> addrspace(4)* %t116, align 16, !invariant.load !0
  %t118 = add i32 %t114, 32
  %t119 = call i32 @llvm.amdgcn.raw.buffer.atomic.xor.i32(i32 %t113, <4 x i32> %t117, i32 %t118, i32 0, i32 0)
  %t120 = mul i32 0, 33
  %t121 = add i32 %t120, %t119
  br label %b3
b2:
  br label %b3
b3:
  %p78 = phi i32 [ %t121, %b1 ], [ 0, %b2 ]
  %t122 = fmul contract float %position1, 0x3FE0000000000000
  %t123 = fmul contract float %t9, 0x3FE0000000000000
  %t124 = getelementptr i8, i8 addrspace(4)* %table, i32 32
  %t125 = bitcast i8 addrspace(4)* %t124 to <8 x i32> addrspace(4)*
  %t126 = load <8 x i32>, <8 x i32> addrspace(4)* %t125, align 16, !invariant.load !0
  %t127 = getelementptr i8, i8 addrspace(4)* %table, i32 64
  %t128 = bitcast i8 addrspace(4)* %t127 to <4 x i32> addrspace(4)*
  %t129 = load <4 x i32>, <4 x i32> addrspace(4)* %t128, align 16, !invariant.load !0
  %t130 = call <4 x float> @llvm.amdgcn.image.sample.2d.v4f32.f32(i32 15, float %t122, float %t123, <8 x i32> %t126, <4 x i32> %t129, i1 false, i32 0, i32 0)
  %t131 = extractelement <4 x float> %t130, i32 0
  %t132 = extractelement <4 x float> %t130, i32 1
  %t133 = extractelement <4 x float> %t130, i32 2
  %t134 = extractelement <4 x float> %t130, i32 3
  %t135 = call float @llvm.amdgcn.interp.p1(float %t106, i32 0, i32 0, i32 %primitive_mask)
  %t136 = call float @llvm.amdgcn.interp.p2(float %t135, float %t107, i32 0, i32 0, i32 %primitive_mask)
  %t137 = call float @llvm.amdgcn.interp.p1(float %t108, i32 1, i32 0, i32 %primitive_mask)
  %t138 = call float @llvm.amdgcn.interp.p2(float %t137, float %t109, i32 1, i32 0, i32 %primitive_mask)
  %t139 = call float @llvm.fma.f32(float 0x3FF0000000000000, float %position0, float %t136)
  %t140 = call float @llvm.fma.f32(float 0x3FF0000000000000, float %position1, float %t138)
  %t141 = bitcast float %t63 to i32
  %t142 = call i32 @llvm.amdgcn.ds.swizzle(i32 %t141, i32 32768)
  %t143 = bitcast i32 %t142 to float
  %t144 = call i32 @llvm.amdgcn.ds.swizzle(i32 %t141, i32 32853)
  %t145 = bitcast i32 %t144 to float
  %t146 = fsub float %t145, %t143
  %t147 = call float @llvm.amdgcn.wqm.f32(float %t146)
  br label %b4
b4:
  %p91 = phi i32 [ %p78, %b3 ], [ %t201, %b15 ]
  %p92 = phi i32 [ 0, %b3 ], [ %t208, %b15 ]
  %p93 = phi i32 [ 0, %b3 ], [ %t209, %b15 ]
  %p95 = phi float [ bitcast (i32 2147483647 to float), %b3 ], [ %p128, %b15 ]
  %p96 = phi i32 [ 0, %b3 ], [ %t148, %b15 ]
  %t148 = add i32 %p96, 1
  %t149 = getelementptr i8, i8 addrspace(4)* %table, i32 16
  %t150 = bitcast i8 addrspace(4)* %t149 to <4 x i32> addrspace(4)*
  %t151 = load <4 x i32>, <4 x i32> addrspace(4)* %t150, align 16, !invariant.load !0
  %t152 = call i32 @llvm.amdgcn.raw.buffer.load.i32(<4 x i32> %t151, i32 8, i32 0, i32 0)
  %t153 = call i32 @llvm.smax.i32(i32 %t152, i32 1)
  %t154 = call i32 @llvm.smin.i32(i32 %t153, i32 7)
  %t155 = call i32 @llvm.smax.i32(i32 %t152, i32 1)
  %t156 = call i32 @llvm.smin.i32(i32 %t155, i32 7)
  %t157 = add i32 %t154, 4
  %t158 = add i32 %t156, 4
  %t159 = getelementptr i8, i8 addrspace(4)* %table, i32 32
  %t160 = bitcast i8 addrspace(4)* %t159 to <8 x i32> addrspace(4)*
  %t161 = load <8 x i32>, <8 x i32> addrspace(4)* %t160, align 16, !invariant.load !0
  %t162 = call <4 x float> @llvm.amdgcn.image.load.mip.2d.v4f32.i32(i32 15, i32 %t157, i32 %t158, i32 0, <8 x i32> %t161, i32 0, i32 0)
  %t163 = extractelement <4 x float> %t162, i32 0
  %t164 = extractelement <4 x float> %t162, i32 1
  %t165 = extractelement <4 x float> %t162, i32 2
  %t166 = extractelement <4 x float> %t162, i32 3
  %t167 = getelementptr i8, i8 addrspace(4)* %table, i32 32
  %t168 = bitcast i8 addrspace(4)* %t167 to <8 x i32> addrspace(4)*
  %t169 = load <8 x i32>, <8 x i32> addrspace(4)* %t168, align 16, !invariant.load !0
  %t170 = getelementptr i8, i8 addrspace(4)* %table, i32 64
  %t171 = bitcast i8 addrspace(4)* %t170 to <4 x i32> addrspace(4)*
  %t172 = load <4 x i32>, <4 x i32> addrspace(4)* %t171, align 16, !invariant.load !0
  %t173 = call <4 x float> @llvm.amdgcn.image.sample.l.2d.v4f32.f32(i32 15, float %t134, float %t133, float 0x4008000000000000, <8 x i32> %t169, <4 x i32> %t172, i1 false, i32 0, i32 0)
  %t174 = extractelement <4 x float> %t173, i32 0
  %t175 = extractelement <4 x float> %t173, i32 1
  %t176 = extractelement <4 x float> %t173, i32 2
  %t177 = extractelement <4 x float> %t173, i32 3
  br label %b5
b5:
  %p113 = phi float [ %p95, %b4 ], [ %t200, %b11 ]
  %p114 = phi i32 [ 0, %b4 ], [ %t197, %b11 ]
  %t178 = icmp ult i32 %p114, 4
  br i1 %t178, label %b6, label %b7
b6:
  %t179 = fmul contract float %t165, 0x4020000000000000
  %t180 = fptosi float %t179 to i32
  %t181 = freeze i32 %t180
  %t182 = and i32 %t181, 3
  %t183 = sitofp i32 %t182 to float
  %t184 = getelementptr i8, i8 addrspace(4)* %table, i32 32
  %t185 = bitcast i8 addrspace(4)* %t184 to <8 x i32> addrspace(4)*
  %t186 = load <8 x i32>, <8 x i32> addrspace(4)* %t185, align 16, !invariant.load !0
  %t187 = getelementptr i8, i8 addrspace(4)* %table, i32 64
  %t188 = bitcast i8 addrspace(4)* %t187 to <4 x i32> addrspace(4)*
  %t189 = load <4 x i32>, <4 x i32> addrspace(4)* %t188, align 16, !invariant.load !0
  %t190 = call <4 x float> @llvm.amdgcn.image.sample.l.2d.v4f32.f32(i32 15, float %t133, float %t134, float %t183, <8 x i32> %t186, <4 x i32> %t189, i1 false, i32 0, i32 0)
  %t191 = extractelement <4 x float> %t190, i32 0
  %t192 = extractelement <4 x float> %t190, i32 1
  %t193 = extractelement <4 x float> %t190, i32 2
  %t194 = extractelement <4 x float> %t190, i32 3
  %t195 = fcmp olt float %t192, 0x3FE4000000000000
  br label %b8
b7:
  br label %b8
b8:
  %p124 = phi i1 [ %t195, %b6 ], [ %t178, %b7 ]
  %t196 = xor i1 %p124, true
  br i1 %t196, label %b9, label %b10
b9:
  br label %b12
b10:
  br label %b11
b11:
  %t197 = add i32 %p114, 1
  %t198 = bitcast float %p113 to i32
  %t199 = add i32 %t198, 1
  %t200 = bitcast i32 %t199 to float
  br label %b5
b12:
  %p128 = phi float [ %p113, %b9 ]
  %t201 = add i32 %p91, 0
  %t202 = mul i32 %p92, 33
  %t203 = mul i32 %p93, 33
  %t204 = fptoui float %t174 to i32
  %t205 = freeze i32 %t204
  %t206 = fptoui float %t164 to i32
  %t207 = freeze i32 %t206
  %t208 = add i32 %t202, %t205
  %t209 = add i32 %t203, %t207
  %t210 = icmp ult i32 %t148, 5
  %t211 = xor i1 %t210, true
  br i1 %t211, label %b13, label %b14
b13:
  %t212 = bitcast i32 %t201 to float
  %t213 = bitcast i32 %t208 to float
  %t214 = bitcast i32 %t209 to float
  br label %b16
b14:
  br label %b15
b15:
  br label %b4
b16:
  %p139 = phi float [ %t212, %b13 ]
  %p140 = phi float [ %t213, %b13 ]
  %p141 = phi float [ %t214, %b13 ]
  %p142 = phi float [ %p128, %b13 ]
  %t215 = fadd contract float 0x0000000000000000, 0x0000000000000000
  %t216 = fadd contract float 0x0000000000000000, %t74
  %t217 = fadd contract float 0x0000000000000000, %t73
  %t218 = fadd contract float 0x0000000000000000, %t71
  %t219 = fadd contract float %t215, %t139
  %t220 = fadd contract float %t216, %t140
  %t221 = fadd contract float %t217, %t147
  call void @llvm.amdgcn.exp.f32(i32 0, i32 15, float %p139, float %p140, float %p141, float 0x0000000000000000, i1 false, i1 false)
  call void @llvm.amdgcn.exp.f32(i32 1, i32 15, float %t219, float %t220, float %t221, float %t218, i1 false, i1 false)
  call void @llvm.amdgcn.exp.f32(i32 2, i32 15, float %p142, float bitcast (i32 -1 to float), float 0x36C4000000000000, float 0x36A0000000000000, i1 true, i1 true)
  ret void
}

declare <4 x float> @llvm.amdgcn.image.load.mip.2d.v4f32.i32(i32, i32, i32, i32, <8 x i32>, i32, i32)
declare <4 x float> @llvm.amdgcn.image.sample.2d.v4f32.f32(i32, float, float, <8 x i32>, <4 x i32>, i1, i32, i32)
declare <4 x float> @llvm.amdgcn.image.sample.l.2d.v4f32.f32(i32, float, float, float, <8 x i32>, <4 x i32>, i1, i32, i32)
declare float @llvm.amdgcn.interp.mov(i32, i32, i32, i32)
declare float @llvm.amdgcn.interp.p1(float, i32, i32, i32)
declare float @llvm.amdgcn.interp.p2(float, float, i32, i32, i32)
declare float @llvm.amdgcn.rcp.f32(float)
declare float @llvm.amdgcn.wqm.f32(float)
declare float @llvm.fma.f32(float, float, float)
declare i32 @llvm.amdgcn.ds.swizzle(i32, i32)
declare i32 @llvm.amdgcn.raw.buffer.atomic.add.i32(i32, <4 x i32>, i32, i32, i32)
declare i32 @llvm.amdgcn.raw.buffer.atomic.xor.i32(i32, <4 x i32>, i32, i32, i32)
declare i32 @llvm.amdgcn.raw.buffer.load.i32(<4 x i32>, i32, i32, i32)
declare i32 @llvm.amdgcn.s.buffer.load.i32(<4 x i32>, i32, i32)
declare i32 @llvm.smax.i32(i32, i32)
declare i32 @llvm.smin.i32(i32, i32)
declare void @llvm.amdgcn.exp.f32(i32, i32, float, float, float, float, i1, i1)

!0 = !{}
!1 = !{float 2.5}
