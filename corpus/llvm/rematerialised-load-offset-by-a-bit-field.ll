; llc -mtriple=amdgcn-- -mcpu=tahiti -O2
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
  %t6 = getelementptr i8, i8 addrspace(4)* %table, i32 0
  %t7 = bitcast i8 addrspace(4)* %t6 to <4 x i32> addrspace(4)*
  %t8 = load <4 x i32>, <4 x i32> addrspace(4)* %t7, align 16, !invariant.load !0
  %t9 = call i32 @llvm.amdgcn.s.buffer.load.i32(<4 x i32> %t8, i32 32, i32 0) nomerge
  %t10 = extractelement <2 x float> %barycentrics1, i32 0
  %t11 = extractelement <2 x float> %barycentrics1, i32 1
  %t12 = call float @llvm.amdgcn.interp.p1(float %t10, i32 0, i32 2, i32 %primitive_mask)
  %t13 = call float @llvm.amdgcn.interp.p2(float %t12, float %t11, i32 0, i32 2, i32 %primitive_mask)
  %t14 = fmul float %t13, 0x4020000000000000
  %t15 = fptosi float %t14 to i32
  %t16 = freeze i32 %t15
  %t17 = and i32 %t16, 15
  %t18 = call i32 @llvm.amdgcn.ubfe.i32(i32 %t9, i32 %t17, i32 1)
  %t19 = icmp eq i32 1, 32
  %t20 = select i1 %t19, i32 %t9, i32 %t18
  %t21 = call float @llvm.amdgcn.interp.mov(i32 2, i32 0, i32 3, i32 %primitive_mask)
  %t22 = call float @llvm.amdgcn.interp.mov(i32 2, i32 1, i32 3, i32 %primitive_mask)
  %t23 = getelementptr i8, i8 addrspace(4)* %push_constants, i32 16
  %t24 = bitcast i8 addrspace(4)* %t23 to i32 addrspace(4)*
  %t25 = load i32, i32 addrspace(4)* %t24, align 4, !invariant.load !0
  %t26 = and i32 %t25, 31
  %t27 = bitcast float %t21 to i32
  %t28 = and i32 %t26, 31
  %t29 = shl i32 %t27, %t28
  %t30 = bitcast float %t22 to i32
  %t31 = and i32 %t26, 31
  %t32 = shl i32 %t30, %t31
  %t33 = and i32 %t20, 3
  %t34 = extractelement <2 x float> %barycentrics1, i32 0
  %t35 = extractelement <2 x float> %barycentrics1, i32 1
  %t36 = call float @llvm.amdgcn.interp.p1(float %t34, i32 0, i32 1, i32 %primitive_mask)
  %t37 = call float @llvm.amdgcn.interp.p2(float %t36, float %t35, i32 0, i32 1, i32 %primitive_mask)
  %t38 = extractelement <2 x float> %barycentrics1, i32 0
  %t39 = extractelement <2 x float> %barycentrics1, i32 1
  %t40 = call float @llvm.amdgcn.interp.p1(float %t38, i32 1, i32 1, i32 %primitive_mask)
  %t41 = call float @llvm.amdgcn.interp.p2(float %t40, float %t39, i32 1, i32 1, i32 %primitive_mask)
  %t42 = extractelement <2 x float> %barycentrics1, i32 0
  %t43 = extractelement <2 x float> %barycentrics1, i32 1
  %t44 = call float @llvm.amdgcn.interp.p1(float %t42, i32 0, i32 0, i32 %primitive_mask)
  %t45 = call float @llvm.amdgcn.interp.p2(float %t44, float %t43, i32 0, i32 0, i32 %primitive_mask)
  %t46 = extractelement <2 x float> %barycentrics1, i32 0
  %t47 = extractelement <2 x float> %barycentrics1, i32 1
  %t48 = call float @llvm.amdgcn.interp.p1(float %t46, i32 1, i32 0, i32 %primitive_mask)
  %t49 = call float @llvm.amdgcn.interp.p2(float %t48, float %t47, i32 1, i32 0, i32 %primitive_mask)
  %t50 = fmul float %t37, %t49
  %t51 = fmul float %t41, %t45
  %t52 = extractelement <2 x float> %barycentrics1, i32 0
  %t53 = extractelement <2 x float> %barycentrics1, i32 1
  %t54 = call float @llvm.amdgcn.interp.p1(float %t52, i32 0, i32 1, i32 %primitive_mask)
  %t55 = call float @llvm.amdgcn.interp.p2(float %t54, float %t53, i32 0, i32 1, i32 %primitive_mask)
  %t56 = extractelement <2 x float> %barycentrics1, i32 0
  %t57 = extractelement <2 x float> %barycentrics1, i32 1
  %t58 = call float @llvm.amdgcn.interp.p1(float %t56, i32 1, i32 1, i32 %primitive_mask)
  %t59 = call float @llvm.amdgcn.interp.p2(float %t58, float %t57, i32 1, i32 1, i32 %primitive_mask)
  %t60 = fadd float %t50, %t55
  %t61 = fadd float %t51, %t59
  %t62 = fmul float %t60, 0x3FD0000000000000
  %t63 = fmul float %t61, 0x3FD0000000000000
  %t64 = ashr i32 %t29, 1
  %t65 = and i32 %t64, 3
  %t66 = sitofp i32 %t65 to float
  %t67 = fadd float %t66, 0xC000000000000000
  %t68 = getelementptr i8, i8 addrspace(4)* %table, i32 32
  %t69 = bitcast i8 addrspace(4)* %t68 to <8 x i32> addrspace(4)*
  %t70 = load <8 x i32>, <8 x i32> addrspace(4)* %t69, align 16, !invariant.load !0
  %t71 = call i32 @llvm.umin.i32(i32 %t33, i32 3)
  %t72 = mul i32 %t71, 16
  %t73 = add i32 %t72, 64
  %t74 = getelementptr i8, i8 addrspace(4)* %table, i32 %t73
  %t75 = bitcast i8 addrspace(4)* %t74 to <4 x i32> addrspace(4)*
  %t76 = load <4 x i32>, <4 x i32> addrspace(4)* %t75, align 16, !invariant.load !0
  %t77 = call <4 x float> @llvm.amdgcn.image.sample.b.2d.v4f32.f32.f32(i32 15, float %t67, float %t62, float %t63, <8 x i32> %t70, <4 x i32> %t76, i1 false, i32 0, i32 0) convergent
  %t78 = extractelement <4 x float> %t77, i32 0
  %t79 = extractelement <4 x float> %t77, i32 1
  %t80 = extractelement <4 x float> %t77, i32 2
  %t81 = extractelement <4 x float> %t77, i32 3
  %t82 = fcmp olt float %t79, 0x3FE4000000000000
  %t83 = extractelement <2 x float> %barycentrics1, i32 0
  %t84 = extractelement <2 x float> %barycentrics1, i32 1
  %t85 = call float @llvm.amdgcn.interp.p1(float %t83, i32 0, i32 1, i32 %primitive_mask)
  %t86 = call float @llvm.amdgcn.interp.p2(float %t85, float %t84, i32 0, i32 1, i32 %primitive_mask)
  %t87 = extractelement <2 x float> %barycentrics1, i32 0
  %t88 = extractelement <2 x float> %barycentrics1, i32 1
  %t89 = call float @llvm.amdgcn.interp.p1(float %t87, i32 1, i32 1, i32 %primitive_mask)
  %t90 = call float @llvm.amdgcn.interp.p2(float %t89, float %t88, i32 1, i32 1, i32 %primitive_mask)
  %t91 = fmul float %t86, 0x4020000000000000
  %t92 = fmul float %t86, 0x4020000000000000
  %t93 = fmul float %t90, 0x4020000000000000
  %t94 = call float @llvm.floor.f32(float %t91)
  %t95 = call float @llvm.floor.f32(float %t92)
  %t96 = call float @llvm.floor.f32(float %t93)
  %t97 = fmul float %t94, 0x3FC0000000000000
  %t98 = fmul float %t95, 0x3FC0000000000000
  %t99 = fmul float %t96, 0x3FC0000000000000
  %t100 = fadd float %t97, 0x3FB0000000000000
  %t101 = fadd float %t98, 0x3F80000000000000
  %t102 = fadd float %t99, 0x3F50000000000000
  %t103 = call float @llvm.amdgcn.cubesc(float %t100, float %t101, float %t102)
  %t104 = call float @llvm.amdgcn.cubetc(float %t100, float %t101, float %t102)
  %t105 = call float @llvm.amdgcn.cubema(float %t100, float %t101, float %t102)
  %t106 = call float @llvm.amdgcn.cubeid(float %t100, float %t101, float %t102)
  %t107 = call float @llvm.fabs.f32(float %t105)
  %t108 = call float @llvm.amdgcn.rcp.f32(float %t107)
  %t109 = fmul float %t103, %t108
  %t110 = fmul float %t104, %t108
  %t111 = fadd float %t109, 0x3FF8000000000000
  %t112 = fadd float %t110, 0x3FF8000000000000
  %t113 = getelementptr i8, i8 addrspace(4)* %table, i32 128
  %t114 = bitcast i8 addrspace(4)* %t113 to <8 x i32> addrspace(4)*
  %t115 = load <8 x i32>, <8 x i32> addrspace(4)* %t114, align 16, !invariant.load !0
  %t116 = getelementptr i8, i8 addrspace(4)* %table, i32 160
  %t117 = bitcast i8 addrspace(4)* %t116 to <4 x i32> addrspace(4)*
  %t118 = load <4 x i32>, <4 x i32> addrspace(4)* %t117, align 16, !invariant.load !0
  %t119 = call <4 x float> @llvm.amdgcn.image.sample.cube.v4f32.f32(i32 15, float %t111, float %t112, float %t106, <8 x i32> %t115, <4 x i32> %t118, i1 false, i32 0, i32 0) convergent
  %t120 = extractelement <4 x float> %t119, i32 0
  %t121 = extractelement <4 x float> %t119, i32 1
  %t122 = extractelement <4 x float> %t119, i32 2
  %t123 = extractelement <4 x float> %t119, i32 3
  %t124 = fmul float %t122, 0x4020000000000000
  %t125 = fptoui float %t124 to i32
  %t126 = freeze i32 %t125
  %t127 = lshr i32 %t126, 3
  %t128 = extractelement <2 x float> %barycentrics1, i32 0
  %t129 = extractelement <2 x float> %barycentrics1, i32 1
  %t130 = call float @llvm.amdgcn.interp.p1(float %t128, i32 1, i32 1, i32 %primitive_mask)
  %t131 = call float @llvm.amdgcn.interp.p2(float %t130, float %t129, i32 1, i32 1, i32 %primitive_mask)
  %t132 = bitcast float %t131 to i32
  %t133 = call i32 @llvm.amdgcn.ds.swizzle(i32 %t132, i32 32928)
  %t134 = bitcast i32 %t133 to float
  %t135 = call i32 @llvm.amdgcn.ds.swizzle(i32 %t132, i32 33013)
  %t136 = bitcast i32 %t135 to float
  %t137 = fsub float %t136, %t134
  %t138 = call float @llvm.amdgcn.wqm.f32(float %t137)
  call void asm sideeffect "", "v"(float %t138)
  %t139 = bitcast float %t138 to i32
  %t140 = call i32 @llvm.amdgcn.ds.swizzle(i32 %t139, i32 32768)
  %t141 = bitcast i32 %t140 to float
  %t142 = call i32 @llvm.amdgcn.ds.swizzle(i32 %t139, i32 32853)
  %t143 = bitcast i32 %t142 to float
  %t144 = fsub float %t143, %t141
  %t145 = call float @llvm.amdgcn.wqm.f32(float %t144)
  call void asm sideeffect "", "v"(float %t145)
  %t146 = extractelement <2 x float> %barycentrics1, i32 0
  %t147 = extractelement <2 x float> %barycentrics1, i32 1
  %t148 = call float @llvm.amdgcn.interp.p1(float %t146, i32 0, i32 2, i32 %primitive_mask)
  %t149 = call float @llvm.amdgcn.interp.p2(float %t148, float %t147, i32 0, i32 2, i32 %primitive_mask)
  %t150 = fmul float %t149, 0x4020000000000000
  %t151 = fmul float %t149, 0x4020000000000000
  %t152 = fmul float %t149, 0x4020000000000000
  %t153 = call float @llvm.rint.f32(float %t150)
  %t154 = call float @llvm.rint.f32(float %t151)
  %t155 = call float @llvm.rint.f32(float %t152)
  %t156 = fmul float %t153, 0x3FC0000000000000
  %t157 = fmul float %t154, 0x3FC0000000000000
  %t158 = fmul float %t155, 0x3FC0000000000000
  %t159 = fadd float %t156, 0x3FB0000000000000
  %t160 = fadd float %t157, 0x3F80000000000000
  %t161 = fadd float %t158, 0x3F50000000000000
  %t162 = call float @llvm.amdgcn.interp.mov(i32 2, i32 0, i32 3, i32 %primitive_mask)
  %t163 = bitcast float %t162 to i32
  %t164 = and i32 %t163, 3
  %t165 = sitofp i32 %t164 to float
  %t166 = call float @llvm.amdgcn.cubesc(float %t159, float %t160, float %t161)
  %t167 = call float @llvm.amdgcn.cubetc(float %t159, float %t160, float %t161)
  %t168 = call float @llvm.amdgcn.cubema(float %t159, float %t160, float %t161)
  %t169 = call float @llvm.amdgcn.cubeid(float %t159, float %t160, float %t161)
  %t170 = call float @llvm.fabs.f32(float %t168)
  %t171 = call float @llvm.amdgcn.rcp.f32(float %t170)
  %t172 = fmul float %t166, %t171
  %t173 = fmul float %t167, %t171
  %t174 = fadd float %t172, 0x3FF8000000000000
  %t175 = fadd float %t173, 0x3FF8000000000000
  %t176 = getelementptr i8, i8 addrspace(4)* %table, i32 128
  %t177 = bitcast i8 addrspace(4)* %t176 to <8 x i32> addrspace(4)*
  %t178 = load <8 x i32>, <8 x i32> addrspace(4)* %t177, align 16, !invariant.load !0
  %t179 = getelementptr i8, i8 addrspace(4)* %table, i32 160
  %t180 = bitcast i8 addrspace(4)* %t179 to <4 x i32> addrspace(4)*
  %t181 = load <4 x i32>, <4 x i32> addrspace(4)* %t180, align 16, !invariant.load !0
  %t182 = call <4 x float> @llvm.amdgcn.image.sample.l.cube.v4f32.f32(i32 15, float %t174, float %t175, float %t169, float %t165, <8 x i32> %t178, <4 x i32> %t181, i1 false, i32 0, i32 0)
  %t183 = extractelement <4 x float> %t182, i32 0
  %t184 = extractelement <4 x float> %t182, i32 1
  %t185 = extractelement <4 x float> %t182, i32 2
  %t186 = extractelement <4 x float> %t182, i32 3
  %t187 = fmul float %t183, 0x4020000000000000
  %t188 = fptoui float %t187 to i32
  %t189 = freeze i32 %t188
  %t190 = and i32 %t189, 3
  %t191 = extractelement <2 x float> %barycentrics1, i32 0
  %t192 = extractelement <2 x float> %barycentrics1, i32 1
  %t193 = call float @llvm.amdgcn.interp.p1(float %t191, i32 0, i32 1, i32 %primitive_mask)
  %t194 = call float @llvm.amdgcn.interp.p2(float %t193, float %t192, i32 0, i32 1, i32 %primitive_mask)
  %t195 = extractelement <2 x float> %barycentrics1, i32 0
  %t196 = extractelement <2 x float> %barycentrics1, i32 1
  %t197 = call float @llvm.amdgcn.interp.p1(float %t195, i32 1, i32 1, i32 %primitive_mask)
  %t198 = call float @llvm.amdgcn.interp.p2(float %t197, float %t196, i32 1, i32 1, i32 %primitive_mask)
  %t199 = extractelement <2 x float> %barycentrics1, i32 0
  %t200 = extractelement <2 x float> %barycentrics1, i32 1
  %t201 = call float @llvm.amdgcn.interp.p1(float %t199, i32 0, i32 0, i32 %primitive_mask)
  %t202 = call float @llvm.amdgcn.interp.p2(float %t201, float %t200, i32 0, i32 0, i32 %primitive_mask)
  %t203 = extractelement <2 x float> %barycentrics1, i32 0
  %t204 = extractelement <2 x float> %barycentrics1, i32 1
  %t205 = call float @llvm.amdgcn.interp.p1(float %t203, i32 2, i32 0, i32 %primitive_mask)
  %t206 = call float @llvm.amdgcn.interp.p2(float %t205, float %t204, i32 2, i32 0, i32 %primitive_mask)
  %t207 = fmul float %t194, %t202
  %t208 = fmul float %t198, %t206
  %t209 = fmul float %t207, 0x3FE0000000000000
  %t210 = fmul float %t208, 0x3FE0000000000000
  %t211 = getelementptr i8, i8 addrspace(4)* %table, i32 32
  %t212 = bitcast i8 addrspace(4)* %t211 to <8 x i32> addrspace(4)*
  %t213 = load <8 x i32>, <8 x i32> addrspace(4)* %t212, align 16, !invariant.load !0
  %t214 = call i32 @llvm.umin.i32(i32 %t190, i32 3)
  %t215 = mul i32 %t214, 16
  %t216 = add i32 %t215, 64
  %t217 = getelementptr i8, i8 addrspace(4)* %table, i32 %t216
  %t218 = bitcast i8 addrspace(4)* %t217 to <4 x i32> addrspace(4)*
  %t219 = load <4 x i32>, <4 x i32> addrspace(4)* %t218, align 16, !invariant.load !0
  %t220 = call <4 x float> @llvm.amdgcn.image.sample.2d.v4f32.f32(i32 15, float %t209, float %t210, <8 x i32> %t213, <4 x i32> %t219, i1 false, i32 0, i32 0) convergent
  %t221 = extractelement <4 x float> %t220, i32 0
  %t222 = extractelement <4 x float> %t220, i32 1
  %t223 = extractelement <4 x float> %t220, i32 2
  %t224 = extractelement <4 x float> %t220, i32 3
  %t225 = getelementptr i8, i8 addrspace(4)* %table, i32 176
  %t226 = bitcast i8 addrspace(4)* %t225 to <4 x i32> addrspace(4)*
  %t227 = load <4 x i32>, <4 x i32> addrspace(4)* %t226, align 16, !invariant.load !0
  %t228 = call i32 @llvm.amdgcn.raw.buffer.load.i32(<4 x i32> %t227, i32 0, i32 0, i32 1)
  %t229 = and i32 %t228, 3
  %t230 = extractelement <2 x float> %barycentrics1, i32 0
  %t231 = extractelement <2 x float> %barycentrics1, i32 1
  %t232 = call float @llvm.amdgcn.interp.p1(float %t230, i32 0, i32 0, i32 %primitive_mask)
  %t233 = call float @llvm.amdgcn.interp.p2(float %t232, float %t231, i32 0, i32 0, i32 %primitive_mask)
  %t234 = extractelement <2 x float> %barycentrics1, i32 0
  %t235 = extractelement <2 x float> %barycentrics1, i32 1
  %t236 = call float @llvm.amdgcn.interp.p1(float %t234, i32 1, i32 0, i32 %primitive_mask)
  %t237 = call float @llvm.amdgcn.interp.p2(float %t236, float %t235, i32 1, i32 0, i32 %primitive_mask)
  %t238 = fneg float %t237
  %t239 = fneg float %t233
  %t240 = bitcast float %t238 to i32
  %t241 = call i32 @llvm.amdgcn.ds.swizzle(i32 %t240, i32 32768)
  %t242 = bitcast i32 %t241 to float
  %t243 = call i32 @llvm.amdgcn.ds.swizzle(i32 %t240, i32 32853)
  %t244 = bitcast i32 %t243 to float
  %t245 = fsub float %t244, %t242
  %t246 = call float @llvm.amdgcn.wqm.f32(float %t245)
  call void asm sideeffect "", "v"(float %t246)
  %t247 = bitcast float %t239 to i32
  %t248 = call i32 @llvm.amdgcn.ds.swizzle(i32 %t247, i32 32768)
  %t249 = bitcast i32 %t248 to float
  %t250 = call i32 @llvm.amdgcn.ds.swizzle(i32 %t247, i32 32853)
  %t251 = bitcast i32 %t250 to float
  %t252 = fsub float %t251, %t249
  %t253 = call float @llvm.amdgcn.wqm.f32(float %t252)
  call void asm sideeffect "", "v"(float %t253)
  %t254 = getelementptr i8, i8 addrspace(4)* %table, i32 32
  %t255 = bitcast i8 addrspace(4)* %t254 to <8 x i32> addrspace(4)*
  %t256 = load <8 x i32>, <8 x i32> addrspace(4)* %t255, align 16, !invariant.load !0
  %t257 = call i32 @llvm.umin.i32(i32 %t229, i32 3)
  %t258 = call i32 @llvm.amdgcn.readfirstlane(i32 %t257)
  %t259 = mul i32 %t258, 16
  %t260 = add i32 %t259, 64
  %t261 = getelementptr i8, i8 addrspace(4)* %table, i32 %t260
  %t262 = bitcast i8 addrspace(4)* %t261 to <4 x i32> addrspace(4)*
  %t263 = load <4 x i32>, <4 x i32> addrspace(4)* %t262, align 16, !invariant.load !0
  %t264 = call <4 x float> @llvm.amdgcn.image.sample.2d.v4f32.f32(i32 15, float %t246, float %t253, <8 x i32> %t256, <4 x i32> %t263, i1 false, i32 0, i32 0) convergent
  %t265 = extractelement <4 x float> %t264, i32 0
  %t266 = extractelement <4 x float> %t264, i32 1
  %t267 = extractelement <4 x float> %t264, i32 2
  %t268 = extractelement <4 x float> %t264, i32 3
  %t269 = getelementptr i8, i8 addrspace(4)* %table, i32 0
  %t270 = bitcast i8 addrspace(4)* %t269 to <4 x i32> addrspace(4)*
  %t271 = load <4 x i32>, <4 x i32> addrspace(4)* %t270, align 16, !invariant.load !0
  %t272 = call i32 @llvm.amdgcn.s.buffer.load.i32(<4 x i32> %t271, i32 0, i32 0) nomerge
  %t273 = bitcast i32 %t272 to float
  %t274 = getelementptr i8, i8 addrspace(4)* %table, i32 192
  %t275 = bitcast i8 addrspace(4)* %t274 to <8 x i32> addrspace(4)*
  %t276 = load <8 x i32>, <8 x i32> addrspace(4)* %t275, align 16, !invariant.load !0
  %t277 = getelementptr i8, i8 addrspace(4)* %table, i32 224
  %t278 = bitcast i8 addrspace(4)* %t277 to <4 x i32> addrspace(4)*
  %t279 = load <4 x i32>, <4 x i32> addrspace(4)* %t278, align 16, !invariant.load !0
  %t280 = call <4 x float> @llvm.amdgcn.image.sample.2d.v4f32.f32(i32 15, float %t273, float %t145, <8 x i32> %t276, <4 x i32> %t279, i1 false, i32 0, i32 0) convergent
  %t281 = extractelement <4 x float> %t280, i32 0
  %t282 = extractelement <4 x float> %t280, i32 1
  %t283 = extractelement <4 x float> %t280, i32 2
  %t284 = extractelement <4 x float> %t280, i32 3
  %t285 = fcmp olt float %t267, 0x3FE0000000000000
  br i1 %t285, label %b1, label %b2
