; llc -mtriple=amdgcn-- -mcpu=gfx900 -O2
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
  %t6 = mul i32 38746547, 3
  %t7 = mul i32 38746547, 3
  %t8 = add i32 1, 770140950
  %t9 = add i32 1, 770140950
  %t10 = add i32 %t6, %t8
  %t11 = add i32 %t7, %t9
  %t12 = add i32 %t11, 770140950
  %t13 = urem i32 %t12, 3
  %t14 = getelementptr i8, i8 addrspace(4)* %table, i32 144
  %t15 = bitcast i8 addrspace(4)* %t14 to <4 x i32> addrspace(4)*
  %t16 = load <4 x i32>, <4 x i32> addrspace(4)* %t15, align 16, !invariant.load !0
  %t17 = call i32 @llvm.amdgcn.s.buffer.load.i32(<4 x i32> %t16, i32 12, i32 0) nomerge
  %t18 = and i32 %t17, 3
  %t19 = and i32 %t10, 3
  %t20 = call i32 @llvm.umin.i32(i32 %t13, i32 2)
  %t21 = mul i32 %t20, 32
  %t22 = add i32 %t21, 0
  %t23 = getelementptr i8, i8 addrspace(4)* %table, i32 %t22
  %t24 = bitcast i8 addrspace(4)* %t23 to <8 x i32> addrspace(4)*
  %t25 = load <8 x i32>, <8 x i32> addrspace(4)* %t24, align 16, !invariant.load !0
  %t26 = call <4 x float> @llvm.amdgcn.image.load.mip.2d.v4f32.i32(i32 15, i32 %t18, i32 %t19, i32 2, <8 x i32> %t25, i32 0, i32 0)
  %t27 = extractelement <4 x float> %t26, i32 0
  %t28 = extractelement <4 x float> %t26, i32 1
  %t29 = extractelement <4 x float> %t26, i32 2
  %t30 = extractelement <4 x float> %t26, i32 3
  %t31 = bitcast i32 %t10 to float
  %t32 = bitcast i32 %t11 to float
  br label %b1
b1:
  %p35 = phi float [ %t31, %b0 ], [ %t70, %b7 ]
  %p36 = phi float [ %t32, %b0 ], [ %t71, %b7 ]
  %p37 = phi i32 [ 0, %b0 ], [ %t69, %b7 ]
  %t33 = call float @llvm.amdgcn.interp.mov(i32 2, i32 2, i32 1, i32 %primitive_mask)
  %t34 = bitcast float %t33 to i32
  %t35 = and i32 %t34, 7
  %t36 = call i32 @llvm.smin.i32(i32 %t35, i32 5)
  %t37 = icmp slt i32 %p37, %t36
  %t38 = xor i1 %t37, true
  br i1 %t38, label %b2, label %b3
b2:
  br label %b8
b3:
  br label %b4
b4:
  %t39 = bitcast float %p35 to i32
  %t40 = mul i32 %t39, 5
  %t41 = bitcast float %p36 to i32
  %t42 = mul i32 %t41, 5
  %t43 = getelementptr i8, i8 addrspace(4)* %table, i32 160
  %t44 = bitcast i8 addrspace(4)* %t43 to <4 x i32> addrspace(4)*
  %t45 = load <4 x i32>, <4 x i32> addrspace(4)* %t44, align 16, !invariant.load !0
  %t46 = call i32 @llvm.amdgcn.s.buffer.load.i32(<4 x i32> %t45, i32 28, i32 0) nomerge
  %t47 = and i32 %t46, 15
  %t48 = shl i32 %t47, 2
  %t49 = getelementptr i8, i8 addrspace(4)* %table, i32 208
  %t50 = bitcast i8 addrspace(4)* %t49 to <4 x i32> addrspace(4)*
  %t51 = load <4 x i32>, <4 x i32> addrspace(4)* %t50, align 16, !invariant.load !0
  %t52 = add i32 %t48, 32
  %t53 = call float @llvm.amdgcn.s.buffer.load.f32(<4 x i32> %t51, i32 %t52, i32 0) nomerge
  %t54 = fcmp olt float %t53, 0x3FD0000000000000
  br i1 %t54, label %b5, label %b6
b5:
  %t55 = bitcast float %p35 to i32
  %t56 = bitcast float %p36 to i32
  br label %b7
b6:
  %t57 = getelementptr i8, i8 addrspace(4)* %table, i32 224
  %t58 = bitcast i8 addrspace(4)* %t57 to <4 x i32> addrspace(4)*
  %t59 = load <4 x i32>, <4 x i32> addrspace(4)* %t58, align 16, !invariant.load !0
  %t60 = call i32 @llvm.amdgcn.s.buffer.load.i32(<4 x i32> %t59, i32 24, i32 0) nomerge
  %t61 = and i32 %t60, 3
  %t62 = shl i32 %t61, 2
  %t63 = getelementptr i8, i8 addrspace(4)* %table, i32 144
  %t64 = bitcast i8 addrspace(4)* %t63 to <4 x i32> addrspace(4)*
  %t65 = load <4 x i32>, <4 x i32> addrspace(4)* %t64, align 16, !invariant.load !0
  %t66 = call i32 @llvm.amdgcn.s.buffer.load.i32(<4 x i32> %t65, i32 %t62, i32 0) nomerge
  br label %b7
b7:
  %p62 = phi i32 [ %t55, %b5 ], [ %t66, %b6 ]
  %p63 = phi i32 [ %t56, %b5 ], [ %t66, %b6 ]
  %t67 = add i32 %t40, %p62
  %t68 = add i32 %t42, %p63
  %t69 = add i32 %p37, 1
  %t70 = bitcast i32 %t67 to float
  %t71 = bitcast i32 %t68 to float
  br label %b1
b8:
  %p67 = phi float [ %p35, %b2 ]
  %p68 = phi float [ %p36, %b2 ]
  %p69 = phi i32 [ %p37, %b2 ]
  %t72 = call float @llvm.amdgcn.interp.mov(i32 2, i32 0, i32 1, i32 %primitive_mask)
  %t73 = bitcast float %t72 to i32
  %t74 = bitcast float %p68 to i32
  %t75 = add i32 %t73, %t74
  %t76 = and i32 %t75, 1
  %t77 = icmp sge i32 %p69, 5
  br i1 %t77, label %b9, label %b10
b9:
  %t78 = bitcast float %t28 to i32
  %t79 = bitcast float %t27 to i32
  br label %b11
b10:
  %t80 = bitcast float %p67 to i32
  %t81 = and i32 %t80, 15
  %t82 = bitcast float %p68 to i32
  %t83 = and i32 %t82, 15
  %t84 = uitofp i32 %t81 to float
  %t85 = uitofp i32 %t83 to float
  %t86 = fneg float %t84
  %t87 = fneg float %t85
  %t88 = bitcast float %t86 to i32
  %t89 = bitcast float %t87 to i32
  br label %b11
b11:
  %p80 = phi i32 [ %t78, %b9 ], [ %t88, %b10 ]
  %p81 = phi i32 [ %t79, %b9 ], [ %t89, %b10 ]
  %t90 = bitcast i32 %p80 to float
  %t91 = bitcast i32 %p81 to float
  %t92 = call i32 @llvm.umin.i32(i32 %t76, i32 2)
  %t93 = mul i32 %t92, 32
  %t94 = add i32 %t93, 0
  %t95 = getelementptr i8, i8 addrspace(4)* %table, i32 %t94
  %t96 = bitcast i8 addrspace(4)* %t95 to <8 x i32> addrspace(4)*
  %t97 = load <8 x i32>, <8 x i32> addrspace(4)* %t96, align 16, !invariant.load !0
  %t98 = call i32 @llvm.umin.i32(i32 %t76, i32 2)
  %t99 = mul i32 %t98, 16
  %t100 = add i32 %t99, 96
  %t101 = getelementptr i8, i8 addrspace(4)* %table, i32 %t100
  %t102 = bitcast i8 addrspace(4)* %t101 to <4 x i32> addrspace(4)*
  %t103 = load <4 x i32>, <4 x i32> addrspace(4)* %t102, align 16, !invariant.load !0
  %t104 = call <4 x float> @llvm.amdgcn.image.sample.2d.v4f32.f32(i32 15, float %t90, float %t91, <8 x i32> %t97, <4 x i32> %t103, i1 false, i32 0, i32 0) convergent
  %t105 = extractelement <4 x float> %t104, i32 0
  %t106 = extractelement <4 x float> %t104, i32 1
  %t107 = extractelement <4 x float> %t104, i32 2
  %t108 = extractelement <4 x float> %t104, i32 3
  %t109 = fcmp olt float %t108, 0x3FD8000000000000
  br i1 %t109, label %b12, label %b21