b1:
  %t286 = fmul float %t268, 0x4020000000000000
  %t287 = fptoui float %t286 to i32
  %t288 = freeze i32 %t287
  br label %b3
b2:
  br label %b3
b3:
  %p189 = phi i32 [ %t288, %b1 ], [ %t32, %b2 ]
  %t289 = fmul float %t221, 0x4020000000000000
  %t290 = fptoui float %t289 to i32
  %t291 = freeze i32 %t290
  %t292 = xor i32 %t291, -1
  %t293 = icmp uge i32 %p189, %t292
  %t294 = getelementptr i8, i8 addrspace(4)* %table, i32 0
  %t295 = bitcast i8 addrspace(4)* %t294 to <4 x i32> addrspace(4)*
  %t296 = load <4 x i32>, <4 x i32> addrspace(4)* %t295, align 16, !invariant.load !0
  %t297 = call i32 @llvm.amdgcn.s.buffer.load.i32(<4 x i32> %t296, i32 48, i32 0) nomerge
  %t298 = and i32 %t297, 1
  %t299 = getelementptr i8, i8 addrspace(4)* %table, i32 192
  %t300 = bitcast i8 addrspace(4)* %t299 to <8 x i32> addrspace(4)*
  %t301 = load <8 x i32>, <8 x i32> addrspace(4)* %t300, align 16, !invariant.load !0
  %t302 = getelementptr i8, i8 addrspace(4)* %table, i32 224
  %t303 = bitcast i8 addrspace(4)* %t302 to <4 x i32> addrspace(4)*
  %t304 = load <4 x i32>, <4 x i32> addrspace(4)* %t303, align 16, !invariant.load !0
  %t305 = call <4 x float> @llvm.amdgcn.image.sample.2d.v4f32.f32(i32 15, float %t267, float %t268, <8 x i32> %t301, <4 x i32> %t304, i1 false, i32 0, i32 0) convergent
  %t306 = extractelement <4 x float> %t305, i32 0
  %t307 = extractelement <4 x float> %t305, i32 1
  %t308 = extractelement <4 x float> %t305, i32 2
  %t309 = extractelement <4 x float> %t305, i32 3
  %t310 = call i32 @llvm.umin.i32(i32 %t298, i32 2)
  %t311 = call i32 @llvm.amdgcn.readfirstlane(i32 %t310)
  %t312 = mul i32 %t311, 32
  %t313 = add i32 %t312, 256
  %t314 = getelementptr i8, i8 addrspace(4)* %table, i32 %t313
  %t315 = bitcast i8 addrspace(4)* %t314 to <8 x i32> addrspace(4)*
  %t316 = load <8 x i32>, <8 x i32> addrspace(4)* %t315, align 16, !invariant.load !0
  %t317 = call i32 @llvm.umin.i32(i32 %t298, i32 2)
  %t318 = call i32 @llvm.amdgcn.readfirstlane(i32 %t317)
  %t319 = mul i32 %t318, 16
  %t320 = add i32 %t319, 352
  %t321 = getelementptr i8, i8 addrspace(4)* %table, i32 %t320
  %t322 = bitcast i8 addrspace(4)* %t321 to <4 x i32> addrspace(4)*
  %t323 = load <4 x i32>, <4 x i32> addrspace(4)* %t322, align 16, !invariant.load !0
  %t324 = call <4 x float> @llvm.amdgcn.image.sample.2d.v4f32.f32(i32 15, float %t309, float %t307, <8 x i32> %t316, <4 x i32> %t323, i1 false, i32 0, i32 0) convergent
  %t325 = extractelement <4 x float> %t324, i32 0
  %t326 = extractelement <4 x float> %t324, i32 1
  %t327 = extractelement <4 x float> %t324, i32 2
  %t328 = extractelement <4 x float> %t324, i32 3
  %t329 = fcmp olt float %t326, 0x3FE4000000000000
  br i1 %t329, label %b4, label %b11