b12:
  %t110 = getelementptr i8, i8 addrspace(4)* %table, i32 176
  %t111 = bitcast i8 addrspace(4)* %t110 to <4 x i32> addrspace(4)*
  %t112 = load <4 x i32>, <4 x i32> addrspace(4)* %t111, align 16, !invariant.load !0
  %t113 = call i32 @llvm.amdgcn.s.buffer.load.i32(<4 x i32> %t112, i32 16, i32 0) nomerge
  %t114 = and i32 %t113, 3
  %t115 = shl i32 %t114, 2
  %t116 = getelementptr i8, i8 addrspace(4)* %table, i32 144
  %t117 = bitcast i8 addrspace(4)* %t116 to <4 x i32> addrspace(4)*
  %t118 = load <4 x i32>, <4 x i32> addrspace(4)* %t117, align 16, !invariant.load !0
  %t119 = call i32 @llvm.amdgcn.s.buffer.load.i32(<4 x i32> %t118, i32 %t115, i32 0) nomerge
  %t120 = shl i32 %t119, 31
  %t121 = and i32 %t120, 3
  %t122 = call i32 @llvm.smin.i32(i32 %t121, i32 2)
  %t123 = bitcast float %p67 to i32
  %t124 = and i32 %t123, 7
  %t125 = and i32 %p69, 7
  %t126 = add i32 %t124, 7
  %t127 = add i32 %t125, 7
  %t128 = call i32 @llvm.umin.i32(i32 %t122, i32 2)
  %t129 = call i32 @llvm.amdgcn.readfirstlane(i32 %t128)
  %t130 = mul i32 %t129, 32
  %t131 = add i32 %t130, 0
  %t132 = getelementptr i8, i8 addrspace(4)* %table, i32 %t131
  %t133 = bitcast i8 addrspace(4)* %t132 to <8 x i32> addrspace(4)*
  %t134 = load <8 x i32>, <8 x i32> addrspace(4)* %t133, align 16, !invariant.load !0
  %t135 = call <4 x float> @llvm.amdgcn.image.load.mip.2d.v4f32.i32(i32 15, i32 %t126, i32 %t127, i32 0, <8 x i32> %t134, i32 0, i32 0)
  %t136 = extractelement <4 x float> %t135, i32 0
  %t137 = extractelement <4 x float> %t135, i32 1
  %t138 = extractelement <4 x float> %t135, i32 2
  %t139 = extractelement <4 x float> %t135, i32 3
  %t140 = fcmp olt float %t136, 0x3FE0000000000000
  %t141 = xor i1 %t140, true
  %t142 = xor i1 %t141, true
  call void @llvm.amdgcn.wqm.demote(i1 %t142)
  %t143 = bitcast float %p67 to i32
  %t144 = and i32 %t143, 15
  %t145 = bitcast float %p68 to i32
  %t146 = and i32 %t145, 15
  %t147 = uitofp i32 %t144 to float
  %t148 = uitofp i32 %t146 to float
  %t149 = fmul float %t147, 0x3FC0000000000000
  %t150 = fmul float %t148, 0x3FC0000000000000
  %t151 = fmul float %t149, 0x3FC0000000000000
  %t152 = fmul float %t150, 0x3FC0000000000000
  %t153 = fmul float %t28, 0x3FC0000000000000
  %t154 = fmul float %t27, 0x3FC0000000000000
  %t155 = getelementptr i8, i8 addrspace(4)* %table, i32 256
  %t156 = bitcast i8 addrspace(4)* %t155 to <8 x i32> addrspace(4)*
  %t157 = load <8 x i32>, <8 x i32> addrspace(4)* %t156, align 16, !invariant.load !0
  %t158 = getelementptr i8, i8 addrspace(4)* %table, i32 288
  %t159 = bitcast i8 addrspace(4)* %t158 to <4 x i32> addrspace(4)*
  %t160 = load <4 x i32>, <4 x i32> addrspace(4)* %t159, align 16, !invariant.load !0
  %t161 = call <4 x float> @llvm.amdgcn.image.sample.d.2d.v4f32.f32.f32(i32 15, float 0x3FC0000000000000, float 0x3FC0000000000000, float %t153, float %t154, float %t151, float %t152, <8 x i32> %t157, <4 x i32> %t160, i1 false, i32 0, i32 0)
  %t162 = extractelement <4 x float> %t161, i32 0
  %t163 = extractelement <4 x float> %t161, i32 1
  %t164 = extractelement <4 x float> %t161, i32 2
  %t165 = extractelement <4 x float> %t161, i32 3
  br label %b13
b13:
  %p120 = phi float [ 0x0000000000000000, %b12 ], [ %t251, %b19 ]
  %p121 = phi float [ %p67, %b12 ], [ %t252, %b19 ]
  %p122 = phi i32 [ 0, %b12 ], [ %t250, %b19 ]
  %t166 = and i32 770140950, 1
  %t167 = add i32 %t166, 1
  %t168 = icmp slt i32 %p122, %t167
  %t169 = xor i1 %t168, true
  br i1 %t169, label %b14, label %b15
b14:
  br label %b20
b15:
  br label %b16
b16:
  %t170 = and i32 %p69, 1
  %t171 = fneg float 0xBFF0000000000000
  %t172 = fadd float 0x3FF0000000000000, %t171
  %t173 = fmul float %t164, %t172
  %t174 = fmul float %position2, 0xBFF0000000000000
  %t175 = fadd float %t173, %t174
  %t176 = fneg float 0xBFF0000000000000
  %t177 = fadd float 0x3FF0000000000000, %t176
  %t178 = fmul float %t165, %t177
  %t179 = fmul float %position0, 0xBFF0000000000000
  %t180 = fadd float %t178, %t179
  %t181 = fmul float %t175, 0x3FE0000000000000
  %t182 = fmul float %t180, 0x3FE0000000000000
  %t183 = call float @llvm.amdgcn.rcp.f32(float %position3)
  %t184 = getelementptr i8, i8 addrspace(4)* %table, i32 224
  %t185 = bitcast i8 addrspace(4)* %t184 to <4 x i32> addrspace(4)*
  %t186 = load <4 x i32>, <4 x i32> addrspace(4)* %t185, align 16, !invariant.load !0
  %t187 = call <2 x float> @llvm.amdgcn.s.buffer.load.v2f32(<4 x i32> %t186, i32 48, i32 0) nomerge
  %t188 = extractelement <2 x float> %t187, i32 0
  %t189 = extractelement <2 x float> %t187, i32 1
  %t190 = call float @llvm.amdgcn.s.buffer.load.f32(<4 x i32> %t186, i32 56, i32 0) nomerge
  %t191 = fneg float %t190
  %t192 = fadd float 0x3FF0000000000000, %t191
  %t193 = fmul float %position0, %t192
  %t194 = fmul float %t164, %t190
  %t195 = fadd float %t193, %t194
  %t196 = fneg float %t188
  %t197 = fadd float 0x3FF0000000000000, %t196
  %t198 = fmul float %t183, %t197
  %t199 = fmul float %t165, %t188
  %t200 = fadd float %t198, %t199
  %t201 = fmul float %t195, 0x4050000000000000
  %t202 = fmul float %t200, 0x4050000000000000
  %t203 = call float @llvm.floor.f32(float %t201)
  %t204 = call float @llvm.floor.f32(float %t202)
  %t205 = fmul float %t203, 0x3F90000000000000
  %t206 = fmul float %t204, 0x3F90000000000000
  %t207 = call float @llvm.amdgcn.fract.f32(float %t205)
  %t208 = call float @llvm.amdgcn.fract.f32(float %t206)
  %t209 = fmul float %t207, 0x3FD0000000000000
  %t210 = fmul float %t208, 0x3FD0000000000000
  %t211 = bitcast float %p121 to i32
  %t212 = and i32 %t211, 3
  %t213 = icmp ult i32 %t212, 1
  br i1 %t213, label %b17, label %b18
b17:
  %t214 = call float @llvm.amdgcn.rcp.f32(float %position3)
  br label %b19
b18:
  br label %b19