b4:
  %t330 = getelementptr i8, i8 addrspace(4)* %table, i32 176
  %t331 = bitcast i8 addrspace(4)* %t330 to <4 x i32> addrspace(4)*
  %t332 = load <4 x i32>, <4 x i32> addrspace(4)* %t331, align 16, !invariant.load !0
  %t333 = call i32 @llvm.amdgcn.raw.buffer.load.i32(<4 x i32> %t332, i32 12, i32 0, i32 1)
  %t334 = icmp ne i32 %t333, 0
  %t335 = select i1 %t293, float 0x3FF0000000000000, float 0x0000000000000000
  %t336 = icmp ult i32 %t127, 1
  br i1 %t336, label %b5, label %b9
b5:
  br i1 %t82, label %b6, label %b7
b6:
  %t337 = xor i1 %t334, true
  call void @llvm.amdgcn.wqm.demote(i1 %t337)
  %t338 = fptosi float %t266 to i32
  %t339 = freeze i32 %t338
  %t340 = fmul float %t284, %t335
  %t341 = fmul float %t284, %t335
  %t342 = and i32 0, 63
  %t343 = and i32 0, 63
  %t344 = shl i32 %t343, 8
  %t345 = or i32 %t342, %t344
  %t346 = call i32 @llvm.umin.i32(i32 %t339, i32 2)
  %t347 = mul i32 %t346, 32
  %t348 = add i32 %t347, 256
  %t349 = getelementptr i8, i8 addrspace(4)* %table, i32 %t348
  %t350 = bitcast i8 addrspace(4)* %t349 to <8 x i32> addrspace(4)*
  %t351 = load <8 x i32>, <8 x i32> addrspace(4)* %t350, align 16, !invariant.load !0
  %t352 = call i32 @llvm.umin.i32(i32 %t339, i32 2)
  %t353 = mul i32 %t352, 16
  %t354 = add i32 %t353, 352
  %t355 = getelementptr i8, i8 addrspace(4)* %table, i32 %t354
  %t356 = bitcast i8 addrspace(4)* %t355 to <4 x i32> addrspace(4)*
  %t357 = load <4 x i32>, <4 x i32> addrspace(4)* %t356, align 16, !invariant.load !0
  %t358 = call <4 x float> @llvm.amdgcn.image.sample.l.o.2d.v4f32.f32(i32 15, i32 %t345, float %t340, float %t341, float 0x3FF0000000000000, <8 x i32> %t351, <4 x i32> %t357, i1 false, i32 0, i32 0)
  %t359 = extractelement <4 x float> %t358, i32 0
  %t360 = extractelement <4 x float> %t358, i32 1
  %t361 = extractelement <4 x float> %t358, i32 2
  %t362 = extractelement <4 x float> %t358, i32 3
  %t363 = fptoui float %t359 to i32
  %t364 = freeze i32 %t363
  %t365 = shl i32 %t5, 4
  %t366 = getelementptr i8, i8 addrspace(4)* %table, i32 176
  %t367 = bitcast i8 addrspace(4)* %t366 to <4 x i32> addrspace(4)*
  %t368 = load <4 x i32>, <4 x i32> addrspace(4)* %t367, align 16, !invariant.load !0
  %t369 = add i32 %t365, 36
  call void @llvm.amdgcn.raw.buffer.store.i32(i32 %t364, <4 x i32> %t368, i32 %t369, i32 0, i32 1)
  %t370 = fadd float 0x0000000000000000, 0x3FF0000000000000
  %t371 = fadd float 0x0000000000000000, 0x3FF0000000000000
  br label %b8