b19:
  %p171 = phi float [ %position1, %b17 ], [ %t164, %b18 ]
  %p172 = phi float [ %t214, %b17 ], [ %t165, %b18 ]
  %t215 = call float @llvm.amdgcn.fract.f32(float %p171)
  %t216 = call float @llvm.amdgcn.fract.f32(float %p172)
  %t217 = fmul float %t215, 0x3FC0000000000000
  %t218 = fmul float %t216, 0x3FC0000000000000
  %t219 = call i32 @llvm.umin.i32(i32 %t170, i32 2)
  %t220 = mul i32 %t219, 32
  %t221 = add i32 %t220, 0
  %t222 = getelementptr i8, i8 addrspace(4)* %table, i32 %t221
  %t223 = bitcast i8 addrspace(4)* %t222 to <8 x i32> addrspace(4)*
  %t224 = load <8 x i32>, <8 x i32> addrspace(4)* %t223, align 16, !invariant.load !0
  %t225 = call i32 @llvm.umin.i32(i32 %t170, i32 2)
  %t226 = mul i32 %t225, 16
  %t227 = add i32 %t226, 96
  %t228 = getelementptr i8, i8 addrspace(4)* %table, i32 %t227
  %t229 = bitcast i8 addrspace(4)* %t228 to <4 x i32> addrspace(4)*
  %t230 = load <4 x i32>, <4 x i32> addrspace(4)* %t229, align 16, !invariant.load !0
  %t231 = call <4 x float> @llvm.amdgcn.image.sample.d.2d.v4f32.f32.f32(i32 15, float %t209, float %t210, float %t217, float %t218, float %t181, float %t182, <8 x i32> %t224, <4 x i32> %t230, i1 false, i32 0, i32 0)
  %t232 = extractelement <4 x float> %t231, i32 0
  %t233 = extractelement <4 x float> %t231, i32 1
  %t234 = extractelement <4 x float> %t231, i32 2
  %t235 = extractelement <4 x float> %t231, i32 3
  %t236 = fcmp oge float %t233, 0x3FD8000000000000
  %t237 = shl i32 %t5, 4
  %t238 = getelementptr i8, i8 addrspace(4)* %table, i32 304
  %t239 = bitcast i8 addrspace(4)* %t238 to <4 x i32> addrspace(4)*
  %t240 = load <4 x i32>, <4 x i32> addrspace(4)* %t239, align 16, !invariant.load !0
  %t241 = call float @llvm.amdgcn.s.buffer.load.f32(<4 x i32> %t240, i32 %t237, i32 0) nomerge
  %t242 = fcmp olt float %t241, 0xBFD0000000000000
  %t243 = select i1 %t236, i32 1, i32 0
  %t244 = bitcast float %p121 to i32
  %t245 = add i32 %t244, %t243
  %t246 = bitcast float %p120 to i32
  %t247 = mul i32 %t246, 33
  %t248 = select i1 %t242, i32 1, i32 0
  %t249 = add i32 %t247, %t248
  %t250 = add i32 %p122, 1
  %t251 = bitcast i32 %t249 to float
  %t252 = bitcast i32 %t245 to float
  br label %b13
b20:
  %p193 = phi float [ %p120, %b14 ]
  %p194 = phi float [ %p121, %b14 ]
  br label %b22
b21:
  br label %b22
b22:
  %p195 = phi float [ %p193, %b20 ], [ 0x0000000000000000, %b21 ]
  %p196 = phi float [ %p194, %b20 ], [ %p67, %b21 ]
  call void @llvm.amdgcn.exp.f32(i32 0, i32 15, float 0x0000000000000000, float 0x0000000000000000, float 0x0000000000000000, float 0x0000000000000000, i1 false, i1 false)
  call void @llvm.amdgcn.exp.f32(i32 1, i32 15, float 0x0000000000000000, float 0x0000000000000000, float %p195, float 0x0000000000000000, i1 false, i1 false)
  call void @llvm.amdgcn.exp.f32(i32 3, i32 3, float %p196, float %p68, float undef, float undef, i1 true, i1 true)
  ret void
}

declare <2 x float> @llvm.amdgcn.s.buffer.load.v2f32(<4 x i32>, i32, i32)
declare <4 x float> @llvm.amdgcn.image.load.mip.2d.v4f32.i32(i32, i32, i32, i32, <8 x i32>, i32, i32)
declare <4 x float> @llvm.amdgcn.image.sample.2d.v4f32.f32(i32, float, float, <8 x i32>, <4 x i32>, i1, i32, i32)
declare <4 x float> @llvm.amdgcn.image.sample.d.2d.v4f32.f32.f32(i32, float, float, float, float, float, float, <8 x i32>, <4 x i32>, i1, i32, i32)
declare float @llvm.amdgcn.fract.f32(float)
declare float @llvm.amdgcn.interp.mov(i32, i32, i32, i32)
declare float @llvm.amdgcn.rcp.f32(float)
declare float @llvm.amdgcn.s.buffer.load.f32(<4 x i32>, i32, i32)
declare float @llvm.floor.f32(float)
declare i32 @llvm.amdgcn.readfirstlane(i32)
declare i32 @llvm.amdgcn.s.buffer.load.i32(<4 x i32>, i32, i32)
declare i32 @llvm.smin.i32(i32, i32)
declare i32 @llvm.umin.i32(i32, i32)
declare void @llvm.amdgcn.exp.f32(i32, i32, float, float, float, float, i1, i1)
declare void @llvm.amdgcn.wqm.demote(i1)

!0 = !{}
!1 = !{float 2.5}