b7:
  br label %b8
b8:
  %p221 = phi float [ %t370, %b6 ], [ 0x0000000000000000, %b7 ]
  %p222 = phi float [ %t371, %b6 ], [ 0x0000000000000000, %b7 ]
  br label %b10
b9:
  br label %b10
b10:
  %p223 = phi float [ %p221, %b8 ], [ 0x0000000000000000, %b9 ]
  %p224 = phi float [ %p222, %b8 ], [ 0x0000000000000000, %b9 ]
  br label %b12
b11:
  br label %b12
b12:
  %p225 = phi float [ %p223, %b10 ], [ 0x0000000000000000, %b11 ]
  %p226 = phi float [ %p224, %b10 ], [ 0x0000000000000000, %b11 ]
  call void @llvm.amdgcn.exp.f32(i32 0, i32 15, float 0x0000000000000000, float 0x0000000000000000, float %p225, float %p226, i1 true, i1 true)
  ret void
}

declare <4 x float> @llvm.amdgcn.image.sample.2d.v4f32.f32(i32, float, float, <8 x i32>, <4 x i32>, i1, i32, i32)
declare <4 x float> @llvm.amdgcn.image.sample.b.2d.v4f32.f32.f32(i32, float, float, float, <8 x i32>, <4 x i32>, i1, i32, i32)
declare <4 x float> @llvm.amdgcn.image.sample.cube.v4f32.f32(i32, float, float, float, <8 x i32>, <4 x i32>, i1, i32, i32)
declare <4 x float> @llvm.amdgcn.image.sample.l.cube.v4f32.f32(i32, float, float, float, float, <8 x i32>, <4 x i32>, i1, i32, i32)
declare <4 x float> @llvm.amdgcn.image.sample.l.o.2d.v4f32.f32(i32, i32, float, float, float, <8 x i32>, <4 x i32>, i1, i32, i32)
declare float @llvm.amdgcn.cubeid(float, float, float)
declare float @llvm.amdgcn.cubema(float, float, float)
declare float @llvm.amdgcn.cubesc(float, float, float)
declare float @llvm.amdgcn.cubetc(float, float, float)
declare float @llvm.amdgcn.interp.mov(i32, i32, i32, i32)
declare float @llvm.amdgcn.interp.p1(float, i32, i32, i32)
declare float @llvm.amdgcn.interp.p2(float, float, i32, i32, i32)
declare float @llvm.amdgcn.rcp.f32(float)
declare float @llvm.amdgcn.wqm.f32(float)
declare float @llvm.fabs.f32(float)
declare float @llvm.floor.f32(float)
declare float @llvm.rint.f32(float)
declare i32 @llvm.amdgcn.ds.swizzle(i32, i32)
declare i32 @llvm.amdgcn.raw.buffer.load.i32(<4 x i32>, i32, i32, i32)
declare i32 @llvm.amdgcn.readfirstlane(i32)
declare i32 @llvm.amdgcn.s.buffer.load.i32(<4 x i32>, i32, i32)
declare i32 @llvm.amdgcn.ubfe.i32(i32, i32, i32)
declare i32 @llvm.umin.i32(i32, i32)
declare void @llvm.amdgcn.exp.f32(i32, i32, float, float, float, float, i1, i1)
declare void @llvm.amdgcn.raw.buffer.store.i32(i32, <4 x i32>, i32, i32, i32)
declare void @llvm.amdgcn.wqm.demote(i1)

!0 = !{}
!1 = !{float 2.5}
